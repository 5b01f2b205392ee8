// Goes through a file's usings, namespaces and top-level statements.
import type { Term, Usage, UsageFile, UsageReader } from "orchestration-kit";
import { lineFinder, NameScope, UsageBuilder } from "orchestration-kit/kits";
import { readings } from "../extract/branches.ts";
import { Tokens } from "../extract/tokens.ts";
import { readExpression } from "./expressions.ts";
import { LIBRARY } from "./library.ts";
import { readPrefix, readTypeDeclaration } from "./members.ts";
import { type CSharpContext, find, inside, type Span } from "./reading.ts";
import { readStatement, readStatements } from "./statements.ts";
import { readType } from "./types.ts";

/** What the file can use by bare names. */
interface Sight {
  /** The types of `using static`. */
  opens: Term[];
  namespaces: string[];
}

export const reader: UsageReader = { read, library: { path: "Library.cs", text: LIBRARY } };

function read({ text, symbols }: UsageFile): Usage {
  const builder = new UsageBuilder();
  const lineAt = lineFinder(text);
  const sight: Sight = { opens: [], namespaces: [""] };
  // Once for each choice of `#if` symbols. A type that is read twice is like a partial one.
  for (const { code } of readings(text).all) {
    const tokens = new Tokens(code);
    const lineOf = (at: number) => lineAt(tokens.offset(at));
    readNamespace(
      { tokens, builder, lineOf, readExpression, readStatements, scope: builder.top, namespace: "" },
      [0, tokens.length],
      sight,
    );
  }
  return { ...builder.finish(symbols), ...sight, seesNeighbours: true };
}

function readNamespace(outer: CSharpContext, [from, to]: Span, sight: Sight): void {
  const { tokens } = outer;
  let place = outer;
  // The locals of top-level statements, which no type sees.
  const program = new NameScope(outer.scope);
  for (let at = from; at < to; ) {
    const start = tokens.text(at) === "global" && tokens.text(at + 1) === "using" ? at + 1 : at;
    let end = readUsing(place, [start, to], sight);
    if (tokens.text(start) === "namespace") {
      const open = find(tokens, [start, to], "{", ";");
      const namespace = [place.namespace, tokens.texts.slice(start + 1, open).join("")].filter(Boolean).join(".");
      sight.namespaces.push(...namespace.split(".").map((_, depth, parts) => parts.slice(0, depth + 1).join(".")));
      if (tokens.text(open) === "{") readNamespace({ ...place, namespace }, inside(tokens, open), sight);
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
function readUsing(place: CSharpContext, [from, to]: Span, sight: Sight): number | undefined {
  const { tokens, builder } = place;
  if (tokens.text(from) !== "using") return undefined;
  const end = find(tokens, [from, to], ";");
  const isAlias = tokens.text(from + 2) === "=";
  if (!isAlias && tokens.text(from + 1) !== "static") {
    if (tokens.nameEnd(from + 1) !== end) return undefined;
    sight.namespaces.push(tokens.texts.slice(from + 1, end).join(""));
    return end + 1;
  }

  // In a scope of its own, since in `using Photo = Entities.Photo` the alias does not mean itself.
  const { value } = readType({ ...place, scope: new NameScope() }, isAlias ? from + 3 : from + 2);
  builder.markImported(value, isAlias ? tokens.name(from + 1) : undefined);
  if (isAlias) builder.top.add({ name: tokens.name(from + 1), line: place.lineOf(from), value, isAlias: true });
  else sight.opens.push(value);
  return end + 1;
}
