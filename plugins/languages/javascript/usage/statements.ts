// Reads statements: what they declare, and in which scope.
import type { Term } from "orchestration-kit";
import { isCallable, isClass, keyName, memberOf, NameScope, NOTHING, withoutCasts } from "orchestration-kit/kits";
import type { BindingIdentifier, ForInStatement, ForOfStatement, Node, VariableDeclaration } from "oxc-parser";
import { loadedBy } from "../imports.ts";
import { readClass, readFunction } from "./functions.ts";
import { readExport, readExportAll, readExportDefault, readImport, readImportEquals } from "./modules.ts";
import { bindPattern } from "./patterns.ts";
import { childrenOf, type Reading, type ScriptContext } from "./reading.ts";
import { annotationOf, inBlock, readSignatures, readType, readVariables } from "./types.ts";

const OPENS_SCOPE = new Set(["BlockStatement", "ForStatement", "SwitchStatement"]);

export function readStatement(reading: Reading, node: Node | null | undefined, place: ScriptContext): void {
  if (!node) return;
  const declared = readDeclaration(reading, node, place);
  if (declared) {
    place.scope.add({ name: declared.id.name, line: reading.lineOf(declared.id), value: declared.value });
    return;
  }
  switch (node.type) {
    case "ImportDeclaration":
      readImport(reading, node, place);
      break;
    case "ExportNamedDeclaration":
      readExport(reading, node, place);
      break;
    case "ExportDefaultDeclaration":
      readExportDefault(reading, node, place);
      break;
    case "ExportAllDeclaration":
      readExportAll(reading, node);
      break;
    case "TSExportAssignment":
      reading.values.push(reading.expression(node.expression, place, undefined, "import"));
      break;
    case "TSImportEqualsDeclaration":
      readImportEquals(reading, node, place);
      break;
    case "VariableDeclaration":
      readVariableDeclaration(reading, node, place);
      break;
    case "TSModuleDeclaration":
      readNamespace(reading, node, place);
      break;
    case "ReturnStatement": {
      const value = node.argument ? reading.expression(node.argument, place, place.returns?.expected) : NOTHING;
      place.returns?.found.push(value);
      break;
    }
    case "IfStatement":
      readBranches(reading, node, place);
      break;
    case "ForOfStatement":
    case "ForInStatement":
      readLoop(reading, node, inBlock(place));
      break;
    case "CatchClause": {
      const own = inBlock(place);
      if (node.param)
        bindPattern(reading, node.param, readType(reading, annotationOf(node.param), own), own, own.scope);
      readStatement(reading, node.body, own);
      break;
    }
    default:
      readOther(reading, node, place);
  }
}

function readOther(reading: Reading, node: Node, place: ScriptContext): void {
  if (!node.type.endsWith("Statement") && node.type !== "SwitchCase") {
    reading.expression(node, place);
    return;
  }
  const own = OPENS_SCOPE.has(node.type) ? inBlock(place) : place;
  const label = "label" in node ? node.label : undefined;
  for (const child of childrenOf(node)) if (child !== label) readStatement(reading, child, own);
}

/** A function, a class or a type, with the name that it declares. */
function readDeclaration(
  reading: Reading,
  node: Node,
  place: ScriptContext,
): { id: BindingIdentifier; value: Term } | undefined {
  switch (node.type) {
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return node.id ? { id: node.id, value: readFunction(reading, node, place) } : undefined;
    case "ClassDeclaration":
      return node.id ? { id: node.id, value: readClass(reading, node, place) } : undefined;
    case "TSInterfaceDeclaration": {
      const shape = reading.shape(node.id.name);
      const own = { ...inBlock(place), self: shape };
      shape.variables = readVariables(reading, node.typeParameters, own);
      shape.bases = node.extends.map((base) => readType(reading, base, own));
      return { id: node.id, value: readSignatures(reading, shape, node.body.body, own) };
    }
    case "TSTypeAliasDeclaration": {
      const own = inBlock(place);
      const variables = readVariables(reading, node.typeParameters, own);
      const of = readType(reading, node.typeAnnotation, own);
      if (of.is === "shape") of.name ??= node.id.name;
      return { id: node.id, value: variables ? { is: "alias", of, variables } : of };
    }
    case "TSEnumDeclaration": {
      const shape = reading.shape(node.id.name);
      const own = inBlock(place);
      for (const { id, initializer } of node.body.members) {
        shape.members.push(own.scope.add({ name: keyName(id), line: reading.lineOf(id), value: NOTHING }));
        reading.expression(initializer, own);
      }
      return { id: node.id, value: shape };
    }
    default:
      return undefined;
  }
}

function readLoop(reading: Reading, node: ForInStatement | ForOfStatement, place: ScriptContext): void {
  const source = reading.expression(node.right, { ...place, scope: place.scope.outer ?? place.scope });
  const item = node.type === "ForOfStatement" ? memberOf(source, "$item") : NOTHING;
  if (node.left.type === "VariableDeclaration") readVariableDeclaration(reading, node.left, place, item);
  else bindPattern(reading, node.left, item, place, undefined);
  readStatement(reading, node.body, place);
}

/** In a loop, since a long `else if` chain nests deeper than the stack allows. */
function readBranches(reading: Reading, first: Node, place: ScriptContext): void {
  let node: Node | null = first;
  for (; node?.type === "IfStatement"; node = node.alternate) {
    reading.expression(node.test, place);
    readStatement(reading, node.consequent, place);
  }
  readStatement(reading, node, place);
}

/** @param item What a loop gives the variable. */
function readVariableDeclaration(reading: Reading, node: VariableDeclaration, place: ScriptContext, item?: Term): void {
  const scope = node.kind === "var" ? place.hoisted : place.scope;
  for (const { id, init } of node.declarations) {
    const annotation = annotationOf(id);
    const declared = annotation && readType(reading, annotation, place);
    const initial = init ? reading.expression(init, place, declared) : (item ?? NOTHING);
    const bare = init && withoutCasts(init);
    if (initial.is === "shape" && id.type === "Identifier" && !isCallable(bare) && (isClass(bare) || !initial.name))
      initial.name = id.name;
    const isImport = init !== null && loadedBy(init) !== undefined;
    // `const store = require("./store")` takes whatever that module is, under a name of the importer's choosing.
    if (isImport && id.type === "Identifier") {
      const [name, term] =
        initial.is === "member" ? [initial.name, initial] : ["default", memberOf(initial, "default")];
      reading.use({ name, line: reading.lineOf(id), kind: "import", term, as: id.name, isWeak: true });
    }
    bindPattern(reading, id, declared ?? initial, place, scope, isImport);
  }
}

function readNamespace(
  reading: Reading,
  node: Extract<Node, { type: "TSModuleDeclaration" }>,
  place: ScriptContext,
): void {
  const name = node.id.type === "Identifier" && node.kind !== "global" ? node.id.name : undefined;
  const scope = node.kind === "global" ? place.scope : new NameScope(place.scope, true);
  for (const statement of node.body?.body ?? []) readStatement(reading, statement, { ...place, scope, hoisted: scope });
  if (node.kind === "global") return;
  const shape = reading.shape(name);
  shape.members = [...scope.names.values()].flat();
  if (name) place.scope.add({ name, line: reading.lineOf(node.id), value: shape });
}
