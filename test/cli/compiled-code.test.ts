import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkout, repoWith, tempFolder } from "../support/repo.ts";

test("compiled code is saved by a run that changes V8's flags, used by the next, and replaced if damaged", () => {
  // A copy has a cache of its own, which no other test writes to.
  const copy = tempFolder("package");
  const isWanted = (file) => file !== path.join(checkout, "dist/cache");
  fs.cpSync(path.join(checkout, "dist"), path.join(copy, "dist"), { recursive: true, filter: isWanted });
  for (const name of ["package.json", "node_modules"]) fs.symlinkSync(path.join(checkout, name), path.join(copy, name));
  const repo = repoWith({});
  const parseOne = (name) => {
    repo.write({ [`${name}.go`]: `package p\nfunc ${name}() {}\n` });
    expect(repo.sh(`node ${copy}/dist/bin/orch.cjs find ${name}`)).toContain(`${name}.go`);
    return repo.sh(`find ${copy}/dist/cache -name '*.cjs' -printf '%i %T@ %f\\n' | sort`);
  };

  parseOne("First");
  const saved = parseOne("Second");
  expect(saved).toContain("orch.cjs");
  expect(parseOne("Third")).toBe(saved);
  repo.sh(`find ${copy}/dist/cache -name orch.cjs -exec truncate -s 5 {} +`);
  parseOne("Fourth");
  expect(repo.sh(`find ${copy}/dist/cache -name orch.cjs -size -2`)).toBe("");
});
