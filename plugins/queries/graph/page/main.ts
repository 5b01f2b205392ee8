// The page of `orch graph --html`: holds the scene, and wires the canvas, the panel and the history to it.
import { addressOf, addressOfArrow, type Subject, subjectAt } from "./address.ts";
import { Canvas } from "./canvas.ts";
import { listenToKeys } from "./keys.ts";
import { counted } from "./lists.ts";
import { ancestorsOf, data, holdsOnlyTests, isOutside, type Node, nodes, root } from "./model.ts";
import { about } from "./panel.ts";
import { pictureOf, type Scene } from "./picture.ts";
import { results } from "./results.ts";
import { Visits } from "./visits.ts";

/** A repo this small starts with every folder open. */
const FEW_FILES = 40;

const find = <Found extends Element = HTMLElement>(selector: string) => document.querySelector(selector) as Found;
const side = find("#side");
const panel = find("#panel");
const toggle = find("#toggle");
const search = find<HTMLInputElement>("#search");
const everyArrow = find<HTMLInputElement>("#all");
const withTests = find<HTMLInputElement>("#tests");

let scene: Scene = {
  subject: {},
  open: new Set(data.files.length <= FEW_FILES ? [...nodes.values()].filter(({ file }) => !file) : []),
  everyArrow: false,
  withTests: holdsOnlyTests(root),
};

const canvas = new Canvas(find<SVGSVGElement>("#graph"), {
  onPick: pick,
  onPickArrow(...paths) {
    const [from, to] = paths.map((path) => nodes.get(path));
    // Among a cycle's files, an arrow is one import, and has nothing more to show.
    if (!from || !to || scene.subject.cycle) return;
    leaveFor(addressOfArrow(from, to));
    draw({ subject: { arrow: { from, to } } });
    fillPanel();
    showPanel(true);
  },
  onDrawn(leftOut) {
    find("#left-out").textContent = leftOut > 0 ? `${counted(leftOut, "arrow")} not drawn` : "";
  },
});

// The panel's own elements are kept, and with them which lists were unfolded.
const visits = new Visits({
  save: () => ({
    scene,
    view: canvas.camera.view,
    query: search.value,
    content: [...panel.children],
    scroll: panel.scrollTop,
    focused: document.activeElement,
  }),
  restore(saved) {
    draw(saved.scene);
    canvas.camera.moveTo(saved.view);
    search.value = saved.query;
    panel.replaceChildren(...saved.content);
    panel.scrollTop = saved.scroll;
    if (saved.focused instanceof HTMLElement) saved.focused.focus({ preventScroll: true });
    else if (saved.focused instanceof SVGElement) canvas.focus(saved.focused.dataset.path);
  },
  arrive: () => reveal(true),
});

function draw(changes: Partial<Scene>): void {
  scene = { ...scene, ...changes };
  everyArrow.checked = scene.everyArrow;
  withTests.checked = scene.withTests;
  canvas.draw(pictureOf(scene), scene.subject.node);
}

function fillPanel(query = ""): void {
  const hadFocus = panel.contains(document.activeElement);
  if (search.value !== query) search.value = query;
  panel.replaceChildren(...(query.trim() ? results(query) : about(scene.subject)));
  panel.scrollTop = 0;
  if (hadFocus) focusPanel();
}

const focusPanel = () => (panel.querySelector("h2") ?? panel.querySelector("summary") ?? search).focus();

/** Adds a step to the history, unless Back would then seem to do nothing. */
function leaveFor(address: string): void {
  if (address !== (location.hash || "#") || search.value) visits.push(address);
}

/** Shows what the address names, opening the folders on the way to it. */
function reveal(isAnimated: boolean): void {
  const subject = subjectAt(location.hash);
  const ends = subject.arrow ? [subject.arrow.from, subject.arrow.to] : [];
  const way = subject.node ? [...ancestorsOf(subject.node), subject.node] : ends.flatMap(ancestorsOf);
  const isSamePicture = subject.cycle?.root === scene.subject.cycle?.root;
  draw({ subject, open: new Set([...scene.open, ...way.filter(({ file }) => !file)]) });
  fillPanel();
  if (subject.missing !== undefined) showPanel(true);
  canvas.show(centreOf(subject), isAnimated && isSamePicture);
}

const centreOf = ({ node, cycle, arrow }: Subject): Node | undefined =>
  node ?? cycle?.loop[0] ?? [arrow?.from, arrow?.to].find((end) => end && !isOutside(end));

function go(address: string): void {
  leaveFor(address);
  reveal(true);
}

/** A click on the drawing moves the view only when a folder opens or closes. */
function pick(node: Node | undefined, toggles: boolean): void {
  if (scene.subject.cycle) {
    if (node) go(addressOf(node));
    return;
  }
  const folder = toggles && !node?.file ? node : undefined;
  const open = new Set(scene.open);
  if (folder && !open.delete(folder)) open.add(folder);
  leaveFor(node ? addressOf(node) : "#");
  draw({ subject: { node }, open });
  fillPanel();
  if (folder) canvas.show(folder);
}

function showPanel(isShown: boolean): void {
  side.hidden = !isShown;
  toggle.setAttribute("aria-expanded", String(isShown));
}

document.title = `${data.title}: imports`;
find("h1").textContent = data.title;
find("#state").textContent = data.state;
find("#fit").onclick = () => canvas.fit();
find("#close").onclick = () => {
  if (scene.open.size > 0 || location.hash) visits.push("#");
  scene = { ...scene, open: new Set() };
  reveal(false);
};
toggle.onclick = () => {
  showPanel(Boolean(side.hidden));
  canvas.refit(centreOf(scene.subject));
};
addEventListener("resize", () => {
  draw({});
  canvas.refit(centreOf(scene.subject));
});
withTests.onchange = () => {
  draw({ withTests: withTests.checked });
  canvas.refit(centreOf(scene.subject));
};
everyArrow.onchange = () => draw({ everyArrow: everyArrow.checked });
search.oninput = () => fillPanel(search.value);
// The second click of a double click would land on a row that the first has only just put there.
panel.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
panel.onclick = (event) => {
  const address = (event.target as Element).closest("a")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(address);
  focusPanel();
};
listenToKeys({
  search,
  panel,
  onSlash() {
    showPanel(true);
    search.focus();
    search.select();
  },
  onEscape() {
    if (search.value) fillPanel();
    else if (scene.subject.cycle) go("#");
    else pick(undefined, false);
  },
});
reveal(false);
