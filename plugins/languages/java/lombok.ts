// The methods that Lombok writes for a field. They stand on the field's line.
import type { CodeSymbol, Shape, Term } from "orchestration-kit";
import { type TreeNode, UNKNOWN } from "orchestration-kit/kits";
import { annotationsOf, typesIn } from "./annotations.ts";

interface Accessor {
  name: string;
  field: string;
  line: number;
  isGetter: boolean;
}

/** Other libraries have a `@Value` or a `@Data` too. */
export function usesLombok(node: TreeNode): boolean {
  return node.parent ? usesLombok(node.parent) : node.text.includes("lombok.");
}

function accessorsOf(type: TreeNode): Accessor[] {
  const outer = annotationsOf(type);
  const written = new Set(type.all("body/:method_declaration/name").map(({ text }) => text));
  const fields = type.all("body/:field_declaration|body/:enum_body_declarations/:field_declaration");
  const accessors = fields.flatMap((field) => {
    const own = annotationsOf(field);
    const isStatic = field.one(":modifiers/:static") !== undefined;
    const isAsked = (name: string, ...implying: string[]) =>
      own.has(name)
        ? !own.get(name)?.text.includes("NONE")
        : !isStatic && [name, ...implying].some((one) => outer.has(one));
    const isBoolean = field.one("type")?.text === "boolean";
    return field.all("declarator/name").flatMap(({ text, line }) => {
      const stem = (isBoolean ? text.replace(/^is(?=[A-Z])/, "") : text).replace(/^./, (first) => first.toUpperCase());
      const made = (name: string, isGetter = false) => [{ name, field: text, line, isGetter }];
      return [
        ...(isAsked("Getter", "Data", "Value") ? made(`${isBoolean ? "is" : "get"}${stem}`, true) : []),
        ...(isAsked("Setter", "Data") && !field.one(":modifiers/:final") ? made(`set${stem}`) : []),
        ...(isAsked("With") ? made(`with${stem}`) : []),
      ];
    });
  });
  return accessors.filter(({ name }) => !written.has(name));
}

export function addAccessorSymbols(root: TreeNode, symbols: CodeSymbol[]): void {
  if (!usesLombok(root)) return;
  for (const type of typesIn(root)) {
    const parent = type.one("name")?.text;
    for (const { name, field, line, isGetter } of accessorsOf(type)) {
      const signature = `${parent}.${name}(${isGetter ? "" : field})`;
      // Before the field, which so stays the innermost symbol on its line.
      const at = symbols.findIndex((symbol) => symbol.line >= line && symbol.parent === parent);
      symbols.splice(at, 0, { name, parent, kind: "method", line, export: "named", signature, folded: true });
    }
  }
}

/** Adds them to a type that has been read. */
export function addAccessorMembers(type: TreeNode, shape: Shape): void {
  const method = (returns: Term, count: number): Term => ({
    is: "function",
    parameters: [],
    returns,
    arity: [count, count],
  });
  const fields = shape.members.filter(({ isField }) => isField);
  for (const { name, field, line, isGetter } of accessorsOf(type)) {
    const held = fields.find((member) => member.name === field)?.value ?? UNKNOWN;
    shape.members.push({ name, line, value: isGetter ? method(held, 0) : method(shape, 1) });
  }
}
