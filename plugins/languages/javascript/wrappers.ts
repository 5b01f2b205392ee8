// Finds the code of a module that is wrapped in a function: AMD, UMD, and a function that is called on the spot.
import { dottedName, isCallable, isClass, keyName, stringValue, withoutCasts } from "orchestration-kit/kits";
import type { CallExpression, Node } from "oxc-parser";

/** These take a module's code as a function. */
const AMD_LOADERS = /^(?:define|require|requirejs|sap\.ui\.define)$/;
const LOADERS = new RegExp(`${AMD_LOADERS.source}|^(?:jQuery|\\$)$`);

/** The statements of each wrapper among `statements`, and of the wrappers in those. */
export function wrappedBodies(statements: readonly Node[]): Node[][] {
  return statements.flatMap(wrappersIn).flatMap((wrapper) => {
    // An async one is a script's main function, and what it declares are its locals.
    if (!isCallable(wrapper) || wrapper.async || wrapper.body?.type !== "BlockStatement") return [];
    return [wrapper.body.body, ...wrappedBodies(wrapper.body.body)];
  });
}

function wrappersIn(statement: Node): Node[] {
  if (statement.type !== "ExpressionStatement") return [];
  const { expression } = statement;
  const call = expression.type === "UnaryExpression" ? expression.argument : expression;
  if (call.type !== "CallExpression") return [];
  const called = calledOnTheSpot(call);
  // UMD passes the module to a function that only picks a loader.
  if (called) return [call.arguments.findLast(isCallable) ?? called];
  return LOADERS.test(dottedName(call.callee) ?? "") ? call.arguments : [];
}

/** The modules that an AMD call lists, without those that the loader itself supplies or reads through a plugin. */
export function dependenciesOf(node: Node): string[] {
  if (node.type !== "CallExpression" || !AMD_LOADERS.test(dottedName(node.callee) ?? "")) return [];
  const list = node.arguments.slice(0, 2).find((argument) => argument.type === "ArrayExpression");
  const names = list?.elements.flatMap((element) => stringValue(element) ?? []) ?? [];
  return names.filter((name) => !/^(?:require|exports|module|)$|!/.test(name));
}

/** The function in `(function () {})()` or `(function () {}).call(this)`. */
export function calledOnTheSpot({ callee }: CallExpression): Node | undefined {
  const isIndirect = callee.type === "MemberExpression" && /^(?:call|apply)$/.test(keyName(callee.property));
  const called = withoutCasts(isIndirect ? callee.object : callee);
  return isCallable(called) ? called : undefined;
}

/** Whether a statement declares a function, a class or a constant in capitals. */
export function isDefinition(statement: Node): boolean {
  if (statement.type !== "VariableDeclaration") return isCallable(statement) || isClass(statement);
  return statement.declarations.some(
    ({ id, init }) => isCallable(init) || isClass(init) || /^[A-Z][A-Z\d_]+$/.test(dottedName(id) ?? ""),
  );
}
