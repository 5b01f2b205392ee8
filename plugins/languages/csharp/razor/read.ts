// Maps a Blazor component or a Razor page as the class that the compiler makes of it.
import { posix } from "node:path";
import type { CodeSymbol, ExtractContext, Extraction, SourceFile, UsageReader } from "orchestration-kit";
import { lineFinder, routeText } from "orchestration-kit/kits";
import { identifier, isImportsFile, NAMESPACE } from "./files.ts";
import { type Directive, RENDER, Translator } from "./translate.ts";

function classOf({ path, text }: SourceFile) {
  const isComponent = path.endsWith(".razor");
  const translator = new Translator(text, isComponent);
  const members = translator.members();
  const { directives } = translator;
  const valuesOf = (wanted: string) => directives.filter(({ name }) => name === wanted).map(({ value }) => value);
  // A view's class is named after its folder too. As `Error` or `Order`, it would hide the type of that name.
  const { dir, name: stem } = posix.parse(path);
  const name = identifier(isComponent ? stem : `${posix.basename(dir)}_${stem}`);
  const usings = valuesOf("using").map((target) => `using ${target}; `);
  const bases = [...valuesOf("inherits"), ...valuesOf("implements")].join(", ");
  const parameters = valuesOf("typeparam").flatMap((value) => /^\w+/.exec(value) ?? []);
  const type = parameters.length > 0 ? `${name}<${parameters.join(", ")}>` : name;
  // A tag gives no type arguments, so a generic component has a plain class too, which tags can name.
  const plain = type === name ? "" : `public class ${name} : ${name}<${parameters.map(() => "object")}> { } `;
  const code = `${usings.join("")}${plain}public partial class ${type}${bases && ` : ${bases}`} { ${members} }`;
  return { name, code, directives, namespace: valuesOf("namespace")[0] };
}

export async function extract(file: ExtractContext): Promise<Extraction> {
  const { name, code, directives, namespace } = classOf(file);
  const { symbols, imports, problems } = await file.embed("csharp", code);
  if (namespace) file.keep(NAMESPACE, namespace);
  const lineAt = lineFinder(file.text);
  const routes = directives.flatMap((directive): CodeSymbol[] => {
    const path = directive.name === "page" ? routeOf(directive, file.path) : undefined;
    if (path === undefined) return [];
    const route = `GET ${path}`;
    return [
      { name: route, kind: "route", line: lineAt(directive.offset), export: "named", signature: `${route} -> ${name}` },
    ];
  });
  const own = symbols.findLast((symbol) => symbol.name === name && !symbol.parent);
  if (own && file.path.endsWith(".razor")) own.kind = "component";
  const isMadeUp = (symbol: CodeSymbol) =>
    symbol.name === RENDER || (symbol !== own && symbol.name === name && !symbol.parent);
  const all = isImportsFile(file.path) ? [] : [...symbols.filter((symbol) => !isMadeUp(symbol)), ...routes];
  return { symbols: all.sort((a, b) => a.line - b.line), imports, problems };
}

/** A Razor page's route is its place under `Pages`, unless its template starts at the root. */
function routeOf({ value }: Directive, path: string): string | undefined {
  const template = value === "" ? "" : /^"~?([^"]*)"$/.exec(value)?.[1];
  if (template === undefined) return undefined;
  const [, area = "", page = ""] = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.*)\.cshtml$/.exec(path) ?? [];
  const place = template.startsWith("/") ? [] : [area, page.replace(/(?:^|\/)Index$/, "")];
  return routeText(`/${[...place, template.replace(/^\//, "")].filter(Boolean).join("/")}`);
}

export const reader: UsageReader = {
  async read(file) {
    const usage = await file.embed("csharp", classOf(file).code);
    if (!usage) throw new Error("its code cannot be read");
    // The namespace follows from the project, which this file cannot see.
    for (const declaration of usage.declarations) declaration.namespace = undefined;
    return usage;
  },
};
