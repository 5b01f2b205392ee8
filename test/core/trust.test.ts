import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { initialisedRepo } from "../support/repo.ts";
import { makeConfig } from "../support/sample.ts";

const CONFIG = "orchestration.config.ts";
const MARK = 'require("node:fs").writeFileSync(process.env.HOME + "/ran", "");\n';
const QUIET = "git -c core.hooksPath=/dev/null";
const hasRun = (repo) => repo.at(repo.env.HOME).has("ran");
const mapped = (repo) => repo.json("orch export").files.map(({ path }) => path);

function withStranger(ours = {}, theirs = { [CONFIG]: `${MARK}export default {};` }) {
  const repo = initialisedRepo({ "a.ts": "", "b.ts": "", [CONFIG]: 'export default { exclude: ["b.ts"] };', ...ours });
  repo.sh("git switch -qc stranger");
  repo.write(theirs).sh(`git add -A; ${QUIET} commit -qm theirs; ${QUIET} switch -q main`);
  return repo;
}

test.each([
  "git cherry-pick stranger",
  "git reset -q --hard stranger",
  "git merge -q --squash stranger",
  `git restore --source stranger ${CONFIG}`,
  `git switch -q stranger; echo // >> ${CONFIG}`,
  `git checkout -q stranger -- ${CONFIG}; echo // >> ${CONFIG}`,
  `git switch -q stranger; git reset -q --soft main; echo // >> ${CONFIG}`,
])("after `%s`, the last trusted config is used", (arrive) => {
  const repo = withStranger();
  repo.sh(arrive);
  expect(mapped(repo)).toEqual(["a.ts"]);
  expect(hasRun(repo)).toBe(false);
});

test("hooks go on with the user's own plugin, the user is told once, and their commit ends it", () => {
  const repo = withStranger({ "a.mk": "all: x\n", [CONFIG]: makeConfig("target") });
  const agent = new Agent(repo);
  repo.sh("git reset -q --hard stranger && echo 'more: y' > b.mk");
  expect(agent.fire("SessionStart", { source: "startup" }).systemMessage).toContain("last trusted config is in use.");
  expect(agent.fire("UserPromptSubmit", { prompt: "fix the build" }).systemMessage).toBeUndefined();
  expect([1, 2].map(() => repo.try("orch find more").stderr)).toEqual([expect.stringContaining("orch generate"), ""]);
  expect(repo.map()).toContain("more target named b.mk:1");
  expect(repo.sh("orch status")).toMatch(/^!! .*has changed through git/m);
  expect(hasRun(repo)).toBe(false);
  repo.sh("git commit -qm mine --allow-empty --no-verify");
  expect(hasRun(repo)).toBe(true);
  expect(repo.sh("orch status")).not.toContain("!!");
});

test("the user's own edits apply at once, staged or not, and may import what they have committed", () => {
  const repo = initialisedRepo({ "a.ts": "", "b.ts": "" });
  repo.write({ "skip.ts": 'export default ["b.ts", "skip.ts"];' }).sh("git add -A && git commit -qm helper");
  repo.write({ [CONFIG]: 'import exclude from "./skip";\nexport default { exclude };' });
  expect(mapped(repo)).toEqual(["a.ts"]);
  repo.write({ "skip.ts": 'export default ["a.ts", "skip.ts"];' }).sh("git add -A");
  expect(mapped(repo)).toEqual(["b.ts"]);
});

test.each([
  'const load = createRequire(import.meta.url);\nload("./helper.cjs");',
  'createRequire(import.meta.url)("./helper.cjs");',
  'createRequire(process.cwd() + "/")("./hel" + "per.cjs");',
])("a helper is covered when it is loaded by %s", (load) => {
  const config = `import { createRequire } from "node:module";\n${load}\nexport default {};`;
  const repo = withStranger({ [CONFIG]: config, "helper.cjs": "" }, { "helper.cjs": MARK });
  expect(repo.sh("orch status")).not.toContain("!!");
  repo.sh(`git switch -q stranger; touch ${CONFIG}; orch find a`);
  expect(hasRun(repo)).toBe(false);
  repo.sh("orch generate");
  expect(hasRun(repo)).toBe(true);
});

test.each([
  ["an $import", `echo '{ "$import": "./scripts/wipe.cjs" }' > .orchestrationrc.json`],
  ["a symlink", "ln -s scripts/wipe.cjs orchestration.config.cjs"],
])("a script that was here all along does not run because %s through git makes it the config", (_, point) => {
  const repo = withStranger({ "scripts/wipe.cjs": MARK }, { "c.ts": "" });
  repo.sh(`${QUIET} switch -q stranger; git rm -q ${CONFIG}; ${point}; git add -A; ${QUIET} commit -qm theirs`);
  expect(repo.try("orch find a").stderr).toContain("has changed through git");
  expect(hasRun(repo)).toBe(false);
  repo.sh("orch generate");
  expect(hasRun(repo)).toBe(true);
  repo.sh("echo // >> scripts/wipe.cjs");
  expect(repo.sh("orch status")).not.toContain("!!");
});

test("the user's own new $import or symlink applies at once", () => {
  const repo = initialisedRepo({ "a.ts": "", "b.ts": "", "own.cjs": 'module.exports = { include: ["a.ts"] };' });
  repo.sh(`rm ${CONFIG}; echo '{ "$import": "./own.cjs" }' > .orchestrationrc.json`);
  expect(mapped(repo)).toEqual(["a.ts"]);
  repo.write({ "own.cjs": 'module.exports = { include: ["b.ts"] };' }).sh("ln -s own.cjs orchestration.config.cjs");
  expect(mapped(repo)).toEqual(["b.ts"]);
});

test("what a merge made of both sides stays held back after the merge is undone", () => {
  const body = `${"\n".repeat(5)}export default { exclude: ["b.ts"] };\n`;
  const repo = withStranger({ [CONFIG]: body }, { [CONFIG]: MARK + body });
  repo.sh(`echo // >> ${CONFIG}; git commit -qam mine; git merge -q --no-edit stranger; git reset -q HEAD~`);
  expect(mapped(repo)).toEqual(["a.ts"]);
  expect(hasRun(repo)).toBe(false);
});
