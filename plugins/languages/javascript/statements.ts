// Reads the declarations among a file's statements.
import type { ExportType } from "orchestration-kit";
import {
  clipType,
  type Declaration,
  isCallable,
  isClass,
  joinWords,
  keyName,
  printNode,
  UNREAD,
} from "orchestration-kit/kits";
import type { Node, Program, VariableDeclaration } from "oxc-parser";
import { exportDefault, exportValue, readAssignments } from "./assignments.ts";
import type { Scope } from "./declarations.ts";
import { loadedBy } from "./imports.ts";
import { declareEnumMembers, declareTypeMembers } from "./type-members.ts";
import { declareValue, qualified } from "./values.ts";
import { isDefinition, wrappedBodies } from "./wrappers.ts";

interface Context {
  scope: Scope;
  /** The enclosing namespace. */
  parent?: Declaration;
  /** Here a declaration can be used from outside without saying `export`. */
  isAmbient: boolean;
}

export function readProgram({ body }: Program, scope: Scope, isDeclarationFile: boolean): void {
  readBlock(body, { scope, isAmbient: isDeclarationFile });
  // These refer to declarations, which may be hoisted from further down.
  for (const node of body) {
    if (node.type === "TSExportAssignment") exportDefault(scope, node.expression, node);
    else if (node.type !== "ExportDefaultDeclaration") readAssignments(scope, node);
    else if (!nameOf(node.declaration)) exportDefault(scope, node.declaration, node);
  }
  for (const inner of wrappedBodies(body)) readWrappedModule(inner, scope);
}

/** What the function returns is what the module exports. Its plain variables are more often locals than not. */
function readWrappedModule(body: readonly Node[], scope: Scope): void {
  readBlock(body.filter(isDefinition), { scope, isAmbient: false });
  for (const node of body) {
    if (node.type !== "ReturnStatement") readAssignments(scope, node);
    else if (node.argument?.type === "Identifier" || node.argument?.type === "ObjectExpression") {
      exportValue(scope, node.argument, node);
    }
  }
}

function readBlock(body: readonly Node[], context: Context): void {
  const { scope, parent, isAmbient } = context;
  const exportsAll = isAmbient && !body.some(listsExports);
  for (const node of body) {
    if (node.type === "ExportDefaultDeclaration") declare(node.declaration, "default", context);
    else if (node.type !== "ExportNamedDeclaration") {
      if (exportsAll || isAmbient || !parent) declare(node, exportsAll ? "named" : "internal", context);
    } else if (node.declaration) declare(node.declaration, "named", context);
    else if (!node.source && !parent) {
      for (const { local, exported, exportKind } of node.specifiers) {
        const isType = node.exportKind === "type" || exportKind === "type";
        scope.exports.push({ local: keyName(local), as: keyName(exported), isType });
      }
    }
  }
}

/** With one of these in it, an ambient block exports only what it says. */
const listsExports = (node: Node): boolean =>
  node.type === "TSExportAssignment" ||
  (node.type === "ExportNamedDeclaration" && !node.declaration) ||
  (node.type === "ExportDefaultDeclaration" && !nameOf(node.declaration));

const nameOf = (node: Node) => ("id" in node && node.id?.type === "Identifier" ? node.id : undefined);

function declare(node: Node, exported: ExportType, context: Context): void {
  if (node.type === "VariableDeclaration") declareVariables(node, exported, context);
  else if (node.type === "TSModuleDeclaration") declareNamespace(node, exported, context);
  else declareNamed(node, exported, context);
}

function declareNamed(node: Node, exported: ExportType, { scope, parent }: Context): void {
  const id = nameOf(node);
  if (!id) return;
  const binding = { name: id.name, at: id.start, end: node.end, exported, parent };
  const name = qualified(binding);
  const show = (part: Node | null | undefined) => printNode(scope.text, part);
  if (isCallable(node) || isClass(node)) declareValue(scope, binding, node);
  else if (node.type === "TSTypeAliasDeclaration") {
    const signature = `type ${name}${show(node.typeParameters)} = ${show(node.typeAnnotation)}`;
    declareTypeMembers(scope, scope.add({ ...binding, kind: "type", signature }), node.typeAnnotation);
  } else if (node.type === "TSInterfaceDeclaration") {
    const bases = node.extends.map(show).join(", ");
    const signature = joinWords(
      "interface",
      name + show(node.typeParameters),
      bases && `extends ${bases}`,
      show(node.body),
    );
    declareTypeMembers(scope, scope.add({ ...binding, kind: "interface", signature }), node.body);
  } else if (node.type === "TSEnumDeclaration") {
    const members = clipType(
      node.body.members
        .map((member) => keyName(member.id))
        .join(", ")
        .replace(UNREAD, "…"),
    );
    const signature = joinWords(node.const && "const", "enum", name, "{", members, "}");
    declareEnumMembers(scope, scope.add({ ...binding, kind: "enum", signature }), node.body.members);
  }
}

function declareNamespace(
  node: Extract<Node, { type: "TSModuleDeclaration" }>,
  exported: ExportType,
  context: Context,
) {
  const { scope } = context;
  const isAmbient = context.isAmbient || node.declare;
  // `declare global` and `declare module "name"` add to another scope, and are no qualifier.
  const isQualifier = node.kind !== "global" && node.id.type !== "Literal";
  const name = qualified({ name: printNode(scope.text, node.id), parent: context.parent });
  const parent = isQualifier
    ? scope.add({
        name,
        kind: "namespace",
        parent: context.parent,
        at: node.start,
        end: node.end,
        exported,
        signature: "",
      })
    : undefined;
  readBlock(node.body?.body ?? [], { scope, parent, isAmbient });
}

function declareVariables({ kind, declarations }: VariableDeclaration, exported: ExportType, context: Context): void {
  const { scope, parent } = context;
  for (const { id, init, end } of declarations) {
    const isImport = init && loadedBy(init);
    if (isImport && exported === "internal") continue;
    if (id.type === "Identifier") {
      const type = (id.typeAnnotation as Node | null | undefined) ?? undefined;
      declareValue(scope, { name: id.name, at: id.start, end, exported, parent, type }, init, kind);
    } else {
      for (const { name, start } of boundNames(id))
        declareValue(scope, { name, at: start, end, exported, parent }, null, kind);
    }
  }
}

export function boundNames(pattern: Node): { name: string; start: number }[] {
  const names = [];
  const pending: (Node | null)[] = [pattern];
  for (const node of pending) {
    if (node?.type === "Identifier") names.push(node);
    else if (node?.type === "AssignmentPattern") pending.push(node.left);
    else if (node?.type === "RestElement") pending.push(node.argument);
    else if (node?.type === "Property") pending.push(node.value);
    else if (node?.type === "ArrayPattern") for (const element of node.elements) pending.push(element);
    else if (node?.type === "ObjectPattern") for (const property of node.properties) pending.push(property);
  }
  return names;
}
