// The parts of a signature, on one line, with no comments and no values.
import type { Class, Decorator, Node, Span, TSMethodSignature } from "oxc-parser";
import { isPlainName, routeText } from "../plain-strings.ts";
import { UNREAD } from "./ast.ts";
import { type Callable, dottedName, keyName, stringValue, walkTree } from "./nodes.ts";

/** Real types come near this, and only generated ones go far past it. */
const MAX_TYPE = 4000;
/** The first argument of these is a route or a name. That of any other decorator may be a secret. */
const TAKES_ROUTE = /^(?:\w*Controller|Route|Get|Post|Put|Patch|Delete|Head|Options|All|Sse|http[A-Z][a-z]+)$/;
const TAKES_NAME =
  /^(?:Param|Query|Body|Args|Inject|Entity|Table|Column|Input|Output|HostListener|OnEvent|SubscribeMessage|(?:Message|Event)Pattern|Process|Processor|customElement)$/;
/** The literals among these types' arguments are the names of properties or of tags. */
const TAKES_KEYS = /^(?:Pick|Omit|Record|Exclude|Extract|ComponentProps\w*)$/;
const NEEDS_TIDYING = /[\n\t/]| {2}|__unread__/;
const STRING = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`)/.source;
const GAP = new RegExp(`${STRING}|${/(?:\s|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))+/.source}`, "g");
/** What only a layout over several lines needed: padding, trailing commas, a leading bar. */
const LAYOUT = new RegExp(
  `${STRING}|${/(?<=[(<[]) (?:[|&] )?|,? (?=[)\]>])|,(?= \})|(?<=^|[:=,] |=> )[|&] | (?=[,;])/.source}`,
  "g",
);

/** The source of a type, a pattern or a parameter. */
export function printNode(text: string, node: Node | null | undefined, from = node?.start ?? 0): string {
  if (!node) return "";
  const whole = text.slice(from, node.end);
  const source = /[={[]/.test(whole) ? withoutDefaults(text, node, from) : whole;
  return finished(source);
}

const finished = (source: string): string => clipType(NEEDS_TIDYING.test(source) ? tidy(source) : source);

/** `: Type` for a variable or a property, whose literal type would give its value away. */
export function printValueType(text: string, node: Node | null | undefined, isConstant = false): string {
  if (!node) return "";
  const type = node.type === "TSTypeAnnotation" ? node.typeAnnotation : node;
  if (!/["'`\d]/.test(text.slice(type.start, type.end))) return printAnnotation(text, type);
  return `: ${finished(withoutDefaults(text, type, type.start, literalsIn(type, isConstant)))}`;
}

/** A choice between literals tells what a variable may be and not what it is, so it stays, except for a constant. */
function literalsIn(type: Node, isConstant: boolean): Node[] {
  const isLiteral = (node: Node) => node.type === "TSLiteralType" || node.type === "TSTemplateLiteralType";
  const literals: Node[] = [];
  walkTree(type, ({ node, up }) => {
    if (isLiteral(node) && !isBoolean(node)) {
      const outer = up?.node;
      const generic = outer?.type === "TSTypeParameterInstantiation" ? up?.up?.node : undefined;
      const name = generic?.type === "TSTypeReference" ? typeName(generic.typeName) : "";
      const isValue = name === "Record" && outer?.type === "TSTypeParameterInstantiation" && outer.params[1] === node;
      const isKey = TAKES_KEYS.test(name) && !isValue;
      const isChoice = outer?.type === "TSUnionType" && outer.types.filter(isLiteral).length > 1;
      if (!isKey && outer?.type !== "TSIndexedAccessType" && (isConstant || !isChoice)) literals.push(node);
    }
    return !isLiteral(node) && node.type !== "TSFunctionType";
  });
  return literals;
}

const isBoolean = (node: Node): boolean =>
  node.type === "TSLiteralType" && node.literal.type === "Literal" && typeof node.literal.value === "boolean";

const typeName = (name: Node): string => keyName(name.type === "TSQualifiedName" ? name.right : name);

export function clipType(source: string): string {
  if (source.length <= MAX_TYPE) return source;
  const gap = source.lastIndexOf(" ", MAX_TYPE);
  return `${source.slice(0, gap > 0 ? gap : MAX_TYPE)} …`;
}

/** Takes out default values, and puts in the separators that line breaks stood for. */
function withoutDefaults(text: string, root: Node, from: number, literals: readonly Node[] = []): string {
  const edits: (Span & { to: string })[] = [];
  const hide = ({ start, end }: Span, to = "…") => edits.push({ start, end, to });
  const hidden = new Set<Node>();
  for (const literal of literals) hide(literal);
  walkTree(root, ({ node }) => {
    if (hidden.has(node) || node.type === "Decorator") return false;
    if (node.type === "AssignmentPattern") {
      hide({ start: node.left.end, end: node.end }, " = …");
      hidden.add(node.right);
      const type: Node | null | undefined = "typeAnnotation" in node.left ? node.left.typeAnnotation : undefined;
      for (const literal of type ? literalsIn(type, false) : []) hide(literal);
    } else if (node.type === "Property" && node.computed && !dottedName(node.key)) {
      hide(node.key);
      hidden.add(node.key);
    } else if (node.type === "TSTypeLiteral" || node.type === "TSInterfaceBody") {
      const members = node.type === "TSTypeLiteral" ? node.members : node.body;
      for (const [at, { end }] of members.entries()) {
        const start = text[end - 1] === ";" || text[end - 1] === "," ? end - 1 : end;
        hide({ start, end }, at < members.length - 1 ? ";" : "");
      }
    }
    return true;
  });
  let result = "";
  let at = from;
  for (const { start, end, to } of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at) continue;
    result += text.slice(at, start) + to;
    at = end;
  }
  return result + text.slice(at, root.end);
}

function tidy(source: string): string {
  return source
    .replace(GAP, (_, string?: string) => string?.replaceAll("\n", " ") ?? " ")
    .replace(LAYOUT, "$1")
    .replaceAll(UNREAD, "…");
}

/** `<T>(a: T, b = …): void` */
export function printCallSignature(text: string, callable: Callable | TSMethodSignature): string {
  const { typeParameters, params, returnType } = callable;
  const parameters = params.map((node) => printParameter(text, node)).join(", ");
  return `${printNode(text, typeParameters)}(${clipType(parameters)})${printAnnotation(text, returnType)}`;
}

export function printParameter(text: string, node: Node): string {
  if (node.type === "TSParameterProperty") {
    const modifiers = joinWords(node.accessibility, node.readonly && "readonly");
    return printDecorators(node.decorators) + joinWords(modifiers, printNode(text, node.parameter));
  }
  const all = "decorators" in node ? (node.decorators ?? []) : [];
  return printDecorators(all) + printNode(text, node, Math.max(node.start, all.at(-1)?.end ?? 0)).trimStart();
}

/** `: Type`, or nothing. */
export function printAnnotation(text: string, node: Node | null | undefined): string {
  return node ? `: ${printNode(text, node.type === "TSTypeAnnotation" ? node.typeAnnotation : node)}` : "";
}

/** `<T> extends Base<T> implements Shape` */
export function printHeritage(text: string, node: Class): string {
  const base =
    node.superClass && ` extends ${printReference(node.superClass)}${printNode(text, node.superTypeArguments)}`;
  const shapes = node.implements?.map((shape) => printNode(text, shape)).join(", ");
  return `${printNode(text, node.typeParameters)}${base ?? ""}${shapes ? ` implements ${shapes}` : ""}`;
}

/** A name, or a call of one with only the arguments that are names too. */
export function printReference(node: Node): string {
  if (node.type !== "CallExpression") return dottedName(node) ?? "…";
  const names = node.arguments.map(dottedName);
  return `${dottedName(node.callee) ?? "…"}(${names.every(Boolean) ? names.join(", ") : "…"})`;
}

/** Each with a trailing space. A leading string argument stays where it is known to be a route or a name. */
export function printDecorators(nodes: readonly Decorator[] | undefined): string {
  let all = "";
  for (const { expression } of nodes ?? []) {
    const isCall = expression.type === "CallExpression";
    const route = isCall ? shownArgument(expression.callee, stringValue(expression.arguments[0])) : undefined;
    if (!isCall || route === undefined) all += `@${printReference(expression)} `;
    else {
      const rest = expression.arguments.length > 1 ? ", …" : "";
      all += `@${dottedName(expression.callee) ?? "…"}(${JSON.stringify(route)}${rest}) `;
    }
  }
  return all;
}

function shownArgument(callee: Node, argument: string | undefined): string | undefined {
  if (argument === undefined) return undefined;
  const name = dottedName(callee)?.split(".").at(-1) ?? "";
  if (TAKES_ROUTE.test(name)) return routeText(argument);
  return TAKES_NAME.test(name) && isPlainName(argument) ? argument : undefined;
}

export const joinWords = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" ");
