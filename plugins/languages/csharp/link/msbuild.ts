// Reads what a project file says about sources, with the files that it imports. Conditions on items count as true.
import { posix } from "node:path";
import { globMatcher, type RepoFiles } from "orchestration-kit";
import type { Using } from "../facts.ts";

/** Paths are from the repo's root, and may hold wildcards. `$(…)` stays where a property is not known. */
export interface ProjectFile {
  references: string[];
  /** Referenced by name alone. */
  assemblies: string[];
  sources: string[];
  usings: Using[];
  /** The namespace of Razor files in the project's own folder. */
  rootNamespace: string;
}

export interface Element {
  name: string;
  /** By lower-case name. */
  attributes: Map<string, string>;
  text: string;
  isProperty: boolean;
}

const MAX_VALUE = 4096;
const MAX_LIST = 65_536;
const ITEM_LIST = /@\(\s*([\w.]+)\s*(?:->\s*(?:'([^']*)'|\w+\(\))\s*)?\)/g;
const TAG = /<(\/?)([\w.-]+)(?![\w.-])((?:[^<>"']|"[^"<]*"|'[^'<]*')*)>([^<]*)/g;
const ATTRIBUTE = /\s(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const FILE_ABOVE = /\$\(\[MSBuild\]::Get(Path|DirectoryName)OfFileAbove\(([^()]*)\)\)/gi;
const JOINED_PATH = /\$\(\[[\w.]+\]::(NormalizeDirectory|NormalizePath|GetFullPath|Combine)\(([^()]*)\)\)/gi;

const IMPLICIT =
  "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
const HOSTING = ["Configuration", "DependencyInjection", "Hosting", "Logging"].map(
  (name) => `Microsoft.Extensions.${name}`,
);
const WEB = ["Builder", "Hosting", "Http", "Routing"].map((name) => `Microsoft.AspNetCore.${name}`);

const unescaped = (text: string) => text.replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity);
const argumentsOf = (list: string) => list.split(",").map((item) => item.replace(/['`]/g, "").trim());

/**
 * Not an XML library, because a C# commit reads the project files again in a cold process. On Jellyfin's 46 this takes
 * 7 ms, where @rgrove/parse-xml takes 27, htmlparser2 36 and sax 58, and the whole commit about 290.
 */
export function parseElements(xml: string): Element[] {
  const elements: Element[] = [];
  let isProperty = false;
  let using: Element | undefined;
  for (const [, closing, name = "", rest = "", text = ""] of xml.replace(/<!--.*?(?:-->|$)/gs, "").matchAll(TAG)) {
    if (name === "PropertyGroup") isProperty = !closing && !rest.endsWith("/");
    if (closing || name === "PropertyGroup") continue;
    const attributes = new Map<string, string>();
    for (const [, key = "", double, single] of rest ? rest.matchAll(ATTRIBUTE) : []) {
      attributes.set(key.toLowerCase(), unescaped(double ?? single ?? ""));
    }
    const element = { name, attributes, text: text.trim(), isProperty };
    // An item's metadata may be written as elements inside it.
    if (!isProperty && (name === "Alias" || name === "Static")) using?.attributes.set(name.toLowerCase(), element.text);
    else elements.push(element);
    if (name === "Using") using = element;
  }
  return elements;
}

/** Why MSBuild would refuse the file, as far as its tags show. `parseElements` reads what it can all the same. */
export function faultIn(xml: string): string | undefined {
  if (/^<{7} /m.test(xml)) return "it has a merge conflict";
  const open: string[] = [];
  const markup = xml.replace(/<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)/gs, "");
  for (const [, closing, name = "", rest = ""] of markup.matchAll(TAG)) {
    if (!closing && !rest.endsWith("/")) open.push(name);
    else if (closing && open.pop() !== name) return `</${name}> does not close the element before it`;
  }
  if (open.length > 0) return `<${open.at(-1)}> is not closed`;
  return /<Project\b[^<]*>/.test(markup) ? undefined : "it has no <Project>";
}

/** Within, paths start with `/` for the repo's root, as MSBuild's own properties give absolute ones. */
export function evaluate(path: string, repo: RepoFiles, elementsOf: (path: string) => Element[]): ProjectFile {
  const home = posix.dirname(`/${path}`);
  const properties = new Map([
    ["msbuildprojectdirectory", home],
    ["msbuildprojectname", posix.parse(path).name],
  ]);
  const items: [Element, folder: string][] = [];
  const imported = new Set<string>();
  const locate = (folder: string, name: string) => posix.join(name.startsWith("/") ? "/" : folder, name);

  function above(start: string, name: string): string | undefined {
    for (let folder = start; ; folder = posix.dirname(folder)) {
      if (repo.has(posix.join(folder, name).slice(1))) return folder;
      if (folder === "/") return undefined;
    }
  }

  function expand(value: string, folder: string): string {
    if (!value.includes("$(")) return value.replaceAll("\\", "/");
    const property = (name: string) => (name === "msbuildthisfiledirectory" ? `${folder}/` : properties.get(name));
    return value
      .slice(0, MAX_VALUE)
      .replace(/\$\((\w+)\)/g, (whole, name) => property(name.toLowerCase()) ?? whole)
      .slice(0, MAX_VALUE)
      .replaceAll("\\", "/")
      .replace(JOINED_PATH, (_, method, list) => posix.join(...argumentsOf(list), /directory/i.test(method) ? "/" : ""))
      .replace(FILE_ABOVE, (whole, kind, list) => {
        const [first = "", second = "."] = argumentsOf(list);
        const [name, start] = kind.toLowerCase() === "path" ? [first, second] : [second, first];
        const found = above(locate(folder, start), name);
        return found === undefined ? whole : kind.toLowerCase() === "path" ? posix.join(found, name) : found;
      });
  }

  function matching(pattern: string): string[] {
    if (!/[*?]/.test(pattern)) return [pattern];
    return repo.paths.filter(globMatcher([asGlob(pattern.slice(1))])).map((match) => `/${match}`);
  }

  function include(file: string): void {
    if (imported.has(file) || imported.size > 100 || !repo.has(file.slice(1))) return;
    imported.add(file);
    const folder = posix.dirname(file);
    for (const element of elementsOf(file.slice(1))) {
      const { name, attributes, text, isProperty } = element;
      if (isProperty) {
        const isFallback = /==\s*''/.test(attributes.get("condition") ?? "") && properties.has(name.toLowerCase());
        if (!isFallback) properties.set(name.toLowerCase(), expand(text, folder));
      } else if (name === "Import") {
        const patterns = expand(attributes.get("project") ?? "", folder).split(";");
        for (const pattern of patterns) for (const match of matching(locate(folder, pattern.trim()))) include(match);
      } else items.push([element, folder]);
    }
  }

  const nearest = (name: string) => posix.join(above(home, name) ?? "/", name);
  for (const file of [nearest("Directory.Build.props"), `/${path}`, nearest("Directory.Build.targets")]) include(file);

  const rootNamespace = properties.get("rootnamespace") || posix.parse(path).name;
  const project: ProjectFile = { references: [], assemblies: [], sources: [], usings: [], rootNamespace };
  if (/^(?:enable|true)$/i.test(properties.get("implicitusings") ?? "")) {
    const sdk = items.map(([{ attributes }]) => attributes.get("sdk") ?? "").join();
    const added = /\.Web\b/.test(sdk)
      ? [...HOSTING, ...WEB]
      : /\.(?:Worker|BlazorWebAssembly)\b/.test(sdk)
        ? HOSTING
        : [];
    project.usings = [...IMPLICIT.split(" "), ...added].map((target) => ({ target }));
  }
  /** Items of every type so far, by its lower-case name, for `@(Type)` to stand for. */
  const lists = new Map<string, string[]>();
  for (const [{ name, attributes }, folder] of items) {
    const list = (key: string) =>
      expand(attributes.get(key) ?? "", folder)
        .replace(ITEM_LIST, (_, type, transform) => transformed(lists.get(type.toLowerCase()) ?? [], transform, home))
        .slice(0, MAX_LIST)
        .split(";")
        .map((item) => item.trim())
        .filter(Boolean);
    const dropped = list("remove");
    const excluded = list("exclude");
    const earlier = (lists.get(name.toLowerCase()) ?? []).filter((item) => !dropped.includes(item));
    const included = list("include").filter((item) => !excluded.includes(item));
    lists.set(name.toLowerCase(), [...earlier, ...included]);
    const paths = () => included.map((item) => locate(home, item.replaceAll("%20", " ")).slice(1));
    if (name === "ProjectReference") project.references.push(...paths());
    else if (name === "Compile") project.sources.push(...paths());
    else if (name === "Reference") project.assemblies.push(...list("include").map((item) => item.split(",")[0] ?? ""));
    else if (name === "Using") {
      const removed = list("remove");
      project.usings = project.usings.filter(({ target }) => !removed.includes(target));
      const alias = attributes.get("alias");
      const isStatic = attributes.get("static")?.toLowerCase() === "true";
      for (const item of list("include")) project.usings.push({ target: referenceOf(item), alias, isStatic });
    }
  }
  return project;
}

/** The items of `@(Type->'src/%(Identity).csproj')`, joined as MSBuild joins them. */
function transformed(items: readonly string[], template = "%(Identity)", home: string): string {
  const fill = (item: string) => {
    const { name, ext, dir } = posix.parse(item);
    const fullpath = posix.resolve(home, item);
    const metadata = new Map(
      Object.entries({ identity: item, filename: name, extension: ext, relativedir: `${dir || "."}/`, fullpath }),
    );
    return template.replace(/%\((\w+)\)/g, (whole, key) => metadata.get(key.toLowerCase()) ?? whole);
  };
  return items.map(fill).join(";");
}

/** MSBuild's only wildcards are `*`, `**` and `?`. */
export const asGlob = (pattern: string): string =>
  pattern.replace(/[()[\]{}!+@|]/g, "\\$&").replace(/\*\*(?=[^/])/g, "**/*");

/** `Result<A, B>` is "Result`2". */
function referenceOf(name: string): string {
  const [bare = ""] = name.replace("global::", "").split("<", 1);
  let depth = 0;
  let arity = 1;
  for (const character of name) {
    if (character === "<" || character === "(") depth++;
    else if (character === ">" || character === ")") depth--;
    else if (character === "," && depth === 1) arity++;
  }
  return name.includes("<") ? `${bare}\`${arity}` : bare;
}
