import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../support/repo.ts";

const config = (comments) => ({
  "orchestration.config.ts": `import { defineOutput } from "orchestration-kit";
const output = ([file, comment]) => defineOutput({ name: file, file, comment, render: () => "one\\ntwo\\n" });
export default { plugins: Object.entries(${JSON.stringify(comments)}).map(output), options: { publish: {} } };`,
});
const COMMENTS = { "a.yaml": "#", "a.css": ["/*", "*/"], "a.csv": false, "a.json": "//" };

function expectFirstLines(read, text) {
  expect(Object.keys(COMMENTS).map(read)).toEqual([
    `# ${text}\none\ntwo\n`,
    `/* ${text} */\none\ntwo\n`,
    "one\ntwo\n",
    `// ${text}\none\ntwo\n`,
  ]);
}

test("an output's comment syntax holds for its stamp, a new stamp and its published copy", () => {
  const repo = initialisedRepo({ "a.ts": "", ...config(COMMENTS) });
  for (const script of ["git commit -qm x --allow-empty", "echo 'let a' > a.ts; git commit -qam y"]) {
    repo.sh(script);
    expectFirstLines((name) => repo.map(name), `git-sha: ${repo.sh("git rev-parse HEAD")}`);
    expect(repo.json("orch status --json").state).toBe("fresh");
  }
  const mark = "Published by orch on every commit. After a merge, or on a conflict, run `orch publish`.";
  expectFirstLines((name) => repo.read(`docs/maps/${name}`), mark);

  repo.write(config({ "a.css": "//" })).sh("git commit -qam z");
  expect(repo.has("docs/maps/a.yaml")).toBe(false);
  expect(repo.read("docs/maps/a.css")).toBe(`// ${mark}\none\ntwo\n`);
});

test.each([true, "", "#\n", [["/*"]]])("the comment syntax %j is refused", (comment) => {
  expect(repoWith(config({ "a.yaml": comment })).try("orch generate").stderr).toContain("no usable `comment`");
});
