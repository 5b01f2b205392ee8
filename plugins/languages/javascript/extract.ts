import type { CodeSymbol, ExtractContext, Extraction, Skip } from "orchestration-kit";
import { type Declaration, type JavaScriptAst, lineFinder } from "orchestration-kit/kits";
import { Scope } from "./declarations.ts";
import { markErasable } from "./erasure.ts";
import { readImports } from "./imports.ts";
import { readInferred, readJsDocImports } from "./inferred.ts";
import { declareObjectMembers } from "./objects.ts";
import { readRoutes } from "./routes/read.ts";
import { readProgram } from "./statements.ts";
import { dialectOf, parseFile } from "./syntax/parse.ts";
import { REGISTRATIONS } from "./tools/free-names.ts";
import { readRegistrations } from "./tools/registrations.ts";

export function extract({
  path,
  text: original,
  keep,
  rehearse,
}: ExtractContext): Extraction<undefined, JavaScriptAst> | Skip {
  if (/[.-]min\.[cm]?js$/.test(path)) return { skip: "minified" };
  const dialect = dialectOf(path);
  const parsed = parseFile(original, dialect, rehearse);
  if ("skip" in parsed) return parsed;
  const { program, text, problems, salvaged } = parsed;

  const scope = new Scope(text);
  readProgram(program, scope, dialect === "dts");
  scope.applyExports();
  declareObjectMembers(scope);
  const lineAt = lineFinder(text);
  const declarations = new Map(scope.finish().map((declared) => [toSymbol(declared, lineAt), declared]));
  const imports = readImports(program, text, scope.exports);
  const specifiers = new Set(imports.map(({ specifier }) => specifier));
  for (const entry of salvaged) if (!specifiers.has(entry.specifier)) imports.push(entry);
  if (dialect === "jsx") imports.push(...readJsDocImports(program, text));
  else if (dialect !== "dts") markErasable(program, text, imports);
  imports.push(...readInferred(program, text));
  const registrations = readRegistrations(program, text);
  if (registrations.length > 0) keep(REGISTRATIONS, registrations);
  // A declaration file is never run, so its imports cannot make a cycle.
  if (dialect === "dts") for (const entry of imports) entry.kind = "type";
  return {
    language: dialect === "jsx" ? "javascript" : "typescript",
    symbols: readRoutes(program, scope, lineAt).keepWith([...declarations.keys()], keep),
    imports,
    problems,
    ast: { program, text, declarations },
  };
}

function toSymbol(declared: Declaration, lineAt: (offset: number) => number): CodeSymbol {
  const { name, parent, kind, at, end, exported, aliases } = declared;
  const prefix = parent || exported === "internal" ? "" : exported === "named" ? "export " : "export default ";
  return {
    name,
    parent: parent?.name,
    kind,
    line: lineAt(at),
    endLine: lineAt(end - 1),
    export: exported,
    signature: `${declared.decorators ?? ""}${prefix}${declared.signature}`.trimEnd(),
    detail: aliases && `exported as ${aliases.join(", ")}`,
    folded: declared.folded,
  };
}
