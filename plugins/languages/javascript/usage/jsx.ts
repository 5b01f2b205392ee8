// Reads a JSX element as a call of its component, whose attributes set the members of its props.
import type { Term } from "orchestration-kit";
import { firstOf, memberOf, UNKNOWN } from "orchestration-kit/kits";
import type { JSXElement, Node } from "oxc-parser";
import type { Reading, ScriptContext } from "./reading.ts";
import { withTypeArguments } from "./types.ts";

export function readElement(reading: Reading, { openingElement, children }: JSXElement, place: ScriptContext): Term {
  const { name, attributes, typeArguments } = openingElement;
  const isHtml = name.type === "JSXNamespacedName" || (name.type === "JSXIdentifier" && /^[a-z]/.test(name.name));
  const component = isHtml
    ? undefined
    : withTypeArguments(reading, readTag(reading, name, place, true), typeArguments, place);
  const props = component && firstOf({ is: "parameter", of: component, at: 0 }, memberOf(component, "props"));
  for (const attribute of attributes) {
    if (attribute.type === "JSXSpreadAttribute") {
      reading.expression(attribute.argument, place, props);
      continue;
    }
    const key = attribute.name.type === "JSXIdentifier" ? attribute.name.name : undefined;
    const wanted = props && key ? reading.member(props, key, reading.lineOf(attribute), "write") : undefined;
    reading.expression(attribute.value, place, wanted);
  }
  for (const child of children)
    if (child.type !== "JSXText") reading.expression(child, place, props && memberOf(props, "children"));
  return UNKNOWN;
}

function readTag(reading: Reading, node: Node, place: ScriptContext, isWhole: boolean): Term {
  const kind = isWhole ? "call" : "read";
  if (node.type === "JSXMemberExpression") {
    return reading.member(
      readTag(reading, node.object, place, false),
      node.property.name,
      reading.lineOf(node.property),
      kind,
    );
  }
  if (node.type !== "JSXIdentifier") return UNKNOWN;
  return node.name === "this" ? place.self : reading.identifier(node, place, kind);
}
