// The page of `orch graph --html`. The chosen node is in the address, so that links and the back button work.
import { Canvas, type Scene } from "./canvas.ts";
import { ancestorsOf, data, type Node, nodes, root } from "./model.ts";
import { addressOf, details, overview, results } from "./panel.ts";

/** A repo this small starts with every folder open. */
const FEW_FILES = 40;

const find = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;
const [panel, search, everyArrow] = [find("#panel"), find<HTMLInputElement>("#search"), find<HTMLInputElement>("#all")];
const scene: Scene = {
  open: new Set(data.files.length <= FEW_FILES ? [...nodes.values()].filter(({ file }) => !file) : []),
  chosen: undefined,
  everyArrow: false,
};

const canvas = new Canvas(find("#graph"), (node, isOnTitle) => {
  const isClosing = node !== undefined && isOnTitle && scene.open.has(node);
  const isOpening = node !== undefined && !node.file && !scene.open.has(node);
  if (isClosing) scene.open.delete(node);
  if (isOpening) scene.open.add(node);
  choose(node);
  if (node && !node.file && (isOpening || isClosing)) canvas.show(node);
});

function choose(node: Node | undefined): void {
  if (node !== addressed()) history.pushState(null, "", node ? addressOf(node) : "#");
  scene.chosen = node;
  search.value = "";
  canvas.draw(scene);
  fillPanel();
}

function fillPanel(): void {
  const { chosen } = scene;
  panel.replaceChildren(...(search.value.trim() ? results(search.value) : chosen ? details(chosen) : overview()));
  panel.scrollTop = 0;
}

function addressed(): Node | undefined {
  try {
    return nodes.get(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined;
  }
}

function reveal(node: Node | undefined): void {
  for (const folder of node ? [...ancestorsOf(node), node] : []) if (!folder.file) scene.open.add(folder);
  choose(node);
  canvas.show(node ?? root);
}

document.title = `${data.title}: imports`;
find("h1").textContent = data.title;
find("#state").textContent = data.state;
find("#fit").onclick = () => canvas.show(root);
find("#close").onclick = () => {
  scene.open.clear();
  reveal(undefined);
};
everyArrow.onchange = () => {
  scene.everyArrow = everyArrow.checked;
  canvas.draw(scene);
};
search.oninput = fillPanel;
window.onhashchange = () => reveal(addressed());
// A link to where the address already is fires no event.
panel.onclick = ({ target }) => {
  if ((target as Element).closest("a")?.hash === location.hash) reveal(addressed());
};
document.onkeydown = (event) => {
  const rows = [search, ...panel.querySelectorAll<HTMLElement>("a.row")];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  if (event.key === "/" && at !== 0) search.focus();
  else if (event.key === "Escape") choose(search.value ? scene.chosen : undefined);
  else if (event.key === "Enter" && at === 0 && search.value) rows[1]?.click();
  else if (event.key === "ArrowDown" && at >= 0) rows[at + 1]?.focus();
  else if (event.key === "ArrowUp" && at > 0) rows[at - 1]?.focus();
  else return;
  event.preventDefault();
};
reveal(addressed());
