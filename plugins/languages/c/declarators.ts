// Reads a declarator, in which the name stands inside its pointers, brackets and parameters.
import type { TreeNode } from "orchestration-kit/kits";

export interface Declarator {
  name: TreeNode;
  /** The `Cart` of `shop::Cart::add`. */
  scope?: TreeNode;
  /** Set for a function, but not for a pointer to one. */
  parameters?: TreeNode;
  value?: TreeNode;
}

const NAME = /identifier$|^(?:operator_name|destructor_name|primitive_type)$/;

export function readDeclarator(outermost: TreeNode): Declarator | undefined {
  const found: Partial<Declarator> = { value: outermost.one("value") };
  for (let node: TreeNode | undefined = outermost; node; node = node.one("declarator|name|-1")) {
    // After a macro that it does not know, the parser makes up an empty `::`.
    if (node.type === "qualified_identifier")
      found.scope = node.one(":::")?.text ? node.one("scope/name|scope") : undefined;
    else if (NAME.test(node.type)) return node.text ? { ...found, name: node } : undefined;
    else if (node.type === "function_declarator") found.parameters = node.one("parameters");
    else if (node.type === "pointer_declarator") found.parameters = undefined;
    else if (!/^(?!abstract|structured).*_declarator$|^template_/.test(node.type)) return undefined;
  }
  return undefined;
}

export const declaratorsOf = (node: TreeNode): Declarator[] =>
  node.all("declarator").flatMap((declarator) => readDeclarator(declarator) ?? []);

export const isStatic = (node: TreeNode): boolean =>
  node.all(":storage_class_specifier").some(({ text }) => text === "static");

/** `TEST(Cart, Adds) { … }` reads as a function with no type, and declares no name of its own. */
export const isMacroCall = (node: TreeNode, { name, scope }: Declarator, owner: string | undefined): boolean =>
  !node.one("type") && !scope && name.type === "identifier" && name.text !== owner;
