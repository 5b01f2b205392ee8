// Finds a component's props, and the members that Vue's options give it.
import {
  dottedName,
  isClass,
  keyName,
  printValueType,
  stringValue,
  UNREAD,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Class, Node, Program } from "oxc-parser";
import { camelCase } from "./names.ts";

export interface Member {
  name: string;
  /** Its whole declaration, which starts with its name. */
  node: Pick<Node, "start" | "end">;
  isProp: boolean;
  isMethod?: boolean;
  /** As in `?: string`. Never a default, which is a value. */
  annotation: string;
}

export interface Members {
  all: Member[];
  /** The variable that holds the props, as in `const props = defineProps()`. */
  holder?: string;
  /** The props that are taken into variables of their own names, as in `let { title } = $props()`. */
  unpacked: string[];
}

const PROPS_CALL = /^(?:defineProps|\$props)$/;

export function membersOf(program: Program, text: string, framework: string): Members {
  const statements = program.body.map((node) => (node.type === "ExportNamedDeclaration" && node.declaration) || node);
  const reader = new Reader(statements, text);
  const found: Members = { all: framework === "astro" ? reader.ofNamedType("Props") : [], unpacked: [] };
  for (const [at, node] of statements.entries()) {
    if (node.type === "ExportDefaultDeclaration") found.all.push(...reader.ofOptions(node.declaration));
    if (node.type === "ExpressionStatement") found.all.push(...reader.ofMacro(node.expression));
    if (node.type !== "VariableDeclaration") continue;
    const isExportedLet = framework === "svelte" && node.kind !== "const" && program.body[at] !== node;
    for (const { id, init } of node.declarations) {
      const annotation = "typeAnnotation" in id ? (id.typeAnnotation as Node | null) : undefined;
      if (isExportedLet && id.type === "Identifier")
        found.all.push(reader.prop(id.name, id, Boolean(init), annotation));
      if (!init) continue;
      const call = callOf(init);
      const isProps = dottedName(init) === "Astro.props" || PROPS_CALL.test((call && dottedName(call.callee)) ?? "");
      if (isProps && id.type === "Identifier") found.holder = id.name;
      if (isProps) found.unpacked.push(...reader.ofKeys(id).map(({ name }) => name));
      found.all.push(...reader.ofMacro(init));
      if (isProps) found.all.push(...reader.ofType(annotation), ...reader.ofKeys(id));
    }
  }
  found.all = found.all.filter(
    ({ name }, at) => name !== UNREAD && found.all.findIndex((other) => other.name === name) === at,
  );
  return found;
}

function callOf(given: Node) {
  const node = withoutCasts(given);
  if (node.type !== "CallExpression") return undefined;
  const [first] = node.arguments;
  return dottedName(node.callee) === "withDefaults" && first?.type === "CallExpression" ? first : node;
}

function propertiesOf(node: Node | null | undefined) {
  const inner = node && withoutCasts(node);
  const all: Node[] = inner?.type === "ObjectExpression" || inner?.type === "ObjectPattern" ? inner.properties : [];
  return all.flatMap((one) => (one.type === "Property" && !one.computed ? one : []));
}

const valueAt = (node: Node | undefined, key: string) =>
  propertiesOf(node).find((one) => keyName(one.key) === key)?.value;

class Reader {
  readonly #statements: Node[];
  readonly #text: string;
  readonly #seen = new Set<string>();

  constructor(statements: Node[], text: string) {
    this.#statements = statements;
    this.#text = text;
  }

  prop(name: string, node: Member["node"], isOptional: boolean, type?: Node | null): Member {
    return {
      name: camelCase(name),
      node,
      isProp: true,
      annotation: (isOptional ? "?" : "") + printValueType(this.#text, type),
    };
  }

  ofMacro(node: Node): Member[] {
    const call = callOf(node);
    const name = call && dottedName(call.callee);
    const type = call?.typeArguments?.params[0];
    if (call && name === "defineModel")
      return [this.prop(stringValue(call.arguments[0]) ?? "modelValue", call, true, type)];
    return call && name === "defineProps" ? [...this.ofType(type), ...this.#ofRuntime(call.arguments[0])] : [];
  }

  ofOptions(given: Node): Member[] {
    const whole = this.#valueOf(given);
    if (isClass(whole)) return this.#ofClass(whole);
    const options = callOf(whole)?.arguments[0] ?? whole;
    const others = ["computed", "methods"].flatMap((group) =>
      propertiesOf(valueAt(options, group)).map((node): Member => {
        const isMethod = group === "methods";
        return { name: keyName(node.key), node, isProp: false, isMethod, annotation: isMethod ? "(…)" : "" };
      }),
    );
    return [...this.#ofRuntime(valueAt(options, "props")), ...others];
  }

  /** A class component, whose props have decorators. */
  #ofClass({ body }: Class): Member[] {
    return body.body.flatMap((one): Member[] => {
      if (one.type !== "PropertyDefinition" && one.type !== "MethodDefinition") return [];
      const name = keyName(one.key);
      const node = { start: one.key.start, end: one.end };
      const isProp = one.decorators.some(({ expression }) =>
        /^(?:Prop|Model|VModel)/.test(dottedName(callOf(expression)?.callee ?? expression) ?? ""),
      );
      if (isProp && one.type === "PropertyDefinition")
        return [this.prop(name, node, !!one.optional, one.typeAnnotation)];
      const isMethod = one.type === "MethodDefinition" && one.kind === "method";
      return [{ name, node, isProp: false, isMethod, annotation: isMethod ? "(…)" : "" }];
    });
  }

  /** What a variable of the script was given, or else the expression itself. */
  #valueOf(given: Node): Node {
    const node = withoutCasts(given);
    if (node.type !== "Identifier") return node;
    const variables = this.#statements.flatMap((one) => (one.type === "VariableDeclaration" ? one.declarations : []));
    return withoutCasts(variables.find(({ id }) => dottedName(id) === node.name)?.init ?? node);
  }

  ofKeys(pattern: Node): Member[] {
    return propertiesOf(pattern).map((one) => this.prop(keyName(one.key), one, one.value.type === "AssignmentPattern"));
  }

  ofNamedType(name: string): Member[] {
    if (this.#seen.has(name)) return [];
    this.#seen.add(name);
    return this.#statements.flatMap((node) => {
      if (node.type === "TSInterfaceDeclaration" && node.id.name === name) {
        const bases = node.extends.flatMap(({ expression }) => this.ofNamedType(dottedName(expression) ?? ""));
        return [...this.ofType(node.body), ...bases];
      }
      return node.type === "TSTypeAliasDeclaration" && node.id.name === name ? this.ofType(node.typeAnnotation) : [];
    });
  }

  ofType(type: Node | null | undefined): Member[] {
    if (type?.type === "TSTypeAnnotation") return this.ofType(type.typeAnnotation);
    if (type?.type === "TSTypeReference") return this.ofNamedType(dottedName(type.typeName) ?? "");
    if (type?.type === "TSIntersectionType") return type.types.flatMap((part) => this.ofType(part));
    const members = type?.type === "TSTypeLiteral" ? type.members : type?.type === "TSInterfaceBody" ? type.body : [];
    return members.flatMap((one) =>
      one.type === "TSPropertySignature" ? this.prop(keyName(one.key), one, one.optional, one.typeAnnotation) : [],
    );
  }

  /** `["title"]`, `{ title: String }` or `{ title: { type: String, required: true } }`. */
  #ofRuntime(given: Node | undefined): Member[] {
    const node = given && this.#valueOf(given);
    if (node?.type === "ArrayExpression") {
      return node.elements.flatMap((one) =>
        one && stringValue(one) ? this.prop(stringValue(one) ?? "", one, true) : [],
      );
    }
    return propertiesOf(node).map((one) => {
      const type = withoutCasts(valueAt(one.value, "type") ?? one.value);
      const required = valueAt(one.value, "required");
      const isRequired = required?.type === "Literal" && required.value === true;
      return this.prop(keyName(one.key), one, !isRequired, type.type === "Identifier" ? type : undefined);
    });
  }
}
