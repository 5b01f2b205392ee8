// Builds dist/: the library as ESM, and the commands as CommonJS, which Node starts sooner.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";

const root = path.dirname(import.meta.dirname);
process.chdir(root);
const require = createRequire(import.meta.url);
const manifest = require("../package.json");
const packageFolder = (name) => path.join(root, "node_modules", name);

const missing = Object.keys(manifest.devDependencies).filter((name) => !fs.existsSync(packageFolder(name)));
if (missing.length > 0) throw new Error(`Not installed: ${missing.join(", ")}. Run: npm ci --ignore-scripts`);

function packagesIn({ moduleIds }) {
  const names = moduleIds.map((id) => /.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(id)?.[1]);
  return [...new Set(names.filter(Boolean))];
}

function licenceOf(name) {
  const file = fs.readdirSync(packageFolder(name)).find((entry) => /^licen[cs]e/i.test(entry));
  const text = fs.readFileSync(path.join(packageFolder(name), file ?? "README.md"), "utf8");
  // A package without such a file has its licence at the end of its README.
  return `# ${name}\n\n${(file ? text : /^#+ licen[cs]e\s(.+)/ims.exec(text)[1]).trim()}\n`;
}

/** Dependencies that hot paths load are bundled all the same: one file loads faster than a package. */
const HOT = ["tapable", "valibot"];
const isExternal = (id) =>
  isBuiltin(id) ||
  Object.keys(manifest.dependencies).some((name) => !HOT.includes(name) && (id === name || id.startsWith(`${name}/`)));

const shared = {
  platform: "node",
  checks: { ineffectiveDynamicImport: false },
  external: isExternal,
  tsconfig: "tsconfig.json",
  // Lets a plugin load only those parts of the kits and of the engine that it takes names from.
  treeshake: { moduleSideEffects: [{ test: /(?:plugins[\\/]kits|engine)[\\/]/, sideEffects: false }] },
  resolve: { mainFields: ["module", "main"] },
};

/** The bundler gives each chunk its own copy of every member of `fs` and `path`, which takes milliseconds in all. */
const cheapBuiltins = {
  name: "cheap-builtins",
  renderChunk: (code) =>
    code.replace(/^(node_\w+) = (?:\w+\.)?__toESM\(\1(?:, 1)?\);$/gm, "$1 = { __proto__: $1, default: $1 };"),
};

/** Each file costs most of a millisecond to load, so what is always loaded together is one. With what they import: */
const GROUPS = {
  // Every hook and command.
  base: /(?:core[\\/](?:index|workspace)|languages[\\/](?:go|java|ruby|shell|sql|proto|terraform|kotlin|php|c|rust)[\\/]index|cli[\\/]terminal|presets[\\/]catalog|text[\\/](?:count|lines|symbols))\.ts$|valibot/,
  // Whatever takes a snapshot.
  pipeline: /core[\\/]pipeline[\\/]pipeline\.ts$/,
  // Whatever builds a map.
  stages:
    /(?:core[\\/]pipeline[\\/]build|plugins[\\/](?:(?:languages[\\/]\w+|queries[\\/]find)[\\/]index|outputs[\\/](?:compaction|depgraph|symbols)))\.ts$/,
};

const TEAM_PAGE = "plugins/sessions/team/page/app";

fs.rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...shared,
    input: {
      index: "core/index.ts",
      plugins: "plugins/index.ts",
      kits: "plugins/kits/index.ts",
      testing: "core/testing/index.ts",
    },
    output: { dir: "dist/lib", format: "esm", chunkFileNames: "chunks/[name]-[hash].js" },
  }),
  // Only a team with workers loads this. As packages it would take 12 MB of every install.
  build({
    input: require.resolve("@dbos-inc/dbos-sdk"),
    platform: "node",
    // What it loads only for features that we do not use.
    external: /^(?:@opentelemetry\/|@dbos-inc\/dbos-enterprise|winston|pg-native|pg-cloudflare)/,
    output: { file: "dist/dbos.cjs", format: "cjs", minify: true, keepNames: true },
  }),
  // This runs inside OpenCode, so it shares no chunk with the library.
  build({ ...shared, input: "hooks/opencode/plugin.ts", output: { file: "dist/opencode/plugin.js", format: "esm" } }),
  build({
    ...shared,
    input: { orch: "cli/orch.ts", "agent-hook": "cli/agent-hook.ts", "extract-worker": "cli/extract-worker.ts" },
    plugins: [cheapBuiltins],
    output: {
      dir: "dist/bin/chunks",
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      comments: false,
      codeSplitting: { groups: Object.entries(GROUPS).map(([name, test], at) => ({ name, test, priority: 10 - at })) },
      // `import()` would start Node's ES module loader, and does not work in code from the launcher's cache.
      dynamicImportInCjs: false,
    },
  }),
  ...["orch", "claude-hook"].map((name) =>
    build({
      ...shared,
      input: `cli/bin/${name}.ts`,
      plugins: [cheapBuiltins],
      output: { file: `dist/bin/${name}.cjs`, format: "cjs" },
    }),
  ),
  build({
    input: "plugins/queries/graph/page/main.ts",
    // The page takes only the router from MSAGL, which does not declare that the rest can be dropped.
    treeshake: { moduleSideEffects: [{ test: /@msagl/, sideEffects: false }] },
    // `orch graph --html` inlines this, so the libraries' licences go wherever the page does.
    output: {
      file: "dist/graph/page.js",
      format: "iife",
      minify: true,
      postBanner: (chunk) => `/*!\n${packagesIn(chunk).sort().map(licenceOf).join("\n")}*/`,
    },
  }),
  build({
    input: `${TEAM_PAGE}/main.tsx`,
    tsconfig: `${TEAM_PAGE}/tsconfig.json`,
    output: { file: "dist/team/page.js", format: "iife", minify: true },
  }),
]);
for (const name of ["index.html", "page.css"]) fs.copyFileSync(`${TEAM_PAGE}/${name}`, `dist/team/${name}`);
fs.chmodSync("dist/bin/orch.cjs", 0o755);
for (const name of ["page.css", "drawing.css"])
  fs.copyFileSync(`plugins/queries/graph/page/${name}`, `dist/graph/${name}`);

// A grammar's package compiles a native module when installed, so users get only its WebAssembly.
// Packed, these take a tenth of the room, which keeps the install under 55 MB.
const PACKED = [
  ...["bash", "cpp", "go", "java", "php", "ruby", "rust"].map((name) => `tree-sitter-${name}`),
  "@tree-sitter-grammars/tree-sitter-kotlin",
];
const GRAMMARS = ["tree-sitter-python", ...PACKED];
fs.mkdirSync("dist/grammars");
const wasmOf = (name) => fs.readFileSync(path.join(packageFolder(name), `${path.basename(name)}.wasm`));
fs.writeFileSync("dist/grammars/tree-sitter-python.wasm", wasmOf("tree-sitter-python"));
for (const name of PACKED) fs.writeFileSync(`dist/grammars/${path.basename(name)}.wasm.gz`, gzipSync(wasmOf(name)));

const chunks = bundles.flatMap(({ output }) => output).filter(({ type }) => type === "chunk");
const licences = [...new Set([...chunks.flatMap(packagesIn), ...GRAMMARS])].sort().map(licenceOf);
fs.writeFileSync("dist/THIRD-PARTY-LICENSES.md", licences.join("\n"));

const id = createHash("sha256").update(JSON.stringify(manifest.dependencies));
for (const { code } of chunks) id.update(code);
for (const name of GRAMMARS) id.update(wasmOf(name));
fs.writeFileSync("dist/build-id", id.digest("hex").slice(0, 16));

/** tsc declares every source file. Those that no export leads to would take megabytes of each install. */
function pruneDeclarations() {
  const reached = new Set(Object.values(manifest.exports).flatMap(({ types }) => (types ? path.resolve(types) : [])));
  for (const file of reached) {
    for (const [, stem] of fs.readFileSync(file, "utf8").matchAll(/(?:from |import[ (])["'](\.[^"']*)\.ts["']/g))
      reached.add(path.resolve(path.dirname(file), `${stem}.d.ts`));
  }
  for (const name of fs.readdirSync("dist/types", { recursive: true })) {
    const file = path.resolve("dist/types", name);
    if (name.endsWith(".d.ts") && !reached.has(file)) fs.rmSync(file);
  }
}

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, [path.join(packageFolder("typescript"), "bin", "tsc")], { stdio: "inherit" });
  pruneDeclarations();
}
