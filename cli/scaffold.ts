// What `orch plugin new` writes. A name has been checked to hold only letters, digits and dashes.
import { FOLDER } from "../core/location.ts";

/** Out of the way of the repo's own compiler, and of the maps. */
export const pluginFolder = (name: string): string => `${FOLDER}/plugins/${name}`;

/** Run in the plugin's folder. Most grammars' packages hold their WebAssembly, and a query for definitions. */
export const fetchGrammar = (name: string): string[] => [
  `npm pack --silent tree-sitter-${name} && tar -xzf tree-sitter-${name}-*.tgz`,
  `cp package/*.wasm grammar.wasm && cp package/queries/tags.scm package/LICENSE . && rm -r package *.tgz`,
];

export const pluginSource = (
  name: string,
  extension: string,
): string => String.raw`// Maps .${extension} files. See docs/writing-a-plugin.md in the orchestration-kit package.
import fs from "node:fs";
import { type CodeSymbol, defineLanguage, type SourceFile } from "orchestration-kit";
import { treeSitter } from "orchestration-kit/kits";

// To get these two, run in this folder:
${fetchGrammar(name)
  .map((line) => `//   ${line}`)
  .join("\n")}
const grammar = new URL("./grammar.wasm", import.meta.url);
const query = new URL("./tags.scm", import.meta.url);
export const hasGrammar = fs.existsSync(grammar);

const byGrammar = () =>
  treeSitter({
    grammar,
    // Add @import captures to it, and @omit for bodies that are in no "body" field.
    query: fs.readFileSync(query, "utf8"),
    symbol: (symbol) => ({ ...symbol, export: exportOf(symbol.name) }),
    // For orch refs, say what each type of node does. orch inspect FILE --uses shows the result.
    // usage: { rules: { identifier: { is: "name" } } },
  });

const exportOf = (name: string) => (name.startsWith("_") ? "internal" : "named");

/** Stands in until the grammar is there. Its result is cached, so it must depend on nothing but the path and the text. */
function byLines({ text }: SourceFile) {
  const symbols: CodeSymbol[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const [signature, keyword = "", name] = /^\s*(function|def|fn|fun|class|module) (\w+)/.exec(line) ?? [];
    const kind = ["class", "module"].includes(keyword) ? keyword : "function";
    if (signature && name) symbols.push({ name, kind, line: index + 1, export: exportOf(name), signature: signature.trim() });
  }
  // A specifier that starts with ./ or ../ leads to a file, and any other to a package. Add resolve() to change that.
  const imports = [...text.matchAll(/^(?:import|require) "([^"]+)"/gm)].map(([, specifier = ""]) => ({ specifier }));
  return { symbols, imports };
}

export default defineLanguage({
  name: "${name}",
  files: ["**/*.${extension}"],
  ...(hasGrammar ? byGrammar() : { extract: byLines }),
  assets: [grammar, query],
});
`;

/** @param sample The path of one of the repo's own files in the language. */
export const testSource = (
  name: string,
  extension: string,
  sample = `main.${extension}`,
): string => String.raw`// Run with: orch plugin test ${name}
import assert from "node:assert/strict";
import fs from "node:fs";
import { languageTester } from "orchestration-kit/testing";
import plugin, { hasGrammar } from "./index.js";

// Each check also covers line numbers, that a second run agrees, and that damaged source does not make the plugin throw.
const tester = languageTester(plugin);

if (hasGrammar) {
  // Put a few lines of your own here, and list their symbols and imports as below.
  const path = ${JSON.stringify(sample)};
  const file = await tester.check({ path, source: fs.readFileSync(new URL("../../../" + path, import.meta.url), "utf8") });
  assert.notEqual(file.symbols.length, 0, "the query finds nothing in " + path);
} else {
  await tester.check({
    path: "main.${extension}",
    source: 'import "./util"\n\nfunction greet(who)\nfunction _shout(text)\n',
    symbols: [
      { name: "greet", line: 3, export: "named" },
      { name: "_shout", line: 4, export: "internal" },
    ],
    imports: ["./util"],
  });
}
`;
