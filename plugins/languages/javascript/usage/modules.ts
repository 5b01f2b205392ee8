// Reads `import` and `export`.
import type { Term } from "orchestration-kit";
import { isCallable, isClass, keyName, memberOf, withoutCasts } from "orchestration-kit/kits";
import type {
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  Node,
  TSImportEqualsDeclaration,
} from "oxc-parser";
import { boundNames } from "../statements.ts";
import type { Reading, ScriptContext } from "./reading.ts";
import { readType } from "./types.ts";

export function readImport(
  reading: Reading,
  { source, specifiers }: ImportDeclaration,
  { scope }: ScriptContext,
): void {
  const module: Term = { is: "module", specifier: source.value };
  for (const specifier of specifiers) {
    const { name: as } = specifier.local;
    const line = reading.lineOf(specifier);
    const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported) : "default";
    const term: Term = specifier.type === "ImportNamespaceSpecifier" ? module : memberOf(module, name);
    if (term !== module) reading.use({ name, line, kind: "import", term, as });
    scope.add({ name: as, line, value: term, isAlias: true });
  }
}

export function readImportEquals(
  reading: Reading,
  { id, moduleReference: source }: TSImportEqualsDeclaration,
  place: ScriptContext,
): void {
  const isModule = source.type === "TSExternalModuleReference";
  const value: Term = isModule
    ? { is: "module", specifier: source.expression.value }
    : readType(reading, source, place);
  place.scope.add({ name: id.name, line: reading.lineOf(id), value, isAlias: true });
}

export function readExportAll(reading: Reading, node: ExportAllDeclaration): void {
  const value: Term = { is: "module", specifier: node.source.value };
  if (node.exported)
    reading.exports.push({ name: keyName(node.exported), line: reading.lineOf(node), value, isAlias: true });
  else reading.passesOn.push(value);
}

export function readExport(reading: Reading, node: ExportNamedDeclaration, place: ScriptContext): void {
  const isTop = place.scope === reading.top;
  const give = (name: string, line: number, value: Term) =>
    isTop && reading.exports.push({ name, line, value, isAlias: true });
  reading.statement(node.declaration, place);
  for (const id of namesDeclaredBy(node.declaration))
    give(id.name, reading.lineOf(id), reading.name(place.scope, id.name));
  for (const { local, exported } of node.specifiers) {
    const name = keyName(local);
    const as = keyName(exported);
    const line = reading.lineOf(local);
    if (!node.source) {
      give(as, line, reading.name(place.scope, name, { line, kind: "import", as }));
      continue;
    }
    const term = memberOf({ is: "module", specifier: node.source.value }, name);
    reading.use({ name, line, kind: "import", term, as });
    give(as, line, term);
  }
}

export function readExportDefault(reading: Reading, node: ExportDefaultDeclaration, place: ScriptContext): void {
  const given = withoutCasts(node.declaration);
  const line = reading.lineOf(node);
  const give = (value: Term, isAlias: boolean) => void reading.exports.push({ name: "default", line, value, isAlias });
  const [declared] = given.type.endsWith("Expression") ? [] : namesDeclaredBy(given);
  if (declared) {
    reading.statement(given, place);
    give(reading.name(place.scope, declared.name), true);
    return;
  }
  if (given.type === "Identifier") {
    give(reading.name(place.scope, given.name, { line, kind: "import", as: "default" }), true);
    return;
  }
  const asExpression = isClass(given)
    ? { ...given, type: "ClassExpression" }
    : isCallable(given) && given.type !== "ArrowFunctionExpression"
      ? { ...given, type: "FunctionExpression" }
      : node.declaration;
  const value = reading.expression(asExpression as Node, place);
  // `memo(Row)` and `withTheme(Row)` are still Row to whoever imports them.
  let wrapped: Node = given;
  while (wrapped.type === "CallExpression" && wrapped.arguments[0]) wrapped = withoutCasts(wrapped.arguments[0]);
  const isWrapped = wrapped.type === "Identifier" && /^\p{Lu}\p{Ll}/u.test(wrapped.name);
  const id = (isCallable(wrapped) || isClass(wrapped)) && wrapped.id;
  if (id) place.scope.add({ name: id.name, line: reading.lineOf(id), value });
  if (id || isWrapped) give(reading.name(place.scope, id ? id.name : keyName(wrapped)), true);
  else give(value, false);
}

function namesDeclaredBy(node: Node | null | undefined): { name: string; start: number }[] {
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => boundNames(id));
  return node && "id" in node && node.id?.type === "Identifier" ? [node.id] : [];
}
