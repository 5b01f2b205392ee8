// The parts that the panel is made of. Whatever comes from the repo is appended as text.
import { addressOf } from "./address.ts";
import { baseName, hasCycle, isOutside, type Node } from "./model.ts";

const PAGE_SIZE = 12;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Element | string)[]
) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const paragraph = (...children: (Element | string)[]) => element("p", "", ...children);
export const word = (text: string) => element("code", "", text);
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Takes the focus when the panel changes, since the link that had it is gone. */
export const heading = (text: string) => Object.assign(element("h2", "", text), { tabIndex: -1 });

export const link = (href: string, className: string, ...children: (Element | string)[]) =>
  Object.assign(element("a", className, ...children), { href });

export function row(node: Node, note = "", address = addressOf(node)): HTMLElement {
  const name = baseName(node.path);
  const made = link(
    address,
    isOutside(node) ? "row outside" : "row",
    element("b", node.file && hasCycle(node) ? "cycle" : "", name + (node.file ? "" : "/")),
    element("i", "", node.path.slice(0, -name.length)),
    element("small", "", [note, isOutside(node) && "outside"].filter(Boolean).join(", ")),
  );
  return Object.assign(made, { title: node.path });
}

/** A long list starts short, since thousands of rows would hide the next list. */
export function section<Item>(
  title: string,
  className: string,
  items: readonly Item[],
  draw: (item: Item) => HTMLElement,
  open = true,
): Element[] {
  if (items.length === 0) return [];
  const drawn = (part: readonly Item[]) => part.map((item) => draw(item));
  const shown = items.length > PAGE_SIZE * 1.5 ? PAGE_SIZE : items.length;
  const summary = element("summary", className, title, element("small", "", String(items.length)));
  const list = Object.assign(element("details", "", summary, ...drawn(items.slice(0, shown))), { open });
  if (items.length > shown) {
    const more = element("button", "", `Show ${items.length - shown} more`);
    more.onclick = () => {
      const rest = drawn(items.slice(shown));
      more.replaceWith(...rest);
      // The first new row takes the focus from the button, even in a list of plain words.
      const [first] = rest;
      if (first && first.tabIndex < 0) first.tabIndex = -1;
      first?.focus();
    };
    list.append(more);
  }
  return [list];
}
