import path from "node:path";
import { type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

export const go: Ecosystem = {
  name: "go",
  markers: ["go.mod", "go.work"],
  jobs: {
    test: [{ use: "go test ./..." }],
    testFile: [{ use: "go test {folder}" }],
    build: [{ use: "go build ./..." }],
    lint: [{ when: [".golangci.*"], use: "golangci-lint run" }, { use: "go vet ./..." }],
  },
  modules: modulesOf,
  allowed: [{ use: [...under("go", "test, build, run, doc, vet, fmt, mod download"), "gofmt"] }],
  manifests: ["go.mod", "go.work"],
  lockFiles: ["go.sum"],
  testSyntax: {
    files: /_test\.go$/,
    declaration: /\bfunc (?:\([^)\n]*\) )?(?<name>(?:Test|Fuzz|Example)\w*)\(/,
    skip: /\.Skip(?:f|Now)?\(|^\/\/go:build /,
  },
};

/** `./...` stops at a folder that has a `go.mod` of its own. */
function modulesOf(folder: ProjectFolder): string[] {
  const folders = [".", ...folder.subfolders()];
  const modules = folder.has("go.work") ? workspaceOf(folder) : folders.filter((each) => folder.at(each).has("go.mod"));
  const innermostFirst = modules.toSorted((a, b) => b.length - a.length);
  const moduleOf = (each: string) => innermostFirst.find((module) => `${each}/`.startsWith(`${module}/`)) ?? ".";
  // Go fails on a module with no package, such as one that only pins tools behind a build tag.
  const withPackages = modules.filter((module) =>
    [module, ...folders].some((each) => moduleOf(each) === module && hasPackage(folder.at(each))),
  );
  return withPackages.length > 0 ? withPackages : modules;
}

/** Go refuses to run in a module that the workspace leaves out. */
function workspaceOf(folder: ProjectFolder): string[] {
  const text = folder.read("go.work").replace(/\/\/.*/g, "");
  return [...text.matchAll(/^\s*use\s*(?:\(([^)]*)\)|(.+))/gm)]
    .flatMap(([, block, single]) => (block ?? single ?? "").split("\n"))
    .map((line) => line.trim().replace(/^["`]|["`]$/g, ""))
    .filter(Boolean)
    .map((module) => path.posix.join(module, ".").replace(/\/$/, ""))
    .filter((module) => !module.startsWith("..") && !path.isAbsolute(module));
}

const hasPackage = (folder: ProjectFolder): boolean =>
  folder.find("*.go").some((file) => !/^\/\/go:build (?!!|linux|unix|darwin|go1|cgo)/m.test(folder.read(file)));
