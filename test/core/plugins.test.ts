import { expect, test } from "vitest";
import { repoWith } from "../support/repo.ts";
import { makeConfig, SAMPLE } from "../support/sample.ts";

const CONFIG = "orchestration.config.ts";
const withPlugins = (plugins, files = {}) =>
  repoWith({
    ...SAMPLE,
    ...files,
    [CONFIG]: `import { defineCommand, defineLanguage, defineOutput, UserError } from "orchestration-kit";
export default { plugins: [${plugins}] };`,
  });

test("a language that throws costs only that file, and is named with it", () => {
  const repo = repoWith({
    [CONFIG]: makeConfig(),
    "good.mk": "all: x\ninclude ./bad.mk\ninclude ./gone.mk\n",
    "bad.mk": "explode",
  });
  const { status, stderr } = repo.try("orch generate");
  expect([status, stderr]).toEqual([0, 'orch: bad.mk: plugin "make" failed: unreadable rule\n']);
  expect(repo.map()).toContain("all target named good.mk:1");
  expect(repo.map("depgraph.md")).toContain("good.mk unresolved ./gone.mk\nbad.mk imported-by good.mk\n");
  expect(repo.sh("orch status")).toContain('bad.mk: plugin "make" failed');
});

test("a malformed result says what is wrong with it", () => {
  const language =
    'defineLanguage({ name: "text", files: ["*.txt"], extract: () => ({ symbols: [{ name: "a", kind: "x", line: 0 }] }) })';
  expect(withPlugins(language, { "a.txt": "" }).try("orch generate").stderr).toMatch(
    /a\.txt: plugin "text" failed: .*a line from 1/,
  );
});

test("every stage can be tapped, in order, and async taps are awaited", () => {
  const repo = withPlugins(`{ name: "all", apply(hooks) {
    const seen = new Set();
    const later = () => new Promise((resolve) => setTimeout(resolve, 5));
    hooks.snapshot.tap("all", ({ skip }) => { seen.add("snapshot"); skip("Shop/Stock.cs", "not today"); });
    hooks.extract.tap("all", async ({ text, result, keep }) => {
      await later();
      seen.add("extract");
      keep("size", text.length);
      result.symbols = result.symbols.filter(({ name }) => name !== "TOKEN");
    });
    hooks.link.tapAsync("all", ({ addImport }, done) => {
      seen.add("link");
      addImport("tasks/billing.py", { specifier: "rpc", to: "file", path: "ui/prices.ts" });
      done();
    });
    hooks.render.tapPromise("all", async ({ map, outputs }) => {
      outputs.set("size.json", String(map.file("tasks/billing.py").kept("size")));
      seen.add("render");
    });
    hooks.write.tap("all", () => console.log([...seen].join()));
  } }`);
  expect(repo.sh("orch generate")).toContain("snapshot,extract,link,render\n");
  expect(repo.map()).not.toMatch(/Stock|TOKEN/);
  expect(repo.map("depgraph.md")).toContain("ui/prices.ts imported-by tasks/billing.py, ui/Cart.tsx\n");
  expect(repo.map("size.json")).toBe(String(SAMPLE["tasks/billing.py"].length));
  expect(repo.json("orch status --json").skipped).toEqual([{ path: "Shop/Stock.cs", reason: "not today" }]);
});

test("taps run in the order of their plugins, whichever was loaded first, unless a stage moves one", () => {
  const writer = (name, stage, more = "") => `{ name: "${name}", apply(hooks) {
    hooks.write.tap({ name: "${name}", stage: ${stage} }, () => console.log("tap ${name}")); ${more}
  } }`;
  // Its `link` tap has "second" loaded before the others.
  const plugins = [writer("first", 0), writer("second", 0, 'hooks.link.tap("x", () => {});'), writer("early", -1)];
  const printed = withPlugins(plugins.join()).sh("orch generate");
  expect(printed.match(/(?<=^tap )\w+/gm)).toEqual(["early", "first", "second"]);
});

test("a tap, a refinement or an output that throws is named, and the rest is still written", () => {
  const repo = withPlugins(`
    { name: "tapper", apply: (hooks) => hooks.extract.tap("x", ({ path }) => { if (path.endsWith(".cs")) throw new Error("one"); }) },
    defineLanguage({ name: "refiner", extends: "python", refine() { throw new Error("two"); } }),
    defineOutput({ name: "writer", file: "mine.md", render() { throw new Error("three"); } })`);
  expect(repo.try("orch generate").stderr.trim().split("\n")).toEqual([
    'orch: Shop/Stock.cs: plugin "tapper" failed in extract: one',
    'orch: tasks/billing.py: plugin "refiner" failed: two',
    'orch: mine.md: plugin "writer" failed: three',
  ]);
  expect(repo.map()).toMatch(/^Stock class[\s\S]*^charge function/m);
});

test("an output is stamped and ignored by git, and cannot leave the maps' folder", () => {
  const output = (file) =>
    `defineOutput({ name: "count", file: "${file}", render: (map) => String(map.files.length) })`;
  const repo = withPlugins(output("count.md"));
  expect(repo.sh("orch generate > /dev/null; git status --porcelain")).toBe("");
  expect(repo.map("count.md")).toBe(`<!-- git-sha: ${repo.sh("git rev-parse HEAD")} -->\n4`);
  expect(withPlugins(output("../README.md")).try("orch generate").stderr).toContain('cannot write to "../README.md"');
});

test("a command gets its arguments, --json and its help from one schema", () => {
  const repo = withPlugins(`defineCommand({
    name: "files list",
    description: "List some files",
    args: {
      words: { type: "list", positional: true, description: "what to look for" },
      maxCount: { type: "number", default: 5, description: "how many" },
    },
    async run({ words, maxCount }, { project }) {
      if (words.length === 0) throw new UserError("no words.", "Give some.");
      const { files } = await project.map();
      return files.map(({ path }) => path).filter((path) => words.some((word) => path.includes(word))).slice(0, maxCount);
    },
    format: (paths) => paths.join(" + "),
  })`);
  expect(repo.sh("orch files list Cart Stock")).toBe("Shop/Stock.cs + ui/Cart.tsx");
  expect(repo.json("orch files list ui --max-count 1 --json")).toEqual(["ui/Cart.tsx"]);
  expect(repo.sh("orch files list --help")).toMatch(/--max-count <N> +how many \(default: 5\)/);
  expect(repo.try("orch files list")).toMatchObject({ status: 1, stderr: "orch: no words.\nGive some.\n" });
  expect(repo.try("orch files list a --max-count many")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("must be a number"),
  });
});

test("a line break that a tap puts in a signature forges no line of a map", () => {
  const tap = '({ result }) => { result.symbols[0].signature = "one\\nforged"; }';
  const plugin = `{ name: "t", apply: (hooks) => hooks.extract.tap({ name: "t", stage: 500 }, ${tap}) }`;
  const repo = repoWith({
    "a.ts": "export const a = 1;\n",
    "orchestration.config.ts": `export default { plugins: [${plugin}] };`,
  });
  repo.sh("orch generate");
  expect(repo.map("compacted_source.md")).toContain("a.ts:1 one forged\n");
});
