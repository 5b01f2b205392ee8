// TypeScript erases an import whose names are used only as types, though it is not written `import type`.
import { keyName, type NodePlace, offsetsOf, walkTree } from "orchestration-kit/kits";
import type { ImportDeclaration, Program } from "oxc-parser";
import type { ScriptImport } from "./inferred.ts";

const TYPE_ONLY =
  /^TS(?:TypeAnnotation|TypeReference|TypeQuery|TypeAliasDeclaration|InterfaceDeclaration|ClassImplements)$/;
const DECORATOR = /^[ \t]*@[A-Z]/m;

export function markErasable(program: Program, text: string, imports: ScriptImport[]): void {
  const declarations = program.body.filter((node) => node.type === "ImportDeclaration");
  const namesOf = ({ specifiers }: ImportDeclaration) => specifiers.map(({ local }) => local.name);
  // Most imports have a name that is plainly called, which spares looking for it in the tree.
  const candidates = declarations.filter(
    (node) =>
      node.importKind !== "type" &&
      node.specifiers.length > 0 &&
      !namesOf(node).some((name) => text.includes(` ${name}(`)),
  );
  if (candidates.length === 0) return;

  const names = candidates.flatMap(namesOf).map((name) => name.replaceAll("$", "\\$"));
  const offsets = offsetsOf(text, new RegExp(`(?<![\\w$])(?:${names.join("|")})(?![\\w$])`, "g"));
  const asValues = new Set<string>();
  const asTypes = new Set<string>();
  const passedOn = new Set<string>();
  const visit = ({ node }: NodePlace) => {
    if (node.type === "ExportSpecifier" && node.exportKind !== "type") {
      passedOn.add(keyName(node.local));
      return false;
    }
    if (node.type === "Identifier" || node.type === "JSXIdentifier") asValues.add(node.name);
    const isType = TYPE_ONLY.test(node.type) || ("exportKind" in node && node.exportKind === "type");
    if (isType) for (const word of text.slice(node.start, node.end).match(/[\w$]+/g) ?? []) asTypes.add(word);
    return !isType && node.type !== "ImportDeclaration";
  };
  walkTree(program, visit, offsets);

  const isNoValue = (node: ImportDeclaration) =>
    node.importKind === "type" || (candidates.includes(node) && !namesOf(node).some((name) => asValues.has(name)));
  // An unused import of a value is left as it is: it is most often about to be used.
  const isErased = (node: ImportDeclaration) =>
    node.importKind === "type" ||
    (!namesOf(node).some((name) => passedOn.has(name)) && namesOf(node).some((name) => asTypes.has(name)));
  const sourcesOf = (nodes: ImportDeclaration[]) => new Set(nodes.map(({ source }) => source.value));
  const doubted = sourcesOf(candidates);
  const kept = sourcesOf(declarations.filter((node) => !isNoValue(node)));
  const unsure = sourcesOf(declarations.filter((node) => !isErased(node)));
  for (const entry of imports) {
    if (entry.kind !== "static" || entry.reexport || !doubted.has(entry.specifier) || kept.has(entry.specifier))
      continue;
    if (!unsure.has(entry.specifier)) entry.erasable = DECORATOR.test(text) ? "decorated" : "plain";
    else if (entry.names) entry.erasable = "if types";
  }
}
