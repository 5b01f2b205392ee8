// Goes through a file's statements. Python's own parser is not used here: walking its tree takes several times as long.
import type { Term, Usage, UsageFile, UsageReader } from "orchestration-kit";
import { lineFinder, memberOf, UNKNOWN, UsageBuilder } from "orchestration-kit/kits";
import { Scanner } from "../statements.ts";
import { listOf, readAnnotation } from "./annotations.ts";
import { entered, readClass, readFunction, readTypeParameters } from "./definitions.ts";
import { bindTarget, declare, readExpression, readLoop, readOperand } from "./expressions.ts";
import { readFromImport, readImport } from "./imports.ts";
import { LIBRARY } from "./library.ts";
import type { Frame, StatementContext } from "./place.ts";
import { type Span, Tokens } from "./tokens.ts";

export const reader: UsageReader = { read, library: { path: "library.py", text: LIBRARY } };

function read({ text, symbols }: UsageFile): Usage {
  const builder = new UsageBuilder();
  const module = { indent: -1, frame: { builder, readExpression, scope: builder.top, closure: builder.top } as Frame };
  const blocks = [module];
  const stars: Term[] = [];
  const lineAt = lineFinder(text);
  let decorators: string[] = [];

  const scanner = new Scanner(text);
  for (let statement = scanner.next(); statement; statement = scanner.next()) {
    const { indent, keyword, start, end } = statement;
    while (indent <= (blocks.at(-1) ?? module).indent) blocks.pop();
    const tokens = new Tokens(text, start, end, lineAt);
    const place: StatementContext = { ...(blocks.at(-1) ?? module).frame, tokens };
    const body: Span = [
      keyword ? tokens.texts.indexOf(keyword) + 1 : 0,
      tokens.texts.length - Number(statement.isHeader),
    ];
    if (tokens.text(0) === "@") {
      readOperand(place, 1, body[1], "call");
      const open = tokens.find("(", body);
      decorators.push(tokens.text((open < 0 ? body[1] : open) - 1));
      continue;
    }
    if (keyword === "def") blocks.push({ indent, frame: readFunction(place, body[0], decorators) });
    else if (keyword === "class") blocks.push({ indent, frame: readClass(place, body[0]) });
    else if (keyword === "import") readImport(place, body[0]);
    else if (keyword === "from") stars.push(...[readFromImport(place, body[0]) ?? []].flat());
    else if (keyword) readClause(place, keyword, body);
    else readSimple(place, body);
    decorators = [];
  }
  return { ...builder.finish(symbols), opens: stars, passesOn: stars };
}

/** What follows a keyword such as `for`, `with` or `except`. */
function readClause(place: StatementContext, keyword: string, span: Span): void {
  const { tokens } = place;
  const [from, to] = span;
  if (keyword === "for") readLoop(place, span);
  else if (keyword === "type") readTypeAlias(place, span);
  else if (keyword !== "with" && keyword !== "except") readExpression(place, span);
  else {
    const isWrapped = keyword === "with" && tokens.text(from) === "(" && tokens.next(from) === to;
    for (const [start, end] of tokens.split(",", isWrapped ? tokens.inside(from) : span)) {
      const as = tokens.find("as", [start, end]);
      const value = readExpression(place, [start, as < 0 ? end : as]);
      const caught = value.is === "shape" ? memberOf(value, "$item") : value;
      if (as >= 0) bindTarget(place, [as + 1, end], keyword === "with" ? entered(value) : caught);
    }
  }
}

function readTypeAlias(place: StatementContext, [from, to]: Span): void {
  const { tokens } = place;
  const own = readTypeParameters(place, from + 1);
  const of = readAnnotation(own, [tokens.find("=", [from, to]) + 1, to]);
  declare(place, {
    name: tokens.text(from),
    line: tokens.line(from),
    value: { is: "alias", of, variables: [...own.variables] },
  });
}

function readSimple(place: StatementContext, span: Span): void {
  const { tokens } = place;
  const first = tokens.text(0);
  const to = span[1];
  if (first === "global" || first === "nonlocal") {
    for (const name of tokens.texts.slice(1)) place.outerNames?.add(name);
  } else if (first === "return") place.results?.push(readExpression(place, [1, to]));
  else if (first === "yield") place.results?.push(listOf(readExpression(place, [1, to])));
  else if (first === "__all__") readExports(place);
  else readAssignment(place, span);
}

function readExports({ tokens, builder, scope }: StatementContext): void {
  for (const at of tokens.texts.keys()) {
    const name = tokens.quotedName(at);
    if (name) builder.name(scope, name, { line: tokens.line(at), kind: "import" });
  }
}

/** Or a plain expression, which is an assignment with no targets. */
function readAssignment(place: StatementContext, span: Span): void {
  const { tokens } = place;
  const parts = tokens.split("=", span);
  const [left = span] = parts;
  const colon = tokens.text(0) === "lambda" ? -1 : tokens.find(":", left);
  if (colon > 0 && tokens.find("lambda", left) < 0) {
    const isAlias = tokens.text(left[1] - 1) === "TypeAlias";
    const type = readAnnotation(place, [colon + 1, left[1]]);
    const value = parts[1] ? (isAlias ? readAnnotation : readExpression)(place, parts[1]) : UNKNOWN;
    const isBare = /^(?:Final|ClassVar|TypeAlias)$/.test(tokens.text(left[1] - 1));
    bindTarget(place, [0, colon], isBare ? value : type, true);
    return;
  }
  if (parts.length === 2 && parts[1] && isTypeAlias(place, left, parts[1])) {
    bindTarget(place, left, readAnnotation(place, parts[1]));
    return;
  }
  const operator = tokens.texts.findIndex(
    (text, at) => /^(?:\*\*|\/\/|<<|>>|[-+*/%&|^@])=$/.test(text) && tokens.find(text, span) === at,
  );
  if (operator > 0) readOperand(place, 0, operator, "write");
  const value = readExpression(place, operator > 0 ? [operator + 1, span[1]] : (parts.pop() ?? span));
  if (operator < 0) for (const target of parts) bindTarget(place, target, value);
}

/** `Id = Annotated[int, …]` or `Shape = Circle | Square`: named as a class is, and with no call in its value. */
function isTypeAlias({ tokens, results }: StatementContext, left: Span, value: Span): boolean {
  const isNamedAsType = left[1] === 1 && /^_?[A-Z]\w*[a-z]/.test(tokens.text(0)) && !results;
  const isTypeForm = tokens.find("|", value) >= 0 || tokens.find("[", value) > value[0];
  return isNamedAsType && isTypeForm && tokens.find("(", value) < 0;
}
