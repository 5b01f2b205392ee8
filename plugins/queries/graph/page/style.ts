import type { StylesheetJson } from "cytoscape";
import { FONT, TITLE_HEIGHT } from "./layout.ts";

/** The canvas takes its colours from the page's, which follow the system's light or dark mode. */
export function canvasStyle(): StylesheetJson {
  const page = getComputedStyle(document.documentElement);
  const colour = (name: string) => page.getPropertyValue(`--${name}`).trim();
  const line = (name: string) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
  const tinted = (name: string) => ({ "background-color": colour(`${name}-tint`), "border-color": colour(name) });
  const rules: Record<string, object> = {
    node: {
      shape: "round-rectangle",
      "corner-radius": 5,
      width: "data(width)",
      height: "data(height)",
      label: "data(label)",
      color: colour("text"),
      "font-family": FONT,
      "font-size": 13,
      "min-zoomed-font-size": 4,
      "text-valign": "center",
      "background-color": colour("paper"),
      "border-color": colour("border"),
      "border-width": 1,
      "overlay-opacity": 0,
      "z-index-compare": "manual",
      "z-index": 1000,
    },
    "node.folder": { "font-weight": 600, "background-color": colour("folder") },
    "node.cycle": { "border-color": colour("cycle"), "border-width": 1.5 },
    "node.open": {
      "text-valign": "top",
      "text-margin-y": TITLE_HEIGHT - 10,
      "background-color": colour("shelf"),
      "background-opacity": 0.85,
      "border-color": colour("border"),
      "border-width": 1,
      "corner-radius": 10,
      "z-index": "data(depth)",
    },
    "node.open.even": { "background-color": colour("ground") },
    edge: {
      ...line("arrow"),
      width: "data(width)",
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(bend)",
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.8,
      opacity: 0.5,
      events: "no",
      "z-index-compare": "manual",
      "z-index": "data(depth)",
    },
    "edge.straight": { "curve-style": "straight" },
    "edge.weak": { "line-style": "dashed" },
    "edge.cycle": line("cycle"),
    "edge.faded": { opacity: 0.1 },
    "node.faded": { "text-opacity": 0.6, "border-opacity": 0.4 },
    "edge.imports, edge.dependents": { opacity: 0.8, "z-index": 600 },
    "edge.imports": line("imports"),
    "edge.dependents": line("dependents"),
    "node.imports": tinted("imports"),
    "node.dependents": tinted("dependents"),
    "node.imports.dependents": { ...tinted("imports"), "border-color": colour("dependents"), "border-width": 2 },
    "node.chosen": { "background-color": colour("text"), color: colour("paper"), "border-width": 0 },
    "node.chosen.open": {
      "background-color": colour("shelf"),
      color: colour("text"),
      "border-color": colour("text"),
      "border-width": 1.5,
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
