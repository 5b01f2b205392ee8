// Bundles the private engine for one run. Needs a build.
import fs from "node:fs";
import path from "node:path";
import { build } from "rolldown";

// Beside the library's own chunks, from where the package's grammars and dependencies are found.
const checkout = path.resolve(import.meta.dirname, "../../..");
const folder = path.join(checkout, "dist/lib/fit");
const { dependencies } = JSON.parse(fs.readFileSync(path.join(checkout, "package.json"), "utf8"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
await build({
  input: path.join(import.meta.dirname, "private.ts"),
  platform: "node",
  external: Object.keys(dependencies).map((name) => new RegExp(`^${name}(?:/|$)`)),
  tsconfig: path.join(checkout, "tsconfig.json"),
  resolve: { mainFields: ["module", "main"] },
  logLevel: "silent",
  output: { dir: folder },
});
export const engine = await import(path.join(folder, "private.js"));

export const openProject = (repo) =>
  engine.Workspace.open(engine.locate(repo), { catalog: engine.catalog, policy: "none", warn: console.error });
