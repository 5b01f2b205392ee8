// C and C++ on one grammar, that of C++.
import { packagePath } from "orchestration-kit";
import { treeSitter } from "orchestration-kit/kits";
import { prepare } from "./prepare.ts";
import { symbolsIn } from "./symbols.ts";
import { specifierOf, usage } from "./usage.ts";

export const syntax = treeSitter({
  grammar: packagePath("dist", "grammars", "tree-sitter-cpp.wasm.gz"),
  query: "(preproc_include path: [(string_literal) (system_lib_string)] @import)",
  usage,
  prepare,
  // Whoever includes a file also gets all that it includes.
  import: (entry, { import: path }) => ({ ...entry, specifier: specifierOf(path?.text ?? ""), reexport: true }),
  add({ symbols, path }, root) {
    for (const symbol of symbolsIn(root, path)) symbols.push(symbol);
  },
});
