// Decides which boxes and arrows a scene has, and how each is marked.
import type { Link } from "../tree.ts";
import type { Subject } from "./address.ts";
import { type LayoutOptions, layersOf } from "./layout.ts";
import {
  everyLink,
  type IsOpen,
  importersOfSymbol,
  linksAround,
  linksBetween,
  PRODUCT,
  siblingLinks,
} from "./links.ts";
import { ancestorsOf, files, hasCycle, holdsOnlyTests, isOutside, type Node, root } from "./model.ts";

export interface Scene {
  subject: Subject;
  open: ReadonlySet<Node>;
  everyArrow: boolean;
  withTests: boolean;
}

/** The marks that are true become classes, which drawing.css styles. */
export type Marks = Record<string, boolean>;

export interface Picture extends Omit<LayoutOptions, "width"> {
  root: Node;
  marksOf(node: Node): Marks;
  /** The most telling first, since thousands take a while to draw. */
  arrows: { link: Link<Node>; marks: Marks }[];
  /** How many links a crowded folder or cycle does not draw. */
  leftOut: number;
}

/** Up to this many arrows in a folder are all drawn. */
const FEW_LINKS = 24;

const mainLinks = (folder: Node, links: readonly Link<Node>[]) =>
  links.length <= FEW_LINKS ? links : layersOf(folder, links).essential;

export const pictureOf = (scene: Scene): Picture =>
  scene.subject.cycle ? cyclePicture(scene.subject.cycle, scene.everyArrow) : folderPicture(scene);

const SIBLINGS = { product: siblingLinks(PRODUCT), all: siblingLinks(files) };

/** The links that the subject is about. Tests that are asked about have their imports drawn in any case. */
function linksOfSubject({ subject: { node, symbol, arrow }, withTests }: Scene, isOpen: IsOpen): Link<Node>[] {
  if (arrow) {
    const between = (importers: typeof PRODUCT) => linksBetween(importers, arrow.from, arrow.to, true);
    const own = between(PRODUCT);
    return withTests || own.length === 0 ? between(files) : own;
  }
  if (!node) return [];
  const areTestsShown = withTests || holdsOnlyTests(node);
  if (symbol) return linksAround(importersOfSymbol(node, symbol, areTestsShown), node, isOpen);
  return linksAround(areTestsShown ? files : PRODUCT, node, isOpen);
}

function folderPicture(scene: Scene): Picture {
  const { subject, open, everyArrow, withTests } = scene;
  const { node: chosen, arrow } = subject;
  const isOpen: IsOpen = (folder) => folder === root || open.has(folder);
  const linksIn = (folder: Node) => SIBLINGS[withTests ? "all" : "product"].get(folder) ?? [];
  const folders = [root, ...[...open].filter((folder) => ancestorsOf(folder).every(isOpen))];
  const links = everyArrow
    ? everyLink(withTests ? files : PRODUCT, isOpen)
    : folders.flatMap((folder) => mainLinks(folder, linksIn(folder)));

  const around = linksOfSubject(scene, isOpen).filter(({ from, to }) => !isOutside(from) && !isOutside(to));
  const imports = new Set(around.filter(({ from }) => from === chosen || arrow).map(({ to }) => to));
  const dependents = new Set(around.filter(({ to }) => to === chosen || arrow).map(({ from }) => from));
  const isAside = (node: Node) => (chosen ? node !== chosen && !ancestorsOf(node).includes(chosen) : Boolean(arrow));
  // An open folder is chosen to look inside it, where its own arrows would only be in the way.
  const marked = chosen && isOpen(chosen) ? [] : around;
  const isMarked = ({ from, to }: Link<Node>) =>
    arrow ? from === arrow.from && to === arrow.to : !(chosen && isOpen(chosen)) && (from === chosen || to === chosen);
  const rest = links.filter((link) => !isMarked(link));
  const restInFull = folders.flatMap(linksIn).filter((link) => !isMarked(link));
  return {
    root,
    isOpen,
    linksIn,
    marksOf: (node) => ({
      cycle: hasCycle(node),
      chosen: node === chosen,
      imports: imports.has(node),
      dependents: dependents.has(node),
      faded: !isOpen(node) && isAside(node) && !imports.has(node) && !dependents.has(node),
    }),
    arrows: [
      ...marked.map((link) => ({
        link,
        marks: { imports: link.from === chosen, dependents: link.to === chosen, chosen: !chosen },
      })),
      ...rest.map((link) => ({ link, marks: { cycle: link.inCycle, faded: isAside(link.from) && isAside(link.to) } })),
    ],
    leftOut: everyArrow ? 0 : restInFull.length - rest.length,
  };
}

function cyclePicture({ root, links, loop }: NonNullable<Subject["cycle"]>, everyArrow: boolean): Picture {
  const isInLoop = ({ from, to }: Link<Node>) =>
    loop.includes(from) && loop[(loop.indexOf(from) + 1) % loop.length] === to;
  const shown = new Set([...links.filter(isInLoop), ...(everyArrow ? links : mainLinks(root, links))]);
  return {
    root,
    isOpen: () => true,
    linksIn: () => links,
    marksOf: (node) => ({ cycle: true, chosen: node === loop[0], loop: loop.includes(node), outside: isOutside(node) }),
    arrows: [...shown].map((link) => ({
      link,
      marks: { cycle: true, loop: isInLoop(link), light: shown.size > FEW_LINKS },
    })),
    leftOut: links.length - shown.size,
  };
}
