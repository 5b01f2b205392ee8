import { expect, test } from "vitest";
import { markedUses } from "../../../support/query.ts";

const SCENE = "export class Scene {\n  clear() {}\n}\nexport class Other {\n  clear() {}\n}\n";
const using = (text) => ({ "scene.ts": SCENE, "use.tsx": `import { Scene, Other } from "./scene";\n${text}` });

test.each([
  [
    "annotations, new, fields and results",
    "Scene.clear",
    using(`
class App {
  scene = new Scene();
  constructor(private other: Other, readonly second: Scene) {}
  get current() { return this.scene; }
  async load(): Promise<Scene> {}
  async run(unknown, seen: Set<string>) {
    this.scene.clear(); ✓
    this.second?.clear(); ✓
    this.current!.clear(); ✓
    (await this.load()).clear(); ✓
    this.load().then((scene) => scene.clear()); ✓
    setTimeout(this.scene.clear); ✓
    this.scene["clear"](); ✓
    unknown.clear(); ?
    this.other.clear();
    seen.clear();
    // this.scene.clear();
  }
}`),
  ],
  [
    "containers and generics",
    "Scene.clear",
    using(`
type Box<T> = Readonly<{ item: T }>;
function first<T>(items: T[]): T {}
function run(list: Scene[], byId: Map<string, Scene>, box: Box<Scene>, others: Record<string, Other>) {
  for (const scene of list) scene.clear(); ✓
  list.filter(Boolean).map((scene) => scene.clear()); ✓
  for (const [, scene] of byId) scene.clear(); ✓
  box.item.clear(); ✓
  first(list).clear(); ✓
  others.main.clear();
}`),
  ],
  [
    "props, destructuring, object literals and React's hooks",
    "Props.zen",
    {
      "a.tsx": `import { useRef, type FC } from "react";
export interface Props {
  zen: boolean;
}
export const Panel: FC<Props> = ({ zen }) => null; ✓
const page = <Panel zen />; ✓
const given: Partial<Props> = { zen: true }; ✓
type Zen = Pick<Props, "zen">; ✓
const ref = useRef<Props>(null);
ref.current.zen = false; ✓
const unrelated = { zen: 1 };
unrelated.zen;`,
    },
  ],
  [
    "aliases, barrels, namespaces and shadows",
    "total",
    {
      "lib/money.ts": "export function total() {}\n",
      "lib/index.ts": 'export { total as sum } from "./money";\n',
      "index.ts": 'export * from "./lib";\n',
      "a.ts": 'import { sum as add } from "./index";\nadd(); ✓\n[].map(add); ✓\n(add) => add();',
      "b.ts": 'import * as all from "./index";\nall.sum(); ✓\nconst { sum } = await import("./lib");\nsum(); ✓',
      "c.ts": 'import { total } from "package";\ntotal();',
      "d.ts": "total(); ?",
    },
  ],
  [
    "a default export under any name",
    "Page.tsx:Page",
    {
      "Page.tsx": "function Page() {}\nexport default memo(Page); ✓\n",
      "index.ts": 'export { default } from "./Page";\n',
      "a.tsx": 'import Home from "./index";\n<Home />; ✓',
    },
  ],
  [
    "CommonJS and prototypes",
    "Queue.push",
    {
      "queue.js":
        "function Queue() {}\nQueue.prototype.push = function () {}; ✓\nQueue.prototype.fill = function () {\n  this.push(); ✓\n};\nmodule.exports = Queue;\n",
      "a.js": 'const Jobs = require("./queue");\nnew Jobs().push(); ✓\n[].push();',
    },
  ],
  [
    "calls through a base are certain, and calls of an override are not",
    "Disk.save",
    {
      "a.ts": `interface Store { save(): void }
class Disk implements Store {
  save() {}
}
class Cached extends Disk {
  save() {
    super.save(); ✓
  }
}
class Cloud implements Store { save() {} }
declare const store: Store, cached: Cached, cloud: Cloud;
store.save(); ✓
cached.save(); ?
cloud.save();`,
    },
  ],
  [
    "a private field",
    "Counter.#count",
    { "a.ts": "class Counter {\n  #count = 0;\n  next() {\n    return this.#count++; ✓\n  }\n}" },
  ],
  [
    "a constructor",
    "Cart.constructor",
    { "a.ts": "class Cart {\n  constructor() {}\n}\nnew Cart(); ✓\nlet cart: Cart;" },
  ],
  [
    "types and barrels that lead in a circle",
    "Link.next",
    {
      "a.ts":
        'export * from "./b";\nexport interface Link extends Link {\n  next: Link;\n}\ntype Deep<T> = Deep<T[]>;\nlet deep: Deep<Link>;\ndeep.next; ?',
      "b.ts":
        'export * from "./a";\nimport { Link, gone } from "./b";\nfor (let at: Link; at; at = at.next); ✓\ngone.next; ?',
    },
  ],
])("%s", async (_, target, files) => {
  const { found, wanted } = await markedUses(files, target);
  expect(found).toEqual(wanted);
});
