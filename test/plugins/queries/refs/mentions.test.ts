import { expect, test } from "vitest";
import { withoutFiles } from "../../../../core/pipeline/withheld.ts";
import { projectOf } from "../../../support/query.ts";
import { repoWith } from "../../../support/repo.ts";

const placesOf = (rows) => rows.map(({ path, line }) => `${path}:${line}`);

/** For each kind of file: lines that a rename must not miss, and lines that are some other thing's. */
const LINES = {
  ts: {
    due: [
      'row["tally"] = 1;',
      "any.tally();",
      "const s = `$tallyho tally`;",
      'go(other.x, "tally");',
      "class {{ tally",
    ],
    other: ["// tally", "const tallyho = 1;", "/* tally of it\n */"],
  },
  py: {
    due: ['row["tally"] = 1', "def f(a): return a.tally", 'patch("cart.Cart.tally")', "undeclared.tally()"],
    other: ["# tally", "x = 1  # tally", "def g(tally): return tally + 1"],
  },
  html: { due: ["<p>{{ cart.tally }}</p>", "# tally"], other: ["<p>tallyho</p>"] },
  yml: { due: ["tally: 3"], other: ["tally_ho: 3"] },
  rb: { due: ["cart.tally"], other: ["Tally"] },
};

test.each([1, 2, 3, 4, 5, 6])("every hit of git grep is listed, unless it is another's (seed %i)", (seed) => {
  let state = seed * 7919;
  const pick = (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
  const files = { "cart.ts": "export class Cart {\n  tally() {}\n}\n", "cart.py": "class Cart:\n  tally = 1\n" };
  for (let count = 0; count < 15; count++) {
    const [kind, { due, other }] = pick(Object.entries(LINES));
    files[`src/f${count}.${kind}`] = Array.from({ length: 5 }, () => `${pick([...due, ...other])}\n`).join("");
  }
  const repo = repoWith(files);
  const { declarations, references, mentions } = JSON.parse(repo.sh("orch refs Cart.tally --json"));
  const wanted = repo
    .sh("git grep -nw tally")
    .split("\n")
    .map((row) => /^(.+?\.(\w+):\d+):(.*)/.exec(row))
    .filter(([, , kind, text]) => !LINES[kind].other.some((line) => line.startsWith(text)))
    .map(([, place]) => place);
  expect(wanted.length).toBeGreaterThan(20);
  expect(placesOf([...declarations, ...references, ...mentions]).sort()).toEqual(wanted.sort());
});

test("a name that no mapped file declares is listed where it stands", async () => {
  const project = await projectOf({ "a.ts": "", "lib/search.ex": "defmodule VacancySearch do\nend\n" });
  const { text } = await project.run("refs", { targets: ["VacancySearch"] });
  expect(text()).toContain("lib/search.ex:1: defmodule VacancySearch do");
  await expect(project.run("trace", { from: "VacancySearch" })).rejects.toThrow("lib/search.ex:1");
});

test("lock files, minified files and excluded ones are not searched, and secrets stay masked", () => {
  const repo = repoWith({
    "orchestration.config.json": '{ "exclude": ["private"] }',
    "a.ts": "export function tally() {}\n",
    "private/notes.txt": "tally\n",
    "yarn.lock": "tally\n",
    "data.json": `[${'"tally",'.repeat(2000)}0]`,
    ".env": "tally=hunter2hunter2\n",
  });
  const { mentions } = JSON.parse(repo.sh("orch refs tally --json"));
  expect(mentions).toEqual([{ path: ".env", line: 1, text: "tally=…" }]);
  expect(repo.sh("orch refs hunter2hunter2 2>&1 || true")).toContain("there is no symbol");
});

test("a withheld text file is counted, and cannot be read", async () => {
  const whole = await (await projectOf({ "a.ts": "", "open.md": "a", "secret.md": "b" })).map();
  const map = withoutFiles(whole, ["secret.md"]);
  expect(map.withheld).toBe(1);
  expect(map.texts.read(whole.texts.paths)).toEqual([{ path: "open.md", text: "a" }]);
});

test("context and find reach a setting by its words", async () => {
  const settings = "server:\n  port: 80\nratelimiter:\n  authentication:\n    limitForPeriod: 3\n";
  const project = await projectOf({ "login.ts": "export function login() {}\n", "app.yaml": settings });
  const words = "where is the rate limit for authentication configured".split(" ");
  expect((await project.run("context", { words })).text()).toContain("5     limitForPeriod: 3");
  expect((await project.run("find", { words })).text()).toContain("app.yaml:3: ratelimiter:");
});

test.each([
  ["run.sh", "echo $tally"],
  ["beans.xml", '<bean class="Outer$tally$Inner"/>'],
  ["notes.md", "Call “tally”—twice."],
  ["notes.md", "使用tally函数"],
  ["b.py", 'run("echo $tally")'],
  ["b.py", 'def f(tally):\n  print(tally)\n  run("select tally from t")'],
  ["b.py", 'def f(tally):\n  run("select tally from t", tally)'],
  ["b.py", 'run("""select price\n  * tally from t""")'],
  ["b.py", 'say("Order # {{ tally }}")'],
])("in %s, the last line of %j is a mention, and no other", async (path, text) => {
  const project = await projectOf({ "a.py": "def tally(): pass\n", "c.md": "tally$ tallyé\n", [path]: text });
  const { data } = await project.run("refs", { targets: ["tally"] });
  expect(placesOf(data.mentions)).toEqual([`${path}:${text.split("\n").length}`]);
});

test("a member of a dictionary, or of a library's type, may be ours, and one of an import is not", async () => {
  const lines = [
    'import lib, { type Mocked } from "lib";',
    "export const labels: Record<string, string> = { tally: '' };",
    "export const first = () => labels.tally;",
    "export const second = (mock: Mocked<typeof labels>) => mock.tally;",
    "lib.tally();",
  ];
  const project = await projectOf({ "package.json": '{ "dependencies": { "lib": "1" } }', "a.ts": lines.join("\n") });
  const { data } = await project.run("refs", { targets: ["labels.tally"] });
  expect(placesOf([...data.references, ...data.mentions])).toEqual(["a.ts:3", "a.ts:4"]);
});
