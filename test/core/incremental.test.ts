import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Folder, repoWith } from "../support/repo.ts";
import { MAPS } from "../support/sample.ts";

const NAMES = ["a", "b", "c"];
const WRITERS = {
  ts: (own, used) => `import { ${used} } from "@/${used}";\nexport const ${own} = 1;\n`,
  py: (own, used) => `from . import ${used}\ndef ${own}(): pass\n`,
  cs: (own, used) => `namespace N;\npublic class T${own} { T${used} Field; }\n`,
  go: (own, used) => `package src\nfunc ${own}() { ${used}() }\n`,
  vue: (own, used) => `<script setup>\nimport { ${used} } from "./${used}";\nconst ${own} = 1;\n</script>\n`,
};
const tsconfig = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });

const name = fc.constantFrom(...NAMES);
const folder = fc.constantFrom("src", "lib");
const step = fc.record({
  action: fc.constantFrom("edit", "edit", "edit", "rename", "delete", "configure", "commit"),
  extension: fc.constantFrom(...Object.keys(WRITERS)),
  folder,
  file: name,
  own: name,
  used: name,
});

function apply(repo, { action, extension, folder, file, own, used }) {
  const path = `src/${file}.${extension}`;
  if (action === "edit") repo.write({ [path]: WRITERS[extension](own, used) });
  if (action === "rename" && repo.has(path)) fs.renameSync(repo.path(path), repo.path(`${folder}/${own}.${extension}`));
  if (action === "delete") fs.rmSync(repo.path(path), { force: true });
  if (action === "configure") repo.write({ "tsconfig.json": tsconfig(folder) });
  if (action === "commit") repo.sh("git add -A && git commit -qnm x --allow-empty");
}

// A query and a commit render only what changed, and keep the rest of the maps on disk. `generate` renders it all.
test.each([
  ["orch generate", 1],
  ["orch find a", 2],
  ["git add -A && git commit -qnm x --allow-empty", 3],
])("after any edits, renames and deletions, `%s` gives the bytes of a cold run", (update, seed) => {
  const sources = Object.entries(WRITERS).flatMap(([extension, write]) =>
    NAMES.map((own) => [`src/${own}.${extension}`, write(own, "a")]),
  );
  const repo = repoWith({ ...Object.fromEntries(sources), "lib/keep": "", "tsconfig.json": tsconfig("src") });
  repo.sh("orch init");
  for (const [at, change] of fc.sample(step, { seed, numRuns: 18 }).entries()) {
    apply(repo, change);
    repo.try(update);
    if (at % 2 === 0) continue;
    const cold = new Folder();
    cold.sh(`cp -R '${repo.root}/.' . && rm -r .git/orchestration .orchestration && orch generate`);
    for (const map of MAPS) expect(repo.map(map), `after step ${at}`).toBe(cold.map(map));
  }
});

test("an import into the maps' folder follows the file that comes and goes there", () => {
  const repo = repoWith({ "a.ts": 'import "./.orchestration/plugins/own";\n' });
  repo.sh("orch init");
  repo.write({ ".orchestration/plugins/own.ts": "export {};\n" });
  repo.sh("git add -A && git commit -qm added");
  expect(repo.map("depgraph.md")).not.toContain("a.ts unresolved");
  repo.sh("git rm -q .orchestration/plugins/own.ts && git commit -qm removed");
  expect(repo.map("depgraph.md")).toContain("a.ts unresolved");
});
