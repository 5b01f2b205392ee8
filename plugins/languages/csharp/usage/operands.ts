// Reads one operand: an atom with its members, calls and indexes.
import type { MemberTerm, NameTerm, Term, UseKind } from "orchestration-kit";
import { either, firstOf, libraryType, memberOf, NOTHING, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { awaited, readCall, readCreation, readInitializer } from "./creations.ts";
import { type CSharpContext, inside, itemsOf, type Read, type Span, useName } from "./reading.ts";
import { listOf, namedTuple, readType, readTypeArguments, typeArgumentSpans } from "./types.ts";

const GIVES_ITS_TYPE =
  /^(?:Deserialize\w*|Get(?:Required)?Services?|\w+FromJsonAsync|Create(?:Instance)?|Resolve|IsType)$/;
const TAKES_TYPE = setOf("typeof sizeof default");
const AFTER_TYPE_ARGUMENTS = setOf("( ) ] } . , ; ? : == !=");
const STARTS_OPERAND = /^(?:["'(~![\d]|(?:new|this|base|null|default|typeof|true|false|stackalloc|checked|unchecked)$)/;
const OPERATOR_WORDS = setOf(
  "and or when with where select orderby group by into on equals join let from ascending descending",
);

/** @param kind That of the last name, if the operand reaches the end of the span. */
export function readOperand(
  place: CSharpContext,
  span: Span,
  expected?: Term,
  kind: UseKind = "read",
): Read | undefined {
  const { tokens, builder } = place;
  const to = span[1];
  const atom = readAtom(place, span, expected, kind);
  if (!atom) return undefined;
  let { value, end } = atom;
  while (end < to) {
    const text = tokens.text(end);
    if ((text === "?" || text === "!") && tokens.text(end + 1) === ".") end++;
    else if (
      (text === "?" || text === "!") &&
      tokens.text(end + 1) === "[" &&
      tokens.offset(end + 1) === tokens.offset(end) + 1
    )
      end++;
    else if ((text === "." || text === "->") && tokens.isName(end + 1)) {
      const receiver = value;
      const name = tokens.name(end + 1);
      ({ value, end } = readName(place, [end + 1, to], kind, (at, used) =>
        builder.member(receiver, name, place.lineOf(at), used),
      ));
      // A nullable struct's value has the struct's members.
      if (name === "Value") value = firstOf(value, receiver);
    } else if (text === "(") {
      const call = readCall(place, value, end);
      value = firstOf(call, ...askedFor(value));
      end = tokens.next(end);
    } else if (text === "[") {
      for (const item of itemsOf(tokens, inside(tokens, end))) place.readExpression(place, item);
      value = memberOf(value, "__index");
      end = tokens.next(end);
    } else break;
  }
  return { value, end };
}

/** What a library's method such as `Deserialize<T>` or `GetService<T>` gives, to judge by its name. */
function askedFor(callee: Term): Term[] {
  if (callee.is !== "generic" || callee.of.is !== "member" || !GIVES_ITS_TYPE.test(callee.of.name)) return [];
  const [type = UNKNOWN] = callee.arguments;
  return [
    callee.of.name.endsWith("Async")
      ? libraryType("Task", type)
      : callee.of.name.endsWith("Services")
        ? listOf(type)
        : type,
  ];
}

/** A name with any type arguments. What follows it says how it is used, and which overload is meant. */
function readName(
  place: CSharpContext,
  [at, to]: Span,
  kind: UseKind,
  use: (at: number, kind: UseKind) => NameTerm | MemberTerm,
): Read {
  const { tokens } = place;
  const close = tokens.argumentsEnd(at + 1);
  const end = close > 0 && close <= to && AFTER_TYPE_ARGUMENTS.has(tokens.text(close)) ? close : at + 1;
  const isCalled = end < to && tokens.text(end) === "(";
  const isStepped = /^[+-]$/.test(tokens.text(end)) && tokens.text(end + 1) === tokens.text(end);
  const term = use(at, isCalled ? "call" : isStepped ? "write" : end >= to ? kind : "read");
  if (isCalled) term.arity = itemsOf(tokens, inside(tokens, end)).length;
  if (term.is === "name" && tokens.text(end) === ".") {
    term.before = tokens.name(end + 1);
    term.typeArity = end > at + 1 ? typeArgumentSpans(place, at + 1).length : 0;
  }
  return { value: end > at + 1 ? { is: "generic", of: term, arguments: readTypeArguments(place, at + 1) } : term, end };
}

function readAtom(place: CSharpContext, [from, to]: Span, expected: Term | undefined, kind: UseKind): Read | undefined {
  const { tokens, owner } = place;
  const text = tokens.text(from);
  const single = (value: Term): Read => ({ value, end: from + 1 });
  if (text === "await") {
    const operand = readOperand(place, [from + 1, to]);
    return operand && { value: awaited(operand.value), end: operand.end };
  }
  if (text === "new" || text === "stackalloc") return readCreation(place, from + 1, expected);
  if (text === "this") return single(owner ?? UNKNOWN);
  if (text === "base") return single({ is: "shape", members: [], bases: owner?.bases ?? [] });
  if ((TAKES_TYPE.has(text) || text === "nameof") && tokens.text(from + 1) === "(") {
    const value =
      text === "nameof" ? place.readExpression(place, inside(tokens, from + 1)) : readType(place, from + 2).value;
    return {
      value: text === "default" ? value : libraryType(text === "nameof" ? "string" : "Type"),
      end: tokens.next(from + 1),
    };
  }
  if (tokens.text(from + 1) === "::") return readAtom(place, [from + 2, to], expected, kind);
  if (tokens.isName(from)) return readName(place, [from, to], kind, (at, used) => useName(place, at, used));
  if (tokens.isBuiltIn(from)) return single(libraryType(text));
  if (text === '"') return readString(place, from);
  if (text === "(") return readParentheses(place, [from, to], expected);
  if (text === "{") {
    readInitializer(place, from, expected ?? UNKNOWN);
    return { value: expected ?? UNKNOWN, end: tokens.next(from) };
  }
  if (text === "[") {
    const items = itemsOf(tokens, inside(tokens, from)).map((item) =>
      place.readExpression(place, item, expected && memberOf(expected, "__item")),
    );
    return { value: expected ?? listOf(either(...items)), end: tokens.next(from) };
  }
  if (text === "null" || text === "default") return single(NOTHING);
  return /^(?:\d|'|true$|false$)/.test(text) ? single(libraryType(/^\d+$/.test(text) ? "int" : "literal")) : undefined;
}

/** The holes of an interpolated string follow its quote, each in parentheses. */
function readString(place: CSharpContext, quote: number): Read {
  const { tokens } = place;
  let end = quote + 1;
  for (; tokens.text(end) === "("; end = tokens.next(end)) {
    for (const part of itemsOf(tokens, inside(tokens, end))) place.readExpression(place, part);
  }
  return { value: libraryType("string"), end };
}

/** A cast, a tuple, or an expression in parentheses. */
function readParentheses(place: CSharpContext, [open, to]: Span, expected: Term | undefined): Read {
  const { tokens } = place;
  const end = tokens.next(open);
  const isFollowed =
    end < to &&
    ((tokens.isName(end) && !OPERATOR_WORDS.has(tokens.text(end))) ||
      tokens.isBuiltIn(end) ||
      STARTS_OPERAND.test(tokens.text(end)));
  if (isFollowed && tokens.text(open + 1) !== "(" && tokens.typeEnd(open + 1) === end - 1) {
    const { value } = readType(place, open + 1);
    return { value, end: readOperand(place, [end, to], value)?.end ?? end };
  }
  const parts = itemsOf(tokens, inside(tokens, open));
  if (parts.length < 2) return { value: place.readExpression(place, inside(tokens, open), expected), end };
  const named = parts.map(([from, last]) => {
    const isNamed = tokens.text(from + 1) === ":";
    return {
      name: tokens.name(isNamed ? from : last - 1),
      value: place.readExpression(place, [isNamed ? from + 2 : from, last]),
    };
  });
  return { value: namedTuple(named), end };
}
