// Edits JSON as text, so that the user's comments and layout stay. jsonc-parser's own `modify` is not used because it
// deletes the comments next to a member that it removes, and lays out the neighbours of one that it adds.
import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import type { JsonObject } from "../json.ts";
import { lineEndOf } from "./text.ts";

export type JsonPath = readonly (string | number)[];

/** What the client accepts. It would ignore a file that holds more, and our entries with it. */
export type Dialect = "plain" | "comments" | "comments and trailing commas";

export const isRecord = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A space takes the place of the byte order mark, which keeps every offset true. */
const withoutMark = (text: string): string => text.replace(/^\uFEFF/, " ");

export function readJson(text: string, dialect: Dialect): JsonObject {
  const errors: ParseError[] = [];
  const value: unknown = parse(withoutMark(text), errors, {
    allowEmptyContent: true,
    disallowComments: dialect === "plain",
    allowTrailingComma: dialect === "comments and trailing commas",
  });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    throw new Error(`${describeFault(first, text)} on line ${line}`);
  }
  if (value !== undefined && !isRecord(value)) throw new Error("it is not a JSON object");
  return value ?? {};
}

function describeFault({ error, offset }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code === "InvalidCommentToken") return "a comment, which the client does not allow,";
  const followsLastComma = /[}\]]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(",");
  if (followsLastComma) return "a trailing comma, which the client does not allow, before the bracket";
  // The parser names its faults in the manner of `CloseBraceExpected`.
  return code.replace(/\B(?=[A-Z])/g, " ").toLowerCase();
}

/** Creates the containers on the way, also in place of a `null`. An index past the end of a list appends. */
export function setIn(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path);
  const eol = lineEndOf(text);
  if (node) {
    const old = text.slice(node.offset, endOf(node));
    const isSame = JSON.stringify(parse(old)) === JSON.stringify(value);
    return isSame ? text : splice(text, node.offset, endOf(node), laidOut(value, text, indentAt(text, node.offset)));
  }
  const key = path.at(-1);
  if (key === undefined) return `${text}${/[^\n\uFEFF]$/.test(text) ? eol : ""}${laidOut(value, text, "")}${eol}`;
  const parent = nodeAt(text, path.slice(0, -1));
  if (!parent || parent.type === "null")
    return setIn(text, path.slice(0, -1), typeof key === "number" ? [value] : { [key]: value });
  return append(text, parent, typeof key === "number" ? "" : `${JSON.stringify(key)}: `, value);
}

/** Also removes the containers that this leaves with nothing in them, not even a comment. */
export function removeIn(text: string, path: JsonPath): string {
  const node = nodeAt(text, path);
  if (!node || path.length === 0) return text;
  const rest = cut(text, node.parent?.type === "property" ? node.parent : node);
  const parent = nodeAt(rest, path.slice(0, -1));
  const isEmptied = parent && rest.slice(parent.offset + 1, endOf(parent) - 1).trim() === "";
  if (!isEmptied) return rest;
  return path.length > 1 ? removeIn(rest, path.slice(0, -1)) : splice(rest, parent.offset + 1, endOf(parent) - 1, "");
}

/** Of two members with one name, the last counts, as it does for the client. */
function nodeAt(text: string, path: JsonPath): Node | undefined {
  let node = parseTree(withoutMark(text));
  for (const key of path) {
    const members = node?.children ?? [];
    node = typeof key === "number" ? members[key] : members.findLast(isNamed(key))?.children?.[1];
  }
  return node;
}

const isNamed = (key: string) => (member: Node) => member.type === "property" && member.children?.[0]?.value === key;

function append(text: string, container: Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  // The new member goes after any comment on the last one.
  const at = text.slice(0, close).trimEnd().length;
  const closesOnOwnLine = text.slice(at, close).includes("\n");
  const outer = indentAt(text, container.offset);
  const eol = lineEndOf(text);
  if (!last) {
    const indent = outer + indentUnitOf(text);
    const member = `${eol}${indent}${label}${laidOut(value, text, indent)}`;
    return splice(text, at, at, closesOnOwnLine ? member : `${member}${eol}${outer}`);
  }
  const indent = indentAt(text, last.offset);
  const member = closesOnOwnLine
    ? `${eol}${indent}${label}${laidOut(value, text, indent)}`
    : ` ${label}${JSON.stringify(value)}`;
  if (commaBetween(text, endOf(last), close) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

/** Takes out a member, one comma and the space before it. */
function cut(text: string, member: Node): string {
  const container = member.parent ?? member;
  const siblings = container.children ?? [];
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(member) + step]);
  const commaAfter = commaBetween(text, endOf(member), next?.offset ?? endOf(container));
  const rest = commaAfter === undefined ? text : splice(text, commaAfter, commaAfter + 1, "");
  // What follows on the same line must not move up, where it could land in a comment.
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(member)));
  const before = rest.slice(0, member.offset);
  const without = (endsLine ? before.trimEnd() : before.replace(/ $/, "")) + rest.slice(endOf(member));
  const commaBefore =
    previous && commaAfter === undefined ? commaBetween(text, endOf(previous), member.offset) : undefined;
  return commaBefore === undefined ? without : splice(without, commaBefore, commaBefore + 1, "");
}

function commaBetween(text: string, start: number, end: number): number | undefined {
  const gap = text.slice(start, end);
  const comma = /\/\/.*|\/\*[\s\S]*?\*\/|(,)/g;
  const found = [...gap.matchAll(comma)].find((match) => match[1]);
  return found && start + found.index;
}

function laidOut(value: unknown, text: string, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll("\n", lineEndOf(text) + indent);
}

const indentUnitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";

const endOf = (node: Node): number => node.offset + node.length;

const splice = (text: string, start: number, end: number, inserted: string): string =>
  text.slice(0, start) + inserted + text.slice(end);
