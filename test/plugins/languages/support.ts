import { References } from "orchestration-kit/kits";
import { csharp, javascript, python } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";

export const mapOf = (files, plugins = [javascript(), python(), csharp()]) => languageTester(...plugins).map(files);

export const manifest = (...names) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

/** Each edge as its path, with its kind unless static, and `*` if inferred. */
export const edgesOf = (map, path) =>
  map
    .file(path)
    .imports.map((edge) => `${edge.path}${edge.kind === "static" ? "" : ` ${edge.kind}`}${edge.inferred ? " *" : ""}`);

/** Each use as `path:line`, with `?` if uncertain. Imports are left out. */
export async function usesOf(map, path, name, parent?) {
  const file = map.file(path);
  const symbol = file.symbols.find((one) => one.name === name && one.parent === parent);
  const found = await References.of(map).to({ file, symbol });
  return found
    .filter(({ kind }) => kind !== "import")
    .map((use) => `${use.file.path}:${use.line}${use.certain ? "" : "?"}`);
}

/** A file's signatures, with `-` before those that are internal. */
export const signaturesOf = (map, path) =>
  map.file(path).symbols.map((symbol) => `${symbol.export === "internal" ? "-" : ""}${symbol.signature}`);
