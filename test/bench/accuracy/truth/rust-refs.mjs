// The lines on which rust-analyzer finds a sample of a repo's symbols used. Usage: node rust-refs.mjs REPO
// A name that it cannot bind, as under a `cfg` that is off, is allowed. So is a call of a trait's method of that name.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const PER_GROUP = 50;
const ITEM = /^(?:pub(?:\(\w+\))? )?(?:(?:const|unsafe|async) )*(?:fn|struct|enum|trait|type|const|static) $/;
const MEMBER = /^ {4}(?:pub(?:\(\w+\))? )?(?:(?:const|unsafe|async) )*(?:fn )?$/;
const OWNER = /^(?:unsafe )?impl\b(?:<.*?>)? (?:.* for )?(\w+)|^(?:pub\S* )?(?:unsafe )?(?:struct|enum|trait) (\w+)/;

const root = fs.realpathSync(process.argv[2]);
const dump = execFileSync("rust-analyzer", ["lsif", root], { maxBuffer: 1e9 }).toString();
const rows = dump
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const vertices = new Map(rows.map((row) => [row.id, row]));

/** By the id of what they mean, the names in the repo's files. */
const meanings = new Map();
const occurrences = new Map();
const sources = execFileSync("git", ["-C", root, "ls-files", "-z", "*.rs"]).toString().split("\0").filter(Boolean);
const linesByPath = new Map(sources.map((file) => [file, fs.readFileSync(path.join(root, file), "utf8").split("\n")]));
for (const { label, outV, inVs } of rows) {
  const uri = label === "contains" && vertices.get(outV).uri;
  const file = uri && path.relative(root, fileURLToPath(uri));
  const lines = linesByPath.get(file);
  if (!lines) continue;
  for (const id of inVs) {
    const { start, end } = vertices.get(id);
    const text = lines[start.line] ?? "";
    const name = text.slice(start.character, end.character);
    occurrences.set(id, { path: file, line: start.line + 1, name, before: text.slice(0, start.character) });
  }
}
for (const { label, outV, inV, inVs } of rows) {
  if (label === "next" && occurrences.has(outV))
    meanings.set(inV, [...(meanings.get(inV) ?? []), occurrences.get(outV)]);
  if (label !== "item" || vertices.get(outV).label !== "definitionResult") continue;
  for (const id of inVs) if (occurrences.has(id)) occurrences.get(id).isDefinition = true;
}

const placeOf = (one) => `${one.path}:${one.line}`;
const bound = new Set([...meanings.values()].flat().map((one) => `${placeOf(one)} ${one.name}`));
const headOf = ({ path, line }) =>
  linesByPath
    .get(path)
    .slice(0, line)
    .findLast((text) => /^[a-z]/.test(text) && text !== "where") ?? "";
const symbols = [...meanings.values()].flatMap((all) => {
  const definition = all.find(({ isDefinition }) => isDefinition);
  if (!definition || !/^\w+$/.test(definition.name)) return [];
  const parent = MEMBER.test(definition.before) ? OWNER.exec(headOf(definition))?.slice(1).find(Boolean) : undefined;
  const required = all.filter((one) => !one.isDefinition && one.name === definition.name).map(placeOf);
  const renamed = all.map(placeOf);
  return parent || ITEM.test(definition.before) ? { ...definition, parent, required, renamed } : [];
});

function allowedFor({ path: home, parent, name }) {
  // A field and a method of one name, or a method of two `impl` blocks, are asked for together.
  const namesakes = symbols.filter((one) => one.path === home && one.parent === parent && one.name === name);
  const word = new RegExp(`\\b${name}\\b`);
  const unbound = [...linesByPath].flatMap(([file, lines]) =>
    lines.flatMap((text, at) =>
      word.test(text) && !bound.has(`${file}:${at + 1} ${name}`) ? `${file}:${at + 1}` : [],
    ),
  );
  const ofTraits = symbols.filter((one) => one.name === name && /\btrait /.test(headOf(one)));
  return [...namesakes.flatMap(({ renamed }) => renamed), ...unbound, ...ofTraits.flatMap(({ required }) => required)];
}

const hashOf = (one) => createHash("sha1").update(`${one.path} ${one.parent} ${one.name}`).digest("hex");
const used = symbols.filter((one) => one.required.length > 0 && !/\btests?\b/.test(one.path));
const shuffled = used.sort((a, b) => (hashOf(a) < hashOf(b) ? -1 : 1));
const sample = [false, true].flatMap((isMember) =>
  shuffled.filter(({ parent }) => Boolean(parent) === isMember).slice(0, PER_GROUP),
);
const described = sample.map((one) => {
  const { path, line, name, parent, required } = one;
  return { path, line, name, parent, required: [...new Set(required)], allowed: allowedFor(one) };
});
console.log(JSON.stringify(described));
