// What the readers of routes ask of a file: its lines, its constants, and what its names are imported as.
import {
  dottedName,
  isRouteConstant,
  keyName,
  type RouterRef,
  stringValue,
  UNKNOWN_PREFIX,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Node, Program } from "oxc-parser";
import { loadedBy } from "../imports.ts";

export const propertyOf = (object: Node | undefined, name: string): Node | undefined => {
  const properties = object?.type === "ObjectExpression" ? object.properties : [];
  const found = properties.find((property) => property.type === "Property" && keyName(property.key) === name);
  return found?.type === "Property" ? found.value : undefined;
};

export class RouteSource {
  readonly imported = new Map<string, RouterRef>();
  /** The value of each top-level variable. */
  readonly values = new Map<string, Node>();
  readonly #lineAt: (offset: number) => number;

  constructor({ body }: Program, lineAt: (offset: number) => number) {
    this.#lineAt = lineAt;
    for (const statement of body) {
      const node = (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;
      if (node.type === "ImportDeclaration") {
        for (const one of node.specifiers) {
          const name = one.type === "ImportSpecifier" ? keyName(one.imported) : "default";
          this.imported.set(one.local.name, { name, module: node.source.value });
        }
      }
      if (node.type === "VariableDeclaration")
        for (const { id, init } of node.declarations) if (init) this.#bind(id, init);
    }
  }

  #bind(id: Node, value: Node): void {
    const module = loadedBy(value);
    if (id.type === "Identifier" && !module) this.values.set(id.name, withoutCasts(value));
    if (!module) return;
    if (id.type === "Identifier") {
      this.imported.set(id.name, {
        name: value.type === "MemberExpression" ? keyName(value.property) : "default",
        module,
      });
    }
    for (const one of id.type === "ObjectPattern" ? id.properties : []) {
      if (one.type === "Property") this.imported.set(dottedName(one.value) ?? "", { name: keyName(one.key), module });
    }
  }

  range = (start: number, end: number) => ({ line: this.#lineAt(start), endLine: this.#lineAt(end - 1) });

  /** The paths that an argument gives, alone, in a list, or under `key` in an object. No argument is the empty path. */
  paths(given: Node | null | undefined, key = ""): string[] {
    if (given?.type === "ArrayExpression") return given.elements.flatMap((element) => this.paths(element));
    if (given?.type === "ObjectExpression") return this.paths(propertyOf(given, key));
    return [given ? this.text(given).replace(/\/$/, "") : ""];
  }

  text(node: Node): string {
    if (node.type === "BinaryExpression" && node.operator === "+") return this.text(node.left) + this.text(node.right);
    if (node.type === "TemplateLiteral") {
      const holes = node.expressions.map((hole) => this.text(hole));
      return node.quasis.map(({ value }, at) => value.raw + (holes[at] ?? "")).join("");
    }
    if (node.type !== "Identifier") return stringValue(node) ?? UNKNOWN_PREFIX;
    const value = stringValue(this.values.get(node.name));
    return value !== undefined && isRouteConstant(node.name, value) ? value : UNKNOWN_PREFIX;
  }
}
