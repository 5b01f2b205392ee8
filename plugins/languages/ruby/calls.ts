// Reads the calls in which Ruby libraries declare things, such as `has_many :items, class_name: "Line"`.
import type { TreeNode } from "orchestration-kit/kits";

export const calledName = (call: TreeNode): string => call.one("method")?.text ?? "";

/** The text of a symbol, or of a string with nothing interpolated. */
export function literalOf(node: TreeNode | undefined): string | undefined {
  if (!node || !/symbol$|string$/.test(node.type) || node.one(":interpolation")) return undefined;
  return node.type.startsWith("bare") ? node.text : node.text.replace(/^:?["']?|["']$/g, "");
}

/** The texts of one literal, or of an array of them. */
export function literalsOf(node: TreeNode | undefined): string[] {
  const items = node?.type.endsWith("array") ? node.all("*") : [node];
  return items.flatMap((item) => literalOf(item) ?? []);
}

export const optionOf = (call: TreeNode, key: string): TreeNode | undefined =>
  call
    .all("arguments/:pair")
    .find((pair) => literalOf(pair.one("key")) === key)
    ?.one("value");

/** `admin/line_items` is `Admin.LineItems`. */
export const camelized = (path: string): string =>
  path.replace(/(?:^|_|(?<=\/))([a-z\d])/g, (_, first: string) => first.toUpperCase()).replaceAll("/", ".");

/** Rails' rules for nouns. The first that fits holds. */
const SINGULARS: [ending: RegExp, replacement: string][] = [
  [/people$/, "person"],
  [/children$/, "child"],
  [/(?<=movie)s$|(?<=quiz)zes$/, ""],
  [/(?<=series|news)$/, ""],
  [/ies$/, "y"],
  [/(?<=ss|x|ch|sh|tus|alias)es$|(?<!s|tu)s$/, ""],
];

export function singular(word: string): string {
  const rule = SINGULARS.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
}

export const plural = (word: string): string =>
  /(?<!s|tu)s$/.test(word) ? word : `${word.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?:s|x|ch|sh)$/, "$&e")}s`;

export const ASSOCIATION = /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const DECLARES_EACH = /^(?:[cm]?attr_(?:reader|writer|accessor)|class_attribute|delegate)$/;
const DECLARES_FIRST = /^(?:scope|attribute|enum|alias_method|alias_attribute|define_method|has_\w+_attached)$/;

/** The members that a call in a class's body declares. */
export function declaredBy(call: TreeNode): { name: string; node: TreeNode }[] {
  const macro = calledName(call);
  const given = call.one("receiver") ? [] : call.all("arguments/*");
  const isFirstOnly = DECLARES_FIRST.test(macro) || ASSOCIATION.test(macro);
  // With a prefix, what `delegate` declares has another name.
  const isEach = DECLARES_EACH.test(macro) && !optionOf(call, "prefix");
  return (isEach ? given : given.slice(0, isFirstOnly ? 1 : 0)).flatMap((node) => {
    const name = literalOf(node);
    return name && /^\w+[?!=]?$/.test(name) ? { name, node } : [];
  });
}
