// Works out what `__all__` holds, without running anything.
import type { SyntaxNode } from "orchestration-kit/kits";

const CONTAINERS = new Set(["list", "tuple", "set", "expression_list", "parenthesized_expression", "list_splat"]);
const WRAPPERS = new Set(["list", "tuple", "set", "sorted"]);

export class Exports {
  /** Absent until the module sets `__all__`. */
  #listed: Set<string> | undefined;
  /** Part of the list is computed, so it may hold any public name. */
  #isOpen = false;

  isListed(name: string): boolean {
    return this.#listed?.has(name) === true;
  }

  has(name: string): boolean {
    return this.isListed(name) || ((!this.#listed || this.#isOpen) && !name.startsWith("_"));
  }

  /** Takes a statement that starts with `__all__`. One in a branch only adds, since either branch may run. */
  apply(statement: SyntaxNode | undefined, isConditional: boolean): void {
    const node = statement?.firstNamedChild;
    const isCall = node?.type === "call";
    const operation = isCall
      ? node.childForFieldName("function")?.childForFieldName("attribute")?.text
      : (node?.childForFieldName("operator")?.text ?? "=");
    const value = isCall ? node.childForFieldName("arguments")?.lastNamedChild : node?.childForFieldName("right");
    if (!value) return;

    const { names, isOpen, extendsItself } = namesIn(value);
    if (operation === "remove" || operation === "-=") {
      if (!isConditional) for (const name of names) this.#listed?.delete(name);
      return;
    }
    const isFresh = operation === "=" && !isConditional && !extendsItself;
    this.#isOpen = isOpen || (!isFresh && this.#isOpen);
    this.#listed = (!isFresh && this.#listed) || new Set();
    for (const name of names) this.#listed.add(name);
  }
}

function namesIn(value: SyntaxNode) {
  const found = { names: [] as string[], isOpen: false, extendsItself: false };
  const pending = [value];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { type } = node;
    if (type === "string" || type === "concatenated_string") {
      const pieces = type === "string" ? [node] : node.namedChildren;
      found.names.push(pieces.map(({ text }) => text.replace(/^[a-z]*["']+|["']/gi, "")).join(""));
    } else if (CONTAINERS.has(type) || type === "binary_operator") {
      for (const child of node.namedChildren) pending.push(child);
    } else if (type === "identifier" && node.text === "__all__") found.extendsItself = true;
    else if (type === "attribute") {
      // `Thing.__name__` is one name. Another module's `__all__` holds none that is declared here.
      const [, owner, attribute] = /^([^.]*)\.(?:.*\.)?(\w+)$/.exec(node.text) ?? [];
      if (attribute === "__name__" && owner) found.names.push(owner);
      else found.isOpen ||= attribute !== "__all__";
    } else if (type === "call" && WRAPPERS.has(node.childForFieldName("function")?.text ?? "")) {
      const inner = node.childForFieldName("arguments")?.firstNamedChild;
      if (inner) pending.push(inner);
    } else if (type === "call" && /^["'][\w\s"']*\.split\(\)$/.test(node.text)) {
      for (const name of node.text.slice(0, -".split()".length).match(/\w+/g) ?? []) found.names.push(name);
    } else if (type !== "line_continuation") found.isOpen = true;
  }
  return found;
}
