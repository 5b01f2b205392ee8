// What makes a declaration a component.

import {
  type Callable,
  type Declaration,
  dottedName,
  isCallable,
  isClass,
  isTitleCase,
  UNREAD,
  walkTree,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Class, Node } from "oxc-parser";

const COMPONENT_TYPES =
  /^(?:FC|VFC|FunctionComponent|VoidFunctionComponent|ComponentType|NextPage|\w*ExoticComponent)$/;
const ELEMENT_TYPES = /^(?:ReactNode|ReactElement|ReactPortal|JSX\.Element)$/;
const MAKES_ELEMENT = /^(?:createElement|cloneElement|createPortal|(?:ReactDOM\.)createPortal)$/;
const OWN_WRAPPERS = /^(?:memo|forwardRef|lazy)$/;
/** Higher-order components that are known by their names. */
const WRAPPERS = /^(?:with[A-Z]\w*|observer|connect|dynamic|styled(?:\..*)?)$/;

export interface Component {
  /** Absent where the declaration only wraps another, as in `memo(Row)`. */
  render?: Callable;
  /** Outermost first. */
  wrappers: string[];
  /** The name that is wrapped. */
  inner?: string;
  /** The type of the props, where it is given elsewhere than on the parameter. */
  props?: Node;
}

export interface Surroundings {
  /** React's own name for something that the file may have renamed or qualified. */
  reactName(node: Node): string;
  callsHooks(node: Node): boolean;
  isComponent(name: string): boolean;
  /** The file imports React, or has JSX or its extension. */
  isReact: boolean;
}

export function isClassComponent(node: Class, file: Surroundings): boolean {
  if (!node.superClass) return false;
  const render = node.body.body.find((member) => "key" in member && dottedName(member.key) === "render");
  if (render && makesElements(render, file)) return true;
  return /^(?:Pure)?Component$/.test(file.reactName(node.superClass)) && file.isReact;
}

export function asComponent({ name, value, type, exportedIn }: Declaration, file: Surroundings): Component | undefined {
  if (name !== "default" && !/^\p{Lu}/u.test(name)) return undefined;
  const declared = type?.type === "TSTypeAnnotation" ? type.typeAnnotation : type;
  const isTyped = declared?.type === "TSTypeReference" && COMPONENT_TYPES.test(typeName(declared.typeName));
  const { core, wrappers, props } = peel(value, file);
  const outer = peel(exportedIn, file);
  const component = {
    wrappers: [...outer.wrappers, ...wrappers],
    props: (isTyped ? declared.typeArguments?.params[0] : undefined) ?? props ?? outer.props,
  };
  const isSure = isTyped || component.wrappers.some((wrapper) => OWN_WRAPPERS.test(wrapper) && file.isReact);
  const isWrapped = wrappers.some((wrapper) => WRAPPERS.test(wrapper));
  if (wrappers.includes("lazy") || wrappers.includes("dynamic")) return file.isReact ? component : undefined;
  if (wrappers.some((wrapper) => wrapper.startsWith("styled"))) return component;
  if (isCallable(core)) {
    // `const ROWS = items.map(() => <tr />)` holds elements, and is no component.
    const isData =
      wrappers.length > 0 &&
      !isSure &&
      !isWrapped &&
      (!(isTitleCase(name) || name === "default") || wrappers.some((one) => one.includes(".")));
    const returns = core.returnType?.typeAnnotation;
    const isElement = (returns?.type === "TSUnionType" ? returns.types : [returns]).some(
      (one) => one?.type === "TSTypeReference" && ELEMENT_TYPES.test(typeName(one.typeName)),
    );
    const renders =
      isSure ||
      isElement ||
      makesElements(core, file) ||
      file.callsHooks(core) ||
      (file.isReact && rendersNothing(core));
    return renders && !isData ? { ...component, render: core } : undefined;
  }
  const inner = core && dottedName(core);
  const wrapsComponent =
    inner &&
    ((isWrapped && file.isReact && /^\p{Lu}/u.test(inner)) ||
      (file.isComponent(inner) && !wrappers.some((one) => /^create/.test(one))));
  return isSure || wrapsComponent ? { ...component, inner: wrappers.length > 0 ? inner : undefined } : undefined;
}

/** Takes off the calls around a component: `memo(forwardRef(…))`, `connect(…)(…)`, ``styled.div`…` ``. */
function peel(value: Node | undefined, file: Surroundings) {
  const wrappers: string[] = [];
  let props: Node | undefined;
  let core = value && withoutCasts(value);
  while (core?.type === "CallExpression" || core?.type === "TaggedTemplateExpression") {
    let callee = withoutCasts(core.type === "CallExpression" ? core.callee : core.tag);
    while (callee.type === "CallExpression") callee = withoutCasts(callee.callee);
    const name = file.reactName(callee) || "….…";
    if (name !== "Object.assign") wrappers.push(name);
    if (name === "memo" || name === "forwardRef") props ??= core.typeArguments?.params[name === "memo" ? 0 : 1];
    // Some wrappers take a display name first.
    const given: Node[] = core.type === "CallExpression" ? core.arguments : [];
    const argument = given[0]?.type === "Literal" ? given[1] : given[0];
    core = argument && withoutCasts(argument);
  }
  return { core, wrappers, props };
}

function typeName(node: Node): string {
  if (node.type !== "TSQualifiedName") return dottedName(node) ?? "";
  const qualifier = node.left.type === "TSQualifiedName" ? node.left.right.name : dottedName(node.left);
  return qualifier === "JSX" ? `JSX.${node.right.name}` : node.right.name;
}

function makesElements(root: Node, file: Surroundings): boolean {
  let isFound = false;
  walkTree(root, ({ node }) => {
    isFound ||=
      node.type === "JSXElement" ||
      node.type === "JSXFragment" ||
      (file.isReact && node.type === "CallExpression" && MAKES_ELEMENT.test(file.reactName(node.callee)));
    return !isFound && (node === root || !isClass(node));
  });
  return isFound;
}

/** It ends by returning `null` or its children, or a syntax error hides what it does. */
function rendersNothing({ body }: Callable): boolean {
  const last = body?.type === "BlockStatement" ? body.body.at(-1) : body;
  if (last && dottedName(last.type === "ExpressionStatement" ? last.expression : last) === UNREAD) return true;
  const result = last?.type === "ReturnStatement" ? last.argument : last;
  return (
    !!result &&
    ((result.type === "Literal" && result.raw === "null") || /(?:^|\.)children$/.test(dottedName(result) ?? ""))
  );
}
