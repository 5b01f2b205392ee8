// Reads what one statement declares: from its syntax tree, or from its text where it has none.
import type { SyntaxNode } from "orchestration-kit/kits";
import type { Item } from "./outline.ts";
import { aliasText, decoratorText, withoutValues } from "./signatures.ts";

/** A decorator is one too, with all of its text as its name. */
export interface Declaration {
  name: string;
  /** What follows the name in its signature. */
  rest: string;
  line: number;
}

const PATTERNS = new Set(["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"]);
const LEADING_NAME =
  /^(?:(?:async\s+def|def|class|type)\s+([A-Za-z_\x80-\uffff][\w\x80-\uffff]*)|([\w\x80-\uffff]+)\s*[:=])/;

export function declarationsIn(item: Item, node: SyntaxNode, source: string): Declaration[] {
  const declare = (name: SyntaxNode, rest: string) => ({
    name: source.slice(name.startIndex, name.endIndex),
    rest,
    line: item.line + name.startPosition.row - node.startPosition.row,
  });
  if (item.role === "decorator") return [{ name: decoratorText(source, node), rest: "", line: item.line }];
  if (item.role === "type") {
    const [name] = node.descendantsOfType("identifier");
    const rest = name && withoutValues(source, node, name.endIndex, node.endIndex);
    return name && rest ? [declare(name, aliasText(rest.replace(/^= ?/, " = ")))] : [];
  }
  if (item.role === "def" || item.role === "class") {
    const name = node.childForFieldName("name");
    // A header was given a one-character body after its colon.
    return name ? [declare(name, withoutValues(source, node, name.endIndex, node.endIndex - 2))] : [];
  }

  const declarations: Declaration[] = [];
  for (let link = node.firstNamedChild; link?.type === "assignment"; link = link.childForFieldName("right")) {
    const type = link.childForFieldName("type");
    const rest = type ? `: ${withoutValues(source, type, type.startIndex, type.endIndex)}` : "";
    for (const name of namesIn(link.childForFieldName("left"), item.block.isInit))
      declarations.push(declare(name, rest));
  }
  return declarations;
}

/** A broken statement's name is nearly always intact. The rest is not shown, since it may hold a value. */
export function salvage({ role, code, line }: Item): Declaration[] {
  const [, defined, assigned] = LEADING_NAME.exec(code) ?? [];
  const name = role === "assignment" ? assigned : defined;
  return name ? [{ name, rest: role === "def" ? "(…)" : "", line }] : [];
}

/** The plain names that a target binds, or in `__init__` the attributes of `self`: not `a.b` or `a[0]`. */
function namesIn(target: SyntaxNode | null, isInit = false): SyntaxNode[] {
  if (target?.type === "identifier") return isInit ? [] : [target];
  if (isInit && target?.type === "attribute" && target.firstNamedChild?.text === "self") {
    return namesIn(target.childForFieldName("attribute"));
  }
  return target && PATTERNS.has(target.type) ? target.namedChildren.flatMap((inner) => namesIn(inner, isInit)) : [];
}
