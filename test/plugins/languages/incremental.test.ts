import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Folder, repoWith } from "../../support/repo.ts";
import { MAPS } from "../../support/sample.ts";

const NAMES = ["Aa", "Bb", "Cc"];
/** Each declares `own` and needs `used`, by its name or by the file that is named after it. */
const WRITERS = {
  kt: (own, used) => `package p\nclass ${own}(val a: ${used}, val b: J${used})\n`,
  java: (own, used) => `package p;\nclass J${own} { ${used} a; }\n`,
  c: (own, used) => `#include "${used}.h"\nint ${own}(void) { return ${used}(); }\n`,
  h: (own, used) => `#include <${used}.hpp>\nint ${own}(void);\n`,
  hpp: (own, used) => `#include "${used}.h"\nclass ${own} {};\n`,
  php: (own, used) => `<?php\nnamespace P;\nrequire '${used}.php';\nclass ${own} extends ${used} {}\n`,
  rb: (own, used) => `require "p/${used}"\nclass ${own} < ${used}\nend\n`,
  sh: (own, used) => `source "$DIR/${used}.sh"\n${own}() { ${used}; }\n`,
  sql: (own, used) => `CREATE TABLE ${own} (id int REFERENCES ${used});\n`,
  proto: (own, used) => `import "${used}.proto";\nmessage ${own} { ${used} a = 1; }\n`,
  tf: (own, used) => `variable "${own}" { default = var.${used} }\nmodule "m" { source = "../../lib/p" }\n`,
};
const pathOf = (folder, file, extension) => `${folder}/p/${extension === "java" ? "J" : ""}${file}.${extension}`;
const commands = (folder) =>
  JSON.stringify([{ directory: "/b", file: "src/p/Aa.c", command: `cc -I${folder}/p -c src/p/Aa.c` }]);

const name = fc.constantFrom(...NAMES);
const change = fc.record({ folder: fc.constantFrom("src", "lib"), file: name, own: name, used: name });
/** Each step does the same to every language, since one file that comes or goes has the others linked anew. */
const ACTIONS = ["edit", "edit", "add", "edit", "configure", "rename", "edit", "delete", "edit", "add", "edit"];

function apply(repo, action, extension, { folder, file, own, used }) {
  const path = pathOf("src", file, extension);
  const other = pathOf(folder, own, extension);
  if (action === "configure") repo.write({ "compile_commands.json": commands("lib") });
  else if (action === "add") repo.write({ [pathOf("lib", file, extension)]: WRITERS[extension](own, used) });
  else if (!repo.has(path)) return;
  else if (action === "edit") repo.write({ [path]: WRITERS[extension](own, used) });
  else if (action === "rename") fs.renameSync(repo.path(path), repo.path(other));
  else fs.rmSync(repo.path(path));
}

test.each([
  ["orch find Aa", 1],
  ["git add -A && git commit -qnm x --allow-empty", 2],
])("in each language, `%s` after any change gives the bytes of a cold run", { timeout: 180_000 }, (update, seed) => {
  const extensions = Object.keys(WRITERS);
  const sources = extensions.flatMap((extension) =>
    NAMES.map((own) => [pathOf("src", own, extension), WRITERS[extension](own, "Aa")]),
  );
  const repo = repoWith({ ...Object.fromEntries(sources), "lib/p/keep": "", "compile_commands.json": commands("src") });
  repo.sh("orch init");
  for (const extension of extensions)
    expect(repo.map("depgraph.md")).toContain(`${pathOf("src", "Bb", extension)} imports src/p/`);

  for (const [at, action] of ACTIONS.entries()) {
    const changes = fc.sample(change, { seed: 100 * seed + at, numRuns: extensions.length });
    for (const [index, extension] of extensions.entries()) apply(repo, action, extension, changes[index]);
    repo.sh(update);
    const cold = new Folder();
    cold.sh(`cp -R '${repo.root}/.' . && rm -r .git/orchestration .orchestration && orch generate`);
    for (const map of MAPS) expect(repo.map(map), `after step ${at}, ${action}`).toBe(cold.map(map));
  }
});
