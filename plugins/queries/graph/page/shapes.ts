// The SVG elements of boxes and arrows. Whatever comes from the repo is set as text.
import type { Link } from "../tree.ts";
import { type Box, labelOf, TITLE_HEIGHT, titleOf } from "./layout.ts";
import { counted } from "./lists.ts";
import { ancestorsOf, type Node } from "./model.ts";
import type { Marks } from "./picture.ts";

export function shape(tag: string, attributes: Record<string, string | number>, ...children: (Element | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const classes = (marks: Marks): string =>
  Object.keys(marks)
    .filter((name) => marks[name])
    .join(" ");

export function boxShape(box: Box, marks: Marks): SVGElement {
  const { node, width, height, isOpen } = box;
  const corner = { x: box.x - width / 2, y: box.y - height / 2 };
  const label = isOpen ? titleOf(box) : box;
  const even = ancestorsOf(node).length % 2 === 1;
  return shape(
    "g",
    {
      class: classes({ box: true, folder: !node.file, open: isOpen, even, ...marks }),
      "data-path": node.path,
      tabindex: 0,
      role: "button",
      ...(node.file ? {} : { "aria-expanded": String(isOpen) }),
    },
    shape("title", {}, node.path),
    shape("rect", { class: "outline", ...corner, width, height, rx: isOpen ? 10 : 5 }),
    ...(isOpen ? [shape("rect", { class: "title", ...corner, width, height: TITLE_HEIGHT - 8 })] : []),
    shape("text", { x: label.x, y: label.y }, labelOf(node, isOpen)),
  );
}

export function arrowShape(
  { from, to, count, isStatic, byTests }: Link<Node>,
  marks: Marks,
  curve: string,
): SVGElement {
  return shape(
    "path",
    {
      class: classes({ arrow: true, weak: !isStatic, "by-tests": byTests, ...marks }),
      d: curve,
      "stroke-width": 1 + Math.min(2, Math.log10(count)),
      "data-from": from.path,
      "data-to": to.path,
    },
    shape("title", {}, `${from.path} → ${to.path}: ${counted(count, "import")}${byTests ? " by tests" : ""}`),
  );
}

const COLOURS = ["imports", "dependents", "cycle", "arrow", "text"];

/** One for each colour, since Safari cannot give a head the colour of its line. */
export const arrowHeads = (): SVGElement[] =>
  COLOURS.map((name) =>
    shape(
      "marker",
      {
        id: `head-${name}`,
        markerUnits: "userSpaceOnUse",
        markerWidth: 10,
        markerHeight: 9,
        refX: 8.5,
        refY: 4.5,
        orient: "auto",
      },
      shape("path", { d: "M0 0L10 4.5L0 9Z", style: `fill: var(--${name})` }),
    ),
  );
