// Imports that only a bundler, a browser or a type checker's reading of comments makes.
import { escapeRegExp, type Import } from "orchestration-kit";
import { dottedName, keyName, type NodePlace, offsetsOf, stringValue, walkTree } from "orchestration-kit/kits";
import type { CallExpression, NewExpression, Node, Program } from "oxc-parser";
import { pascalCase } from "./components/names.ts";
import { ASSET } from "./resolve/files.ts";
import { AUTO_COMPONENT } from "./tools/free-names.ts";

export interface ScriptImport extends Import {
  /** The specifier is a glob, and these take matches away. */
  except?: string[];
  /** The specifier is a folder, and this chooses among its files, each written as `./a/b.js`. */
  context?: { isDeep: boolean; pattern: string };
  /** It may as well name nothing in the repo, so it counts only if it leads to a file. */
  isGuess?: boolean;
  /**
   * Its names are used only as types. With `decorated`, the compiler may still emit them as metadata. With `if types`,
   * they are passed on or unused, so that this file does not tell what they are.
   */
  erasable?: "plain" | "decorated" | "if types";
}

const KEYWORDS = new RegExp(
  [
    /\.(?:glob|globEager|context|webpackContext|requireActual|importActual)\s*[(<]/,
    /\bnew (?:URL|(?:\w+\.)?\w*Worker)\b|Worker\.register\b/,
    /\b(?:importScripts|fork|resolveComponent|definePageMeta)\(/,
    /\bimport\(\s*(?:\/\*.*?\*\/\s*)*(?:`|["'][^"'\n]*["']\s*\+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const JSDOC_IMPORT =
  /@import\s[^@"']*?\bfrom[\s*]*["']([^"'\n]+)["']|\{[^{}\n]*?\bimport\(["']([^"'\n]+)["']\)|(?<=[|,<&:]\s*)import\(["']([^"'\n]+)["']\)/g;

type Call = CallExpression | NewExpression;

/** By the name of what is called. */
const CALLS = new Map<string, (call: Call, place: NodePlace) => ScriptImport[]>([
  ["import.meta.glob", (call) => globs(call, optionOf(call, "eager") === true)],
  ["import.meta.globEager", (call) => globs(call, true)],
  ["Astro.glob", (call) => globs(call, false)],
  ["require.context", (call) => context(call, ...call.arguments.slice(1).map(literalOf))],
  [
    "import.meta.webpackContext",
    (call) => context(call, ...["recursive", "regExp", "mode"].map((key) => optionOf(call, key))),
  ],
  ["URL", byUrl],
  ["Worker", byPath],
  ["SharedWorker", byPath],
  ["serviceWorker.register", byPath],
  ["fork", byPath],
  ["jest.requireActual", byName],
  ["vi.importActual", byName],
  ["resolveComponent", byTag],
  ["definePageMeta", byPageMeta],
  ["importScripts", (call) => call.arguments.flatMap((node) => guessed(stringValue(node)))],
]);

export function readInferred(program: Program, text: string): ScriptImport[] {
  const offsets = offsetsOf(text, KEYWORDS);
  if (offsets.length === 0) return [];
  const found: [start: number, entries: ScriptImport[]][] = [];
  const visit = (place: NodePlace) => {
    const { node } = place;
    if (node.type === "ImportExpression") found.push([node.start, byPattern(node.source)]);
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
    const callee = dottedName(node.callee) ?? text.slice(node.callee.start, node.callee.end);
    const read = CALLS.get(callee) ?? CALLS.get(callee.slice(callee.indexOf(".") + 1));
    if (read) found.push([node.start, read(node, place)]);
  };
  walkTree(program, visit, offsets);
  return found
    .sort(([a], [b]) => a - b)
    .flatMap(([, entries]) => entries.map((entry) => ({ ...entry, inferred: true })));
}

export function readJsDocImports(program: Program, text: string): Import[] {
  if (!text.includes("@import") && !text.includes("import(")) return [];
  return [...text.matchAll(/\/\*\*(?:(?!\/\*\*)[\s\S])*?\*\//g)].flatMap(({ 0: comment, index }) => {
    const matches = [...comment.replace(/@example\b[^@]*/g, "").matchAll(JSDOC_IMPORT)];
    if (matches.length === 0 || isInString(program, index)) return [];
    return matches.map((match): Import => ({ specifier: match.slice(1).join(""), kind: "type", inferred: true }));
  });
}

function isInString(program: Program, offset: number): boolean {
  let isInside = false;
  const visit = ({ node }: NodePlace) => {
    if (node.type === "Literal" || node.type === "TemplateElement") isInside = true;
  };
  walkTree(program, visit, [offset]);
  return isInside;
}

function literalOf(node: Node | undefined): unknown {
  if (node?.type !== "Literal") return undefined;
  return "regex" in node ? node.regex.pattern : node.value;
}

const optionOf = (call: Call, name: string): unknown => literalOf(propertyOf(call.arguments[1], name));

function propertyOf(object: Node | undefined, name: string): Node | undefined {
  const properties = object?.type === "ObjectExpression" ? object.properties : [];
  const property = properties.find((one) => one.type === "Property" && keyName(one.key) === name);
  return property?.type === "Property" ? property.value : undefined;
}

function globs(call: Call, isEager: boolean): ScriptImport[] {
  // These load a file's text or address, and not its code.
  if (/^\??(?:raw|url)$/.test(String(optionOf(call, "query") ?? optionOf(call, "as")))) return [];
  const [first] = call.arguments;
  const patterns = (first?.type === "ArrayExpression" ? first.elements : [first]).flatMap(
    (node) => stringValue(node) ?? [],
  );
  const base = optionOf(call, "base");
  const placed = (pattern: string) =>
    typeof base === "string" && pattern.startsWith(".") ? `${base}/${pattern}` : pattern;
  const except = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => placed(pattern.slice(1)));
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
  return wanted.map((pattern) => ({ specifier: placed(pattern), kind: isEager ? "static" : "lazy", except }));
}

function context(call: Call, isDeep: unknown = true, pattern: unknown = "", mode: unknown = "sync"): ScriptImport[] {
  const specifier = stringValue(call.arguments[0]);
  const kind = mode === "sync" ? "static" : "lazy";
  return specifier ? [{ specifier, kind, context: { isDeep: isDeep !== false, pattern: String(pattern) } }] : [];
}

/** `new URL("./worker.ts", import.meta.url)`, which also names folders and files that a build will write. */
function byUrl({ arguments: [path, base] }: Call, { up }: NodePlace): ScriptImport[] {
  const specifier = stringValue(path);
  if (!specifier || base?.type !== "MemberExpression" || base.object.type !== "MetaProperty") return [];
  const startsWorker = up?.node.type === "NewExpression" && /Worker$/.test(dottedName(up.node.callee) ?? "");
  return startsWorker || /\.[cm]?[jt]sx?$/.test(specifier) ? guessed(specifier) : [];
}

/** `new Worker("./worker.js")`, or Node's `new Worker(path.join(__dirname, "worker.js"))`. */
function byPath({ arguments: [path] }: Call): ScriptImport[] {
  const isFromHere = (node: Node | undefined) => node?.type === "Identifier" && node.name === "__dirname";
  if (path?.type === "BinaryExpression" && isFromHere(path.left)) return guessed(`.${stringValue(path.right)}`);
  if (path?.type === "TemplateLiteral" && isFromHere(path.expressions[0]))
    return guessed(`.${path.quasis[1]?.value.raw}`);
  if (path?.type !== "CallExpression") return guessed(stringValue(path));
  const [first, ...parts] = path.arguments;
  const { callee } = path;
  const isFromMeta = callee.type === "MemberExpression" && callee.object.type === "MetaProperty";
  if (isFromMeta || dottedName(callee) === "require.resolve") return guessed(stringValue(first));
  return isFromHere(first) ? guessed(parts.map(stringValue).join("/")) : [];
}

function byName({ arguments: [name] }: Call): ScriptImport[] {
  const specifier = stringValue(name);
  return specifier ? [{ specifier, kind: "lazy", isGuess: true }] : [];
}

function byTag({ arguments: [name] }: Call): ScriptImport[] {
  const tag = stringValue(name);
  return tag ? [{ specifier: AUTO_COMPONENT + pascalCase(tag), kind: "lazy", names: ["default"], isGuess: true }] : [];
}

/** A Nuxt page names its layout and its middleware by their files. */
function byPageMeta({ arguments: [meta] }: Call): ScriptImport[] {
  return Object.entries({ layout: "layouts", middleware: "middleware" }).flatMap(([key, folder]) => {
    const value = propertyOf(meta, key);
    const names = (value?.type === "ArrayExpression" ? value.elements : [value]).flatMap(
      (one) => stringValue(one) ?? [],
    );
    return names.flatMap((name) => guessed(`~/${folder}/${name}`));
  });
}

/** Of ``import(`./locales/${code}.js`)``, a bundler takes in every file that it could name. */
function byPattern(source: Node): ScriptImport[] {
  const [start = "", ...others] = fixedParts(source);
  const cut = start.lastIndexOf("/") + 1;
  const parts = [start.slice(cut), ...others];
  // With no folder or name to go by, as in `./${name}.js`, it would match all its neighbours.
  const isVague = !/\/[^/.]/.test(start) && /^(?:\.\w+)?$/.test(others.join(""));
  if (others.length === 0 || cut === 0 || isVague || ASSET.test(parts.join("x"))) return [];
  const stem = parts.map(escapeRegExp).join("[^/]+");
  const pattern = String.raw`^\./(?!.*\.(?:test|spec|d)\.)${stem.replace(/\\\.js$/, "\\.[jt]s")}(?:(?:/index)?\.\w+)?$`;
  return [{ specifier: start.slice(0, cut), kind: "lazy", context: { isDeep: true, pattern } }];
}

/** The text before, between and after the parts of a string that are computed. */
function fixedParts(node: Node): string[] {
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked ?? "");
  const operands: Node[] = [];
  let first: Node = node;
  for (; first.type === "BinaryExpression" && first.operator === "+"; first = first.left) operands.unshift(first.right);
  const COMPUTED = "\0";
  return [first, ...operands]
    .map((one) => stringValue(one) ?? COMPUTED)
    .join("")
    .split(COMPUTED);
}

function guessed(path: string | undefined): ScriptImport[] {
  if (!path || !/^[\w./@~$-]+$/.test(path)) return [];
  return [{ specifier: /^[./@~$]/.test(path) ? path : `./${path}`, kind: "lazy", isGuess: true }];
}
