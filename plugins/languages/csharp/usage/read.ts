// Goes through a file's usings, namespaces and top-level statements.
import type { Term, Usage, UsageFile, UsageReader } from "orchestration-kit";
import { lineFinder, NameScope, UsageBuilder } from "orchestration-kit/kits";
import { readings } from "../extract/branches.ts";
import { Tokens } from "../extract/tokens.ts";
import { readExpression } from "./expressions.ts";
import { LIBRARY } from "./library.ts";
import { readPrefix, readTypeDeclaration } from "./members.ts";
import { find, inside, type Place, type Span } from "./reading.ts";
import { readStatement, readStatements } from "./statements.ts";
import { readType } from "./types.ts";

export const reader: UsageReader = { read, library: { path: "Library.cs", text: LIBRARY } };

function read({ text, symbols }: UsageFile): Usage {
  const builder = new UsageBuilder();
  const lineAt = lineFinder(text);
  const opens: Term[] = [];
  // Once for each choice of `#if` symbols. A type that is read twice is like a partial one.
  for (const { code } of readings(text).all) {
    const tokens = new Tokens(code);
    const lineOf = (at: number) => lineAt(tokens.offset(at));
    readNamespace(
      { tokens, builder, lineOf, readExpression, readStatements, scope: builder.top, namespace: "" },
      [0, tokens.length],
      opens,
    );
  }
  return { ...builder.finish(symbols), opens, seesNeighbours: true };
}

/** @param opens Gathers the types of `using static`. */
function readNamespace(outer: Place, [from, to]: Span, opens: Term[]): void {
  const { tokens } = outer;
  let place = outer;
  // The locals of top-level statements, which no type sees.
  const program = new NameScope(outer.scope);
  for (let at = from; at < to; ) {
    const start = tokens.text(at) === "global" && tokens.text(at + 1) === "using" ? at + 1 : at;
    let end = readUsing(place, [start, to], opens);
    if (tokens.text(start) === "namespace") {
      const open = find(tokens, [start, to], "{", ";");
      const namespace = [place.namespace, tokens.texts.slice(start + 1, open).join("")].filter(Boolean).join(".");
      if (tokens.text(open) === "{") readNamespace({ ...place, namespace }, inside(tokens, open), opens);
      else place = { ...place, namespace };
      end = tokens.next(open);
    } else if (end === undefined) {
      const prefix = readPrefix(place, start);
      const isStatement = prefix.modifiers.includes("new") || prefix.end === start;
      // Attributes of the assembly stand alone.
      const rest = () => (isStatement ? readStatement({ ...place, scope: program }, start, to) : prefix.end);
      end = readTypeDeclaration(place, prefix, to) ?? rest();
    }
    at = Math.max(at + 1, end);
  }
}

/** Returns the token after it, or `undefined` if this is no `using` directive. */
function readUsing(place: Place, [from, to]: Span, opens: Term[]): number | undefined {
  const { tokens, builder } = place;
  if (tokens.text(from) !== "using") return undefined;
  const end = find(tokens, [from, to], ";");
  const isAlias = tokens.text(from + 2) === "=";
  if (!isAlias && tokens.text(from + 1) !== "static") return tokens.nameEnd(from + 1) === end ? end + 1 : undefined;

  // In a scope of its own, since in `using Photo = Entities.Photo` the alias does not mean itself.
  const { value } = readType({ ...place, scope: new NameScope() }, isAlias ? from + 3 : from + 2);
  builder.markImported(value, isAlias ? tokens.name(from + 1) : undefined);
  if (isAlias) builder.top.add({ name: tokens.name(from + 1), line: place.lineOf(from), value, isAlias: true });
  else opens.push(value);
  return end + 1;
}
