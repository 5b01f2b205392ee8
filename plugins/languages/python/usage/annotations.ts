// Reads type annotations.
import type { Term } from "orchestration-kit";
import { either, libraryType, NOTHING, tupleOf, UNKNOWN } from "orchestration-kit/kits";
import type { StatementContext } from "./place.ts";
import type { Span } from "./tokens.ts";

/** By their last names, since each can be imported from several modules. */
const WRAPPERS =
  /^(?:Annotated|Awaitable|ClassVar|Final|InitVar|Mapped|NotRequired|Optional|ReadOnly|Required|[Tt]ype)$/;
const LISTS =
  /^(?:(?:Async)?(?:Iterable|Iterator|Generator)|(?:Mutable)?Sequence|(?:Abstract|Frozen|Mutable)?Set|Collection|[Dd]eque|[Ll]ist|(?:frozen)?set)$/;
const DICTIONARIES = /^(?:(?:Mutable)?Mapping|(?:Default|Ordered)?Dict|(?:default)?dict|ChainMap)$/;

export const listOf = (item: Term): Term => libraryType("list", item);

export function readAnnotation(place: StatementContext, span: Span): Term {
  const { tokens, builder, scope } = place;
  const [from, to] = span;
  const choices = tokens.split("|", span);
  if (choices.length !== 1) return either(...choices.map((choice) => readAnnotation(place, choice)));
  if (tokens.isString(from)) {
    const inner = tokens.unquoted(from);
    return readAnnotation({ ...place, tokens: inner }, inner.all);
  }
  if (tokens.text(from) === "(") return readAnnotation(place, tokens.inside(from));
  if (tokens.text(from) === "[") return tupleOf("list", readAll(place, tokens.inside(from)));
  if (tokens.text(from) === "*") return readAnnotation(place, [from + 1, to]);
  if (!tokens.isName(from)) return UNKNOWN;
  if (tokens.text(from) === "None") return NOTHING;

  const declared = scope.holderOf(tokens.text(from))?.names.get(tokens.text(from))?.[0]?.value;
  if (declared?.is === "variable") place.variables?.add(declared);
  let type: Term = builder.name(scope, tokens.text(from), { line: tokens.line(from), kind: "type" });
  let at = from + 1;
  for (; at + 1 < to && tokens.text(at) === "."; at += 2)
    type = builder.member(type, tokens.text(at + 1), tokens.line(at + 1), "type");
  const name = tokens.text(at - 1);
  if (at < to && tokens.text(at) === "[") return withArguments(place, type, name, tokens.inside(at));
  if (at < to) place.readExpression(place, [at, to]);
  if (name === "Any" || name === "object") return UNKNOWN;
  if (name === "Self") return place.owner ?? UNKNOWN;
  // Any object can be given any attribute, so even a library's may hold one of the repo's.
  return declared?.is === "variable" ? type : { is: "generic", of: type, arguments: [] };
}

const readAll = (place: StatementContext, span: Span): Term[] =>
  place.tokens.split(",", span).map((part) => readAnnotation(place, part));

function withArguments(place: StatementContext, type: Term, name: string, span: Span): Term {
  if (name === "Literal" || name === "Annotated") {
    const [first = span, ...others] = place.tokens.split(",", span);
    for (const part of name === "Literal" ? [first, ...others] : others) place.readExpression(place, part);
    return name === "Literal" ? libraryType("str") : readAnnotation(place, first);
  }
  const given = readAll(place, span);
  const [first = UNKNOWN, second = UNKNOWN] = given;
  if (WRAPPERS.test(name)) return first;
  if (name === "Union") return either(...given);
  if (name === "Coroutine") return given[2] ?? UNKNOWN;
  if (name === "Callable")
    return {
      is: "function",
      parameters: first.is === "shape" ? first.members.map(({ value }) => value) : [],
      returns: second,
    };
  if (/^[Tt]uple$/.test(name)) return place.tokens.text(span[1] - 1) === "..." ? listOf(first) : tupleOf("list", given);
  // The repo may have a generic class of its own by one of these names.
  const own: Term = { is: "generic", of: type, arguments: given };
  if (LISTS.test(name)) return name === "list" ? own : either(listOf(first), own);
  if (DICTIONARIES.test(name)) return name === "dict" ? own : either(libraryType("dict", first, second), own);
  return own;
}
