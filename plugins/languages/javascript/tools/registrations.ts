// The components that `app.component("name", Component)` makes known to all of a Vue app's templates.
import { keyName, type NodePlace, offsetsOf, stringValue, walkTree } from "orchestration-kit/kits";
import type { Node, Program } from "oxc-parser";
import { pascalCase } from "../components/names.ts";

export type Registration = [tag: string, specifier: string];

export function readRegistrations(program: Program, text: string): Registration[] {
  if (!text.includes(".component(")) return [];
  const found: [start: number, Registration][] = [];
  const visit = ({ node }: NodePlace) => {
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return;
    const [name, component] = node.arguments;
    const tag = keyName(node.callee.property) === "component" && stringValue(name);
    const specifier = tag && component && sourceOf(component, program);
    if (specifier) found.push([component.start, [pascalCase(tag), specifier]]);
  };
  walkTree(program, visit, offsetsOf(text, /\.component\(/g));
  return found.sort(([a], [b]) => a - b).map(([, registration]) => registration);
}

/** The module whose default export this is: an imported name, a `require`, or a loader with an `import()` in it. */
function sourceOf(component: Node, program: Program): string | undefined {
  if (component.type === "Identifier") {
    const declarations = program.body.filter((node) => node.type === "ImportDeclaration");
    return declarations.find(({ specifiers }) =>
      specifiers.some(({ type, local }) => type === "ImportDefaultSpecifier" && local.name === component.name),
    )?.source.value;
  }
  // An object of options is a component itself, whatever it loads.
  if (component.type === "ObjectExpression") return undefined;
  let specifier: string | undefined;
  walkTree(component, ({ node }) => {
    if (node.type === "ImportExpression") specifier ??= stringValue(node.source);
    if (node.type === "CallExpression" && keyName(node.callee) === "require")
      specifier ??= stringValue(node.arguments[0]);
  });
  return specifier;
}
