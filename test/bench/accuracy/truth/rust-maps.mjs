// Prints what rustc finds in each file of a workspace, from its dump of the resolved program.
// Nothing is fetched, so a target that needs a crate from outside the workspace is left out.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

const FRAME = /^(?:path: )?(Item|ImplItem|TraitItem|ForeignItem|FieldDef|Variant|Path) \{$/;
const SPAN = /^(inner_)?span: (.+?):(\d+):\d+: \d+:\d+ \(#(\d+)\)/;
const ID = /DefId\(\d+:\d+ ~ (\w+)\[\w+\](.*?)\),/;

const repo = fs.realpathSync(process.argv[2]);
const built = fs.mkdtempSync(path.join(os.tmpdir(), "orch-rust-"));
const options = { cwd: repo, env: { ...process.env, RUSTC_BOOTSTRAP: "1" }, stdio: ["ignore", "pipe", "ignore"] };
const { packages } = JSON.parse(
  execFileSync("cargo", ["metadata", "--no-deps", "--offline", "--format-version=1"], options),
);
const libraries = new Map();
const dumps = [];
for (const crate of packages) {
  for (const target of crate.targets.filter(({ kind }) => ["lib", "bin", "test"].includes(kind[0]))) {
    const isLibrary = target.kind[0] === "lib";
    const words = [...flagsOf(crate, target), ...(isLibrary ? [] : externOf(crate))];
    // A library whose tests need a crate from outside is read without them.
    const mode = ["--test", ...(isLibrary ? ["--crate-type=lib"] : [])].find((one) =>
      compiles([...words, one], "check"),
    );
    if (mode) dumps.push(await dump([...words, mode]));
  }
}
fs.rmSync(built, { recursive: true });
console.log(JSON.stringify(judge(dumps.flat())));

function compiles(words, output) {
  return spawnSync("rustc", [...words, "--emit=metadata", "-o", path.join(built, output)], options).status === 0;
}

/** With the default features, apart from those that bring in a crate. */
function flagsOf(crate, { name, edition, src_path: source }) {
  const features = new Set(["default"]);
  const isOptional = (word) => word.startsWith("dep:") || /^[^?]+\//.test(word);
  for (const feature of features) {
    for (const next of crate.features[feature] ?? [])
      if (crate.features[next]?.some(isOptional) === false) features.add(next);
  }
  const siblings = packages.filter((one) => crate.dependencies.some((used) => used.name === one.name && !used.kind));
  return [
    ...[path.relative(repo, source), `--crate-name=${name.replaceAll("-", "_")}`, `--edition=${edition}`, `-L${built}`],
    ...[
      "--cap-lints=allow",
      ...[...features].map((feature) => `--cfg=feature="${feature}"`),
      ...siblings.flatMap(externOf),
    ],
  ];
}

function externOf(crate) {
  const target = crate.targets.find(({ kind }) => kind[0] === "lib");
  if (!target) return [];
  const name = target.name.replaceAll("-", "_");
  if (!libraries.has(name))
    libraries.set(name, compiles([...flagsOf(crate, target), "--crate-type=lib"], `lib${name}.rmeta`));
  return libraries.get(name) ? [`--extern=${name}=${path.join(built, `lib${name}.rmeta`)}`] : [];
}

async function dump(words) {
  const { stdout } = spawn("rustc", [...words, "-Zunpretty=hir-tree"], options);
  const [nodes, open] = [[], []];
  const lines = readline.createInterface({ input: stdout });
  lines.on("line", (indented) => {
    const line = indented.trimStart();
    const indent = indented.length - line.length;
    if (indent === open.at(-1)?.indent) nodes.push(open.pop());
    const [, type] = FRAME.exec(line) ?? [];
    if (type) return open.push({ type, indent, ids: [] });
    const node = open.at(-1);
    if (!node) return;
    const isOwn = indent === node.indent + 4;
    if (isOwn) node.field = line.split(":")[0];
    if (isOwn && node.field === "kind") node.kind = /^kind: (\w+)/.exec(line)[1];
    const span = SPAN.exec(line);
    if (span?.[1]) node.inner = path.normalize(span[2]);
    else if (span && isOwn)
      Object.assign(node, { file: path.normalize(span[2]), line: +span[3], isWritten: span[4] === "0" });
    const id = ["owner_id", "def_id", "res"].includes(node.field) && ID.exec(line);
    if (id) node.ids.push(id[1] + id[2]);
  });
  await new Promise((resolve) => lines.on("close", resolve));
  return nodes;
}

function judge(nodes) {
  const truth = {};
  const declarations = nodes.filter(({ type }) => type !== "Path");
  const byId = new Map(declarations.map((node) => [node.ids[0], node]));
  const parentOf = (id) => id.split("::").slice(0, -1).join("::");
  const homeOf = (id) =>
    byId.get(id)?.inner ?? byId.get(id)?.file ?? (/\{constructor#\d+\}$/.test(id) ? homeOf(parentOf(id)) : undefined);
  const isLocal = (id) => id !== "" && (/^(?:Fn|Const|Static)$/.test(byId.get(id)?.kind) || isLocal(parentOf(id)));
  const macros = declarations.filter(({ kind }) => kind === "Macro");

  for (const file of new Set(nodes.map((node) => node.file))) {
    const own = nodes.filter((node) => node.file === file);
    if (!file || path.isAbsolute(file) || !fs.existsSync(path.join(repo, file))) continue;
    const text = fs.readFileSync(path.join(repo, file), "utf8");
    const lines = text.split("\n");
    const answer = { symbols: [], maySymbols: [], edges: [], mayEdges: [], openLines: switchedOff(lines, own) };
    // Tests that could not be compiled have edges of which the compiler said nothing.
    answer.openEdges = answer.openLines.some(([from]) => /\btest\b/.test(lines[from - 1]));
    truth[file] = answer;
    for (const { type, kind, ids, line, inner, isWritten } of own) {
      const name = ids[0]?.split("::").at(-1).replace(/#\d+$/, "");
      if (type === "Path") answer[isWritten ? "edges" : "mayEdges"].push(...ids.flatMap((id) => homeOf(id) ?? []));
      else if (kind === "Mod" && inner !== file) answer.edges.push(inner);
      else if (isWritten && kind !== "ExternCrate" && /^(?!_$)[a-z_]\w*$/i.test(name) && !isLocal(parentOf(ids[0]))) {
        const offset = lines.slice(line - 1).findIndex((one) => new RegExp(`\\b${name}\\b`).test(one));
        answer.symbols.push([name, line + offset]);
      }
    }
    // The dump is made after macros are expanded, so it does not show their calls.
    for (const { ids, file: home } of macros)
      if (text.includes(`${ids[0].split("::").at(-1)}!`)) answer.mayEdges.push(home);
  }
  return truth;
}

/** The lines of each item under a `#[cfg]` of which the compiler saw nothing. */
function switchedOff(lines, nodes) {
  return lines.flatMap((line, at) => {
    const indent = /^( *)#\[cfg\(/.exec(line)?.[1];
    if (indent === undefined) return [];
    const end = lines.findIndex((one, index) => index > at && new RegExp(`^${indent}(?:[^ /#].*)?[};,]$`).test(one));
    return nodes.some((node) => node.line > at && node.line <= end + 1) ? [] : [[at + 1, end + 1]];
  });
}
