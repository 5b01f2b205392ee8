// Gives the names in a pattern their parts of a value.
import type { Declaration, Term } from "orchestration-kit";
import { firstOf, memberOf, type NameScope } from "orchestration-kit/kits";
import type { Node } from "oxc-parser";
import { plainKey, type Reading, type ScriptContext } from "./reading.ts";

/**
 * @param scope Where to declare the names. Without it, the pattern is the left side of an assignment.
 * @param isImport The value is a module, so the names are other names for its exports.
 */
export function bindPattern(
  reading: Reading,
  node: Node | null,
  value: Term,
  place: ScriptContext,
  scope: NameScope | undefined,
  isImport = false,
): Declaration[] {
  const inner = (part: Node | null, partValue: Term, isAlias = false) =>
    bindPattern(reading, part, partValue, place, scope, isAlias);
  switch (node?.type) {
    case undefined:
      return [];
    case "AssignmentPattern":
      return inner(node.left, firstOf(value, reading.expression(node.right, place, value)));
    case "RestElement":
      return inner(node.argument, value);
    case "ArrayPattern":
      return node.elements.flatMap((element, at) =>
        inner(
          element,
          element?.type === "RestElement" ? value : firstOf(memberOf(value, String(at)), memberOf(value, "$item")),
        ),
      );
    case "ObjectPattern":
      return node.properties.flatMap((property) => {
        if (property.type !== "Property") return inner(property, value);
        const name = plainKey(property.key, property.computed);
        if (name === undefined) {
          reading.expression(property.key, place);
          return inner(property.value, memberOf(value, "$index"));
        }
        const term = memberOf(value, name);
        const as = isImport && property.value.type === "Identifier" ? property.value.name : undefined;
        reading.use({ name, line: reading.lineOf(property.key), kind: isImport ? "import" : "read", term, as });
        return inner(property.value, term, isImport);
      });
    default:
      if (scope && node?.type === "Identifier") {
        return [scope.add({ name: node.name, line: reading.lineOf(node), value, ...(isImport && { isAlias: true }) })];
      }
      reading.expression(node, place, undefined, "write");
      return [];
  }
}
