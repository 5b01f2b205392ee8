// What `orch plugin new` writes. A name has been checked to hold only letters, digits and dashes.
import { FOLDER } from "../core/location.ts";

/** Out of the way of the repo's own compiler, and of the maps. */
export const pluginFolder = (name: string): string => `${FOLDER}/plugins/${name}`;

export const pluginSource = (
  name: string,
): string => String.raw`// Maps .${name} files. It reads two made-up forms: replace them with your language's.
// For a real grammar, see docs/writing-a-plugin.md in the orchestration-kit package.
import { type CodeSymbol, defineLanguage, type Import } from "orchestration-kit";

const FUNCTION = /^function (\w+)/;
const IMPORT = /^import "([^"]+)"/;

export default defineLanguage({
  name: "${name}",
  files: ["**/*.${name}"],
  // The result is cached, so it must depend on nothing but the path and the text.
  extract({ text }) {
    const symbols: CodeSymbol[] = [];
    const imports: Import[] = [];
    for (const [index, line] of text.split("\n").entries()) {
      const [signature, name] = FUNCTION.exec(line) ?? [];
      if (signature && name) {
        const exported = name.startsWith("_") ? "internal" : "named";
        symbols.push({ name, kind: "function", line: index + 1, export: exported, signature });
      }
      // A specifier that starts with ./ or ../ leads to a file, and any other to a package. Add resolve() to change that.
      const specifier = IMPORT.exec(line)?.[1];
      if (specifier) imports.push({ specifier });
    }
    return { symbols, imports };
  },
});
`;

export const testSource = (name: string): string => String.raw`// Run with: orch plugin test ${name}
import assert from "node:assert/strict";
import { languageTester } from "orchestration-kit/testing";
import plugin from "./index.js";

const tester = languageTester(plugin);

// This also checks line numbers, that a second run agrees, and that damaged source does not make the plugin throw.
await tester.check({
  path: "main.${name}",
  source: 'import "./util"\n\nfunction greet(who)\nfunction _shout(text)\n',
  symbols: [
    { name: "greet", line: 3, export: "named" },
    { name: "_shout", line: 4, export: "internal" },
  ],
  imports: ["./util"],
});

const map = await tester.map({ "main.${name}": 'import "./util"\n', "util.${name}": "" });
assert.deepEqual(map.file("main.${name}")?.imports, [{ path: "util.${name}", kind: "static" }]);
`;
