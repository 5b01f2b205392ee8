import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../files.ts";
import { digest } from "../hash.ts";

/** It also matches an import inside a comment. That is harmless: the hash then covers one file more than it needs to. */
const IMPORT = /\b(?:from|import|require)\s*(?:\/\*[^*]*\*\/\s*)*\(?\s*(?:\/\*[^*]*\*\/\s*)*(["'`])([^"'`\n]+)\1/g;
const COMPUTED_IMPORT = /\b(?:import|require)\s*\((?!\s*(["'])[^"'\n]*\1\s*[,)])/;
/** The form of `createRequire` that resolves names as `require` in the same file would. */
const LOCAL_REQUIRE = /\bcreateRequire\s*\(\s*(?:import\.meta\.(?:url|filename)|__filename)\s*\)/g;
const REQUIRE_ALIAS = /\b(\w+)\s*=\s*(?:\w+\.)?require\b(?!\s*[(.])/g;
const OTHER_REQUIRE = /\bcreateRequire\s*(?:\(|as\b|:)/;
const FILE_NAME = /["'`](?:\$\{\w+\})?\/?([\w./@-]{1,200}\.[cm]?[jt]s)["'`]/g;
const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

const specifiersIn = (text: string): string[] => [...text.matchAll(IMPORT)].map((match) => match[2] ?? "");

/** The text with `createRequire`, and any name that its result is given, spelt as the plain `require` that they are. */
function withPlainRequire(source: string): string {
  const text = source.replace(LOCAL_REQUIRE, "require");
  const aliases = [...text.matchAll(REQUIRE_ALIAS)].map(([, name]) => name);
  return aliases.length > 0 ? text.replace(new RegExp(`\\b(?:${aliases.join("|")})\\s*\\(`, "g"), "require(") : text;
}

export interface Closure {
  /** The entry, the local files that it imports at any depth, and the manifests of the packages that they import. */
  files: string[];
  hash: string;
  /** False if some import is computed. The hash then covers only what could be guessed. */
  isWhole: boolean;
}

/** What a config is made of, found without running it. */
export function closureOf(entry: string, resolve: (specifier: string, from: string) => string | undefined): Closure {
  const contents = new Map<string, Buffer>();
  let isWhole = true;
  const visit = (file: string) => {
    const bytes = contents.has(file) ? undefined : attempt(() => fs.readFileSync(file));
    if (!bytes) return;
    contents.set(file, bytes);
    if (file.endsWith(".json")) return;
    const text = withPlainRequire(bytes.toString());
    if (COMPUTED_IMPORT.test(text) || OTHER_REQUIRE.test(text)) {
      isWhole = false;
      for (const [, name = ""] of text.matchAll(FILE_NAME)) visit(path.resolve(path.dirname(file), name));
    }
    for (const specifier of specifiersIn(text)) {
      const url = resolve(specifier, file);
      const target = url?.startsWith("file:") ? fileURLToPath(url) : url;
      if (!target) continue;
      // A repo can commit a folder named node_modules, but then it must reach it by name to count as a package.
      const packageRoot = /^[./]/.test(specifier) ? undefined : PACKAGE_ROOT.exec(target)?.[0];
      if (packageRoot) contents.set(target, attempt(() => fs.readFileSync(target)) ?? Buffer.alloc(0));
      visit(packageRoot ? path.join(packageRoot, "package.json") : target);
    }
  };
  visit(entry);
  // Content alone, so that every worktree of a clone gets the same hash.
  return { files: [...contents.keys()], hash: digest(...contents.values()), isWhole };
}
