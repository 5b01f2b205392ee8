import type { CodeSymbol, Import } from "orchestration-kit";
import {
  type Declaration,
  dottedName,
  isCallable,
  isClass,
  type JavaScriptAst,
  joinWords,
  keyName,
  printAnnotation,
  printNode,
  printParameter,
  printValueType,
} from "orchestration-kit/kits";
import type { Node, Program } from "oxc-parser";
import { asComponent, type Component, isClassComponent, type Surroundings } from "./components.ts";
import { hookOffsets, hooksOf, isHookName } from "./hooks.ts";

const REACT = /^(?!\.).*\bp?react\b|^(?:next|zustand|jotai|swr)(?:\/|$)/;
const EXPORT = { default: "export default", named: "export", internal: "" };

/** Changes the symbols in place. */
export function refine(path: string, { program, text, declarations }: JavaScriptAst, imports: readonly Import[]): void {
  let offsets: number[] | undefined;
  const hooksIn = (node: Node) => {
    offsets ??= hookOffsets(text);
    return hooksOf(node, offsets);
  };
  const components = new Set<string>();
  const file: Surroundings = {
    reactName: reactNamer(program),
    callsHooks: (node) => hooksIn(node).length > 0,
    isComponent: (name) => components.has(name),
    isReact: path.endsWith("x") || imports.some(({ specifier }) => REACT.test(specifier)) || /\/>|<\//.test(text),
  };

  for (const [symbol, declared] of declarations) {
    const { value, parent } = declared;
    if (parent && parent.kind !== "namespace" && (parent.kind === "class" || !isCallable(value))) continue;
    let body: Node | undefined;
    if (isClass(value)) {
      if (isClassComponent(value, file)) {
        symbol.kind = "component";
        symbol.signature = symbol.signature.replace(/\bclass\b(?!["'])/, "component class");
      }
    } else if (isHookName(symbol.name) && value && isHook(value, file)) {
      symbol.kind = "hook";
      symbol.signature = symbol.signature.replace(/\b(?:function|const)\b/, "hook");
      body = value;
    } else {
      const component = asComponent(declared, file);
      if (component) describe(symbol, declared, component, text);
      body = component?.render;
    }
    if (symbol.kind === "component") components.add(symbol.name);
    const hooks = body ? hooksIn(body) : [];
    if (hooks.length > 0) symbol.detail = [symbol.detail, `hooks: ${hooks.join(", ")}`].filter(Boolean).join("; ");
  }
}

/** The name alone is not enough: a server's `useDatabase` is no hook. */
function isHook(value: Node, file: Surroundings): boolean {
  if (value.type === "CallExpression")
    return file.isReact || file.callsHooks(value) || /Hook|Store/.test(dottedName(value.callee) ?? "");
  return isCallable(value) && (file.isReact || file.callsHooks(value));
}

/** `export component Login({ title }: LoginProps) memo` */
function describe(symbol: CodeSymbol, declared: Declaration, component: Component, text: string): void {
  const { render, wrappers, inner, props } = component;
  const parameters = render?.params.map((node) => printParameter(text, node)) ?? [];
  const first = render?.params[0];
  const pattern = first?.type === "AssignmentPattern" ? first.left : first;
  const isTyped = pattern && "typeAnnotation" in pattern && pattern.typeAnnotation;
  if (props && !isTyped) parameters[0] = (first ? printNode(text, pattern) : "props") + printAnnotation(text, props);

  const name = symbol.name === "default" ? "" : joinWords(symbol.parent, symbol.name).replace(" ", ".");
  const call = `${printNode(text, render?.typeParameters)}(${parameters.join(", ")})`;
  const shape = render || props ? call : printValueType(text, declared.type);
  const around = wrappers.join(" ") + (inner ? `(${inner})` : "");
  symbol.kind = "component";
  symbol.signature = joinWords(
    !symbol.parent && EXPORT[symbol.export],
    render?.async && "async",
    "component",
    name + shape,
    around,
  );
}

/** Undoes `import { memo as remember }` and `import * as R`. */
function reactNamer({ body }: Program): (node: Node) => string {
  const renamed = new Map([["React", ""]]);
  for (const node of body) {
    if (node.type !== "ImportDeclaration" || !/^p?react(?:-dom|\/compat)?$/.test(node.source.value)) continue;
    for (const one of node.specifiers)
      renamed.set(one.local.name, one.type === "ImportSpecifier" ? keyName(one.imported) : "");
  }
  return (node) => {
    const [head = "", ...rest] = (dottedName(node) ?? "").split(".");
    return [renamed.get(head) ?? head, ...rest].filter(Boolean).join(".");
  };
}
