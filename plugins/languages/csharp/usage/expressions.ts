// Reads expressions: records the names in them, and returns what each stands for.
import type { Term } from "orchestration-kit";
import { either, libraryType, memberOf, resultOf, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { readInitializer } from "./creations.ts";
import { readOperand } from "./operands.ts";
import { readDeclarator, readPattern } from "./patterns.ts";
import { after, type CSharpContext, declareLocal, find, inBlock, inside, itemsOf, type Span } from "./reading.ts";
import { listOf, partOf, readNamedType, readParameters, readType } from "./types.ts";

const COMPOUND = setOf("+ - * / % & | ^ ?? < >");
const COMPARISONS = setOf("== != <= >= < > is");
const CLAUSES = ["from", "let", "join", "where", "orderby", "select", "group", "into", "on", "equals", "by"];

export function readExpression(place: CSharpContext, span: Span, expected?: Term): Term {
  const { tokens } = place;
  const [from, to] = span;
  const lambda = readLambda(place, span, expected);
  if (lambda) return lambda;
  if (tokens.text(from) === "from" && find(tokens, span, "in") < to) return readQuery(inBlock(place), span);
  const equals = find(tokens, span, "=", "=>", "?");
  if (tokens.text(equals) === "=" && equals < to) return readAssignment(place, span, equals);
  const mark = conditionMark(place, span);
  if (mark < 0) return readOperation(place, span, expected);

  readOperation(place, [from, mark], undefined);
  const colon = partnerOfMark(place, [mark + 1, to]);
  return either(readExpression(place, [mark + 1, colon], expected), readExpression(place, [colon + 1, to], expected));
}

/** The `?` of `a ? b : c`, or -1. */
function conditionMark({ tokens }: CSharpContext, [from, to]: Span): number {
  for (let at = find(tokens, [from, to], "?"); at < to; at = find(tokens, [at + 1, to], "?")) {
    const next = tokens.text(at + 1);
    const isAccess = (next === "." || next === "[") && tokens.offset(at + 1) === tokens.offset(at) + 1;
    if (!isAccess && next !== "??" && next !== "?" && find(tokens, [at, to], ":") < to) return at;
  }
  return -1;
}

function partnerOfMark(place: CSharpContext, [from, to]: Span): number {
  const colon = find(place.tokens, [from, to], ":");
  const inner = conditionMark(place, [from, Math.min(colon + 1, to)]);
  return inner < 0 ? colon : partnerOfMark(place, [partnerOfMark(place, [inner + 1, to]) + 1, to]);
}

/** Operands and the operators between them. Of `a ?? b` the result is either, and of `a + b` it is like `a`. */
function readOperation(place: CSharpContext, [from, to]: Span, expected: Term | undefined): Term {
  const { tokens } = place;
  let results: Term[] = [];
  let last = UNKNOWN;
  let isResult = true;
  const give = (value: Term) => {
    last = value;
    if (isResult) results.push(value);
    isResult = false;
  };
  for (let at = from; at < to; ) {
    const text = tokens.text(at);
    if (COMPARISONS.has(text)) results = [libraryType("bool")];
    if (text === "is") at = Math.max(at + 1, readPattern(place, [at + 1, to], last));
    else if (text === "as") {
      const type = readType(place, at + 1);
      results = [type.value];
      at = type.end;
    } else if ((text === "switch" || text === "with") && tokens.text(at + 1) === "{") {
      if (text === "switch") results = readArms(place, at + 1, last, expected);
      else readInitializer(place, at + 1, last);
      at = tokens.next(at + 1);
    } else if (text === "throw" || (text === "??" && readLambda(place, [at + 1, to], expected))) {
      if (text === "throw") readExpression(place, [at + 1, to]);
      break;
    } else {
      const operand = readOperand(place, [at, to], expected ?? results[0]);
      if (operand) give(operand.value);
      else if (text === "??") isResult = true;
      at = Math.max(at + 1, operand?.end ?? 0);
    }
  }
  return results.length > 0 ? either(...results) : UNKNOWN;
}

function readArms(outer: CSharpContext, open: number, subject: Term, expected: Term | undefined): Term[] {
  const { tokens } = outer;
  return itemsOf(tokens, inside(tokens, open)).map(([from, to]) => {
    const place = inBlock(outer);
    const arrow = find(tokens, [from, to], "=>");
    readCase(place, [from, arrow], subject);
    return readExpression(place, [arrow + 1, to], expected);
  });
}

/** A pattern and its `when`. */
export function readCase(place: CSharpContext, [from, to]: Span, subject: Term): void {
  const end = readPattern(place, [from, to], subject);
  if (end < to) readExpression(place, [place.tokens.text(end) === "when" ? end + 1 : end, to]);
}

function readAssignment(place: CSharpContext, [from, to]: Span, equals: number): Term {
  const { tokens } = place;
  const left: Span = [from, COMPOUND.has(tokens.text(equals - 1)) ? equals - 1 : equals];
  const isDeconstruction = tokens.text(from) === "var" || (tokens.text(from) === "(" && tokens.next(from) === equals);
  if (!isDeconstruction) {
    const target = readOperand(place, left, undefined, "write");
    if (!target || target.end < left[1]) readOperation(place, [target?.end ?? from, left[1]], undefined);
    readExpression(place, [equals + 1, to], target?.value);
    return target?.value ?? UNKNOWN;
  }
  const value = readExpression(place, [equals + 1, to]);
  bindTargets(place, left, value);
  return value;
}

/** The variables of a `foreach` or of a deconstruction, new or not. */
export function bindTargets(place: CSharpContext, span: Span, value: Term): void {
  const { tokens } = place;
  if (readDeclarator(place, span, value)) return;
  if (tokens.text(span[0]) !== "(") readOperand(place, span, undefined, "write");
  else
    for (const [at, part] of itemsOf(tokens, inside(tokens, span[0])).entries())
      bindTargets(place, part, partOf(value, at));
}

function readLambda(outer: CSharpContext, [start, to]: Span, expected: Term | undefined): Term | undefined {
  const { tokens } = outer;
  let from = start;
  while ((tokens.text(from) === "async" || tokens.text(from) === "static") && tokens.text(from + 1) !== "=>") from++;
  const isDelegate = tokens.text(from) === "delegate";
  if (isDelegate) from++;
  else if (tokens.text(tokens.next(from)) !== "=>" || tokens.next(from) >= to) return undefined;

  const place = { ...inBlock(outer), returns: { found: [] as Term[], expected: expected && resultOf(expected) } };
  const hasList = tokens.text(from) === "(";
  const { term } = readParameters(
    place,
    hasList ? inside(tokens, from) : [from, isDelegate ? from : from + 1],
    expected ?? UNKNOWN,
  );
  const body = isDelegate ? (hasList ? tokens.next(from) : from) : tokens.next(from) + 1;
  if (tokens.text(body) === "{") place.readStatements(place, inside(tokens, body));
  else place.returns.found.push(readExpression(place, [body, to], place.returns.expected));
  const result = either(...place.returns.found);
  return { ...term, arity: undefined, returns: tokens.text(start) === "async" ? libraryType("Task", result) : result };
}

/** `from item in source where … select …` */
function readQuery(place: CSharpContext, [from, to]: Span): Term {
  const { tokens } = place;
  let selected = UNKNOWN;
  for (let at = from; at < to; ) {
    const clause = tokens.text(at);
    const end = find(tokens, [after(tokens, at), to], ...CLAUSES);
    const sign = find(tokens, [at, end], "in", "=");
    const declares = (clause === "from" || clause === "join" || clause === "let") && sign < end;
    const value = clause === "into" ? UNKNOWN : readExpression(place, [declares ? sign + 1 : at + 1, end]);
    if (declares && sign > at + 2) declareLocal(place, sign - 1, readNamedType(place, at + 1).value);
    else if (declares || clause === "into")
      declareLocal(place, at + 1, clause === "let" ? value : memberOf(value, "__item"));
    if (clause === "select") selected = value;
    at = end;
  }
  return listOf(selected);
}
