// What is declared or exported by an expression: CommonJS, prototypes, and `export default`.

import { dottedName, isCallable, isClass, isTitleCase, keyName, withoutCasts } from "orchestration-kit/kits";
import type { Node, ObjectExpression, Span } from "oxc-parser";
import type { Scope } from "./declarations.ts";
import { loadedBy } from "./imports.ts";
import { declareMember, declareMethods, declareValue } from "./values.ts";

const isExports = (name: string | undefined): boolean => name === "exports" || name === "module.exports";

/** Reads one top-level statement, and the branches of an `if` or a `try`. */
export function readAssignments(scope: Scope, statement: Node): void {
  const pending: (Node | null | undefined)[] = [statement];
  for (const node of pending) {
    if (node?.type === "ExpressionStatement") pending.push(node.expression);
    else if (node?.type === "IfStatement") pending.push(node.consequent, node.alternate);
    else if (node?.type === "TryStatement") pending.push(node.block, node.handler?.body);
    else if (node?.type === "BlockStatement") for (const inner of node.body) pending.push(inner);
    else if (node?.type === "SequenceExpression") for (const inner of node.expressions) pending.push(inner);
    else if (node?.type === "AssignmentExpression") readChain(scope, node);
    else if (node?.type === "VariableDeclaration" && node === statement) {
      for (const { id, init } of node.declarations) if (init && id.type === "Identifier") readChain(scope, init, id);
    } else if (node?.type === "CallExpression" && dottedName(node.callee) === "Object.assign") {
      const [target, ...sources] = node.arguments;
      for (const source of sources) {
        if (target && source.type === "ObjectExpression") assign(scope, target, source, source, true);
      }
    }
  }
}

/** `a = b = value`. In `const a = exports.a = value`, what is exported is the variable. */
function readChain(scope: Scope, chain: Node, variable?: Node): void {
  const targets = [];
  let value = chain;
  for (; value.type === "AssignmentExpression" && value.operator === "="; value = value.right) targets.push(value.left);
  // Compilers announce their exports with `exports.a = void 0`.
  if (value.type === "UnaryExpression" && value.operator === "void") return;
  const hasOwnExports = targets.some((target) => dottedName(target) === "module.exports");
  for (const target of targets) {
    if (dottedName(target) !== "exports" || !hasOwnExports) assign(scope, target, variable ?? value, chain);
  }
}

function assign(scope: Scope, target: Node, given: Node, span: Span, isMerge = false): void {
  const path = dottedName(target);
  const value = withoutCasts(given);
  if (path === "module.exports" || (path === "exports" && isMerge)) {
    exportValue(scope, given, { start: target.start, end: span.end });
    return;
  }
  if (!path || target.type !== "MemberExpression") return;
  const name = keyName(target.property);
  const owner = path.slice(0, path.lastIndexOf("."));
  const place = { start: target.property.start, end: span.end };
  const [parent] = scope.named(owner.replace(/\.prototype$/, ""));
  if (isExports(owner)) exportAs(scope, name, given, place);
  else if (parent && name === "prototype" && value.type === "ObjectExpression") declareMethods(scope, parent, value);
  else if (parent && isCallable(value)) {
    const modifiers = parent.kind === "class" && owner === parent.name ? "static" : undefined;
    declareMember(scope, parent, { name, at: place.start, end: place.end, modifiers, callable: value });
  }
}

/** Makes a value all that the module exports. */
export function exportValue(scope: Scope, given: Node, span: Span): void {
  const value = withoutCasts(given);
  const isFrozen = value.type === "CallExpression" && dottedName(value.callee) === "Object.freeze";
  const object = isFrozen ? value.arguments[0] : value;
  if (object?.type === "ObjectExpression") exportProperties(scope, object);
  else exportWhole(scope, given, span);
}

/** `module.exports = value`. Importers take a plain object apart, so its properties are the exports. */
function exportWhole(scope: Scope, given: Node, span: Span): void {
  const [local] = scope.named(dottedName(given));
  if (local?.exported === "default") return;
  if (local) local.exported = "default";
  const object = local?.value;
  for (const property of object?.type === "ObjectExpression" ? object.properties : []) {
    if (property.type === "Property" && property.shorthand)
      exportAs(scope, keyName(property.key), property.value, span);
  }
  exportDefault(scope, given, span);
}

function exportProperties(scope: Scope, { properties }: ObjectExpression): void {
  for (const property of properties) {
    if (property.type === "SpreadElement" || property.computed) continue;
    const { key, end, kind, value } = property;
    if (kind === "init") exportAs(scope, keyName(key), value, { start: key.start, end });
    else if (kind === "get") declareValue(scope, { name: keyName(key), at: key.start, end, exported: "named" }, null);
  }
}

function exportAs(scope: Scope, name: string, given: Node, span: Span): void {
  const value = withoutCasts(given);
  if (name === "default") exportDefault(scope, given, span);
  else if (value.type === "Identifier" && value.name !== "undefined") {
    scope.exports.push({ local: value.name, as: name });
    // Importers know it by the new name, so that is the one that they will search for.
    const [local] = value.name === name ? [] : scope.named(value.name);
    const signature = `${name} = ${value.name}`;
    if (local) scope.add({ name, kind: local.kind, at: span.start, end: span.end, exported: "named", signature });
  } else if (name !== "__esModule" && !loadedBy(value)) {
    declareValue(scope, { name, at: span.start, end: span.end, exported: "named" }, given);
  }
}

/** Names the default export after the function or class in it, through wrappers such as `memo(…)`. */
export function exportDefault(scope: Scope, given: Node, { start, end }: Span): void {
  const value = withoutCasts(given);
  if (loadedBy(value)) return;
  let inner = value;
  while (inner.type === "CallExpression" && inner.arguments[0]) inner = withoutCasts(inner.arguments[0]);
  const [local] = inner.type === "Identifier" ? scope.named(inner.name) : [];
  // `withTheme(Button)` is still Button, where `createStore(reducer)` and `load(CONFIG)` are something new.
  const isWrapped = local?.exported === "internal" && isTitleCase(local.name) && inner !== value;
  if (isWrapped) local.exportedIn = value;
  if (inner.type === "Identifier" && (inner === value || isWrapped)) {
    scope.exports.push({ local: inner.name, as: "default" });
    return;
  }
  const id = isCallable(inner) || isClass(inner) ? inner.id : null;
  const binding = { name: id?.name ?? "default", at: id?.start ?? start, end, exported: "default" as const };
  const declared = declareValue(scope, binding, id ? inner : given);
  if (id && inner !== value) declared.exportedIn = value;
}
