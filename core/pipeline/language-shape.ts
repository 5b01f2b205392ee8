// Checks a language's definition once, when the config loads. A wrong field would otherwise fail for every file.
import * as v from "valibot";
import type { Language } from "../api/language.ts";
import type { Conventions } from "../api/map.ts";
import { checkShape } from "../validate.ts";

const pattern = v.pipe(
  v.instance(RegExp, "Expected a regular expression, such as /_spec\\.rb$/"),
  v.check(({ global, sticky }) => !global && !sticky, "Expected a regular expression without the g or y flag"),
);
const strings = v.optional(v.array(v.string()));
const method = v.optional(v.function());
const flag = v.optional(v.boolean());

const CONVENTIONS = v.strictObject({
  tests: v.optional(pattern),
  runsAsTest: method,
  holdsTests: method,
  nestedTestFolders: flag,
  configs: v.optional(pattern),
  programs: v.optional(pattern),
  manifests: strings,
  declaredEntries: method,
  frontFiles: v.optional(pattern),
  buildFolders: strings,
  constructors: strings,
  trims: v.optional(v.array(v.tuple([v.instance(RegExp), v.string()]))),
} satisfies Record<keyof Conventions, unknown>);

const LANGUAGE = v.object({
  interpreters: strings,
  mergeData: method,
  link: method,
  resolve: method,
  usage: v.optional(v.function("Expected a function. A table of rules goes to treeSitter({ usage })")),
  encoding: method,
  conventions: v.optional(CONVENTIONS),
  assets: v.optional(v.array(v.union([v.string(), v.instance(URL)]))),
});

export const checkLanguage = (language: Language): void =>
  checkShape(LANGUAGE, language, `language "${language.name}"`);
