import { type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

/** Such crates often need another toolchain or target. */
const SIDE_CRATE = /(?:^|\/)(?:target|fuzz|examples?|templates?|benches|tests)(?:\/|$)/;

export const rust: Ecosystem = {
  name: "rust",
  markers: ["Cargo.toml"],
  // Without `--workspace`, Cargo takes only the root package, or the default members.
  jobs: {
    test: [{ use: "cargo test --workspace" }],
    build: [{ use: "cargo build --workspace" }],
    typecheck: [{ use: "cargo check --workspace" }],
    lint: [{ use: "cargo clippy --workspace" }],
  },
  modules: cratesOf,
  allowed: [{ use: under("cargo", "test, build, run, doc, check, clippy, fmt") }],
  manifests: ["Cargo.toml"],
  lockFiles: ["Cargo.lock"],
  testSettings: [
    {
      files: ["Cargo.toml"],
      keys: ["workspace.members", "workspace.exclude", "package.autotests", "lib.test", "lib.doctest", "lib.harness"],
    },
    { files: ["Cargo.toml"], lines: /^\s*(?:test|harness)\s*=\s*false|^\s*required-features\b/ },
    { files: [".cargo/config{,.toml}"], lines: /\brunner\b/ },
  ],
  testSyntax: {
    files: /\.rs$/,
    declaration: /#\[(?:\w+::)*(?:test|rstest)\b[^\]]*\]\s*(?:#\[[^\]]*\]\s*)*(?:pub )?(?:async )?fn (?<name>\w+)/,
    skip: /#\[(?:cfg_attr\(.*)?ignore\b/,
  },
};

/** A workspace says what belongs to it. Without one, Cargo tests no crate below, not even a path dependency. */
function cratesOf(folder: ProjectFolder): string[] {
  const isWorkspace = (place: string) => /^\s*\[workspace\b/m.test(folder.at(place).read("Cargo.toml"));
  if (isWorkspace(".")) return ["."];
  const crates = folder.subfolders().filter((place) => !SIDE_CRATE.test(place) && folder.at(place).has("Cargo.toml"));
  const workspaces = crates.filter(isWorkspace);
  return [".", ...crates.filter((place) => !workspaces.some((outer) => place.startsWith(`${outer}/`)))];
}
