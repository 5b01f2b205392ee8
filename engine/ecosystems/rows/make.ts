import type { Ecosystem } from "../ecosystem.ts";

const target = (name: string) => [
  { when: [{ file: "Makefile", holds: new RegExp(`^${name}\\s*:(?!=)`, "m") }], use: `make ${name}` },
];

export const make: Ecosystem = {
  name: "make",
  markers: ["Makefile"],
  jobs: { test: target("test"), build: target("build"), typecheck: target("typecheck"), lint: target("lint") },
  covers: (_outer, _inner, script) => /\$[({]MAKE[)}].*-C *\$/.test(script),
  allowed: [{ use: ["make"] }],
  scripts: { file: "Makefile", read: readTargets },
  testSettings: [{ files: ["{GNUm,m,M}akefile", "*.mk", "{j,J}ustfile", "Taskfile.y{a,}ml"] }],
};

/** Each target's prerequisites and recipe. */
function readTargets(makefile: string): Record<string, string> {
  const rules = makefile.matchAll(/^([\w./-]+)\s*:(?!=)(.*(?:\r?\n\t.*)*)/gm);
  return Object.fromEntries([...rules].map(([, name, body]) => [name, body]));
}
