// The members of exported object literals, and of stores.
import {
  type Callable,
  type Declaration,
  dottedName,
  isCallable,
  keyName,
  UNREAD,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Node, ObjectExpression } from "oxc-parser";
import type { Scope } from "./declarations.ts";
import { declareMember } from "./values.ts";
import { calledOnTheSpot } from "./wrappers.ts";

/** Calls whose result has the members of an object that they are given: zustand, Pinia, Redux, Vuex, MobX and Vue. */
const STORE_MAKERS =
  /(?:^|\.)(?:create|createWithEqualityFn|(?:create|define)\w*Store|createSlice|observable|makeAutoObservable|reactive|proxy|freeze)$/;
const ROUTER_MAKERS = /(?:^|\.)(?:router|create(?:TRPC)?Router)$/;
/** In a store, these only sort its members. */
const GROUPS = new Set(["state", "getters", "actions", "mutations", "reducers", "selectors", "methods", "computed"]);
const MAX_DEPTH = 3;

/** An object, and the statements before it where a function returns it. */
interface Shape {
  object: ObjectExpression;
  locals: readonly Node[];
}

export function declareObjectMembers(scope: Scope): void {
  for (const owner of scope.topLevel()) {
    const { value, exported } = owner;
    if (value?.type === "ObjectExpression") {
      // `export default { … }` is mostly settings, whose keys are some tool's names and not the repo's.
      const hasData = owner.name !== "default";
      if (exported !== "internal") declareProperties(scope, owner, { object: value, locals: [] }, hasData);
    } else if (value?.type === "CallExpression") {
      const wrapper = calledOnTheSpot(value);
      const maker = value.callee.type === "CallExpression" ? value.callee.callee : value.callee;
      const isStore = exported !== "internal" && STORE_MAKERS.test(dottedName(maker) ?? "");
      const isRouter = ROUTER_MAKERS.test(dottedName(maker) ?? "");
      const shape = wrapper || isStore || isRouter ? shapeOf(wrapper ?? value) : undefined;
      if (shape) declareProperties(scope, owner, shape, !isRouter);
    }
  }
}

/** Looks through functions that return the object, and through middleware such as `persist(…)`. */
function shapeOf(given: Node): Shape | undefined {
  const node = withoutCasts(given);
  if (node.type === "ObjectExpression") return { object: node, locals: [] };
  if (node.type === "CallExpression") return node.arguments.map(shapeOf).find(Boolean);
  if (!isCallable(node) || !node.body) return undefined;
  if (node.body.type !== "BlockStatement") return shapeOf(node.body);
  const locals = node.body.body;
  const returned = locals.find((statement) => statement.type === "ReturnStatement")?.argument;
  const object = returned && withoutCasts(returned);
  return object?.type === "ObjectExpression" ? { object, locals } : undefined;
}

function declareProperties(scope: Scope, parent: Declaration, shape: Shape, hasData: boolean, depth = 1): void {
  const locals = new Map(shape.locals.flatMap(bindingsOf).map((local) => [local.name, local]));
  for (const property of shape.object.properties) {
    // A key in quotes is as often data as a name, and data must stay out of the maps.
    if (property.type !== "Property" || property.computed || property.key.type !== "Identifier") continue;
    const { name, start } = property.key;
    if (name === UNREAD) continue;
    const value = withoutCasts(property.value);
    const isGroup = GROUPS.has(name) && depth === 1 && parent.value?.type === "CallExpression";
    const group = isGroup ? shapeOf(value) : undefined;
    const place = { name, at: start, end: property.end };
    const resolver = resolverOf(value);
    if (group) declareProperties(scope, parent, group, hasData, depth + 1);
    else if (resolver) declareMember(scope, parent, { ...place, ...(isCallable(resolver) && { callable: resolver }) });
    else if (isCallable(value)) {
      const accessor = property.kind === "init" ? undefined : property.kind;
      declareMember(scope, parent, { ...place, accessor, callable: value });
    } else if (value.type === "Identifier" && value.name === name) {
      // Any other name is declared elsewhere, and a second symbol would only make it ambiguous.
      const local = locals.get(name);
      if (local) declareMember(scope, parent, { ...local, folded: !local.callable || undefined });
    } else if (value.type === "ObjectExpression" && depth < MAX_DEPTH && holdsFunctions(value)) {
      declareProperties(scope, declareMember(scope, parent, place), { object: value, locals: [] }, false, depth + 1);
    } else if (hasData) declareMember(scope, parent, { ...place, folded: true });
  }
}

/** What a tRPC procedure runs, as in `procedure.input(…).query(resolver)`. */
function resolverOf(node: Node): Node | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  return /^(?:query|mutation|subscription)$/.test(keyName(node.callee.property)) ? node.arguments[0] : undefined;
}

const holdsFunctions = ({ properties }: ObjectExpression): boolean =>
  properties.some((property) => property.type === "Property" && isCallable(property.value));

function bindingsOf(statement: Node): { name: string; at: number; end: number; callable?: Callable }[] {
  if (statement.type === "FunctionDeclaration" && statement.id) {
    return [{ name: statement.id.name, at: statement.id.start, end: statement.end, callable: statement }];
  }
  if (statement.type !== "VariableDeclaration") return [];
  return statement.declarations.flatMap(({ id, init, end }) =>
    id.type === "Identifier" ? { name: id.name, at: id.start, end, callable: isCallable(init) ? init : undefined } : [],
  );
}
