// Source that no plugin reads. An answer that passed over it in silence would call live code unused.

import { posix } from "node:path";
import type { CodeMap } from "orchestration-kit";
import { tally } from "../../core/collections.ts";
import { linesHolding } from "../text/whole-word.ts";

/** The endings of code, and of templates that call code. */
const SOURCE = new Set(
  `astro bash c cc cjs clj cljs coffee cpp cs cshtml cts cxx dart ejs elm erb erl ex exs fs fsx gjs go gradle groovy gts h
  haml hbs hpp hs ipynb j2 java jinja jinja2 jl js jsx kt kts liquid lua m marko mdx mjs ml mm mts nim njk php pl ps1 pug
  py pyi pyx r razor rb res rs scala sh sol svelte swift ts tsx twig v vb vue xaml axaml zig`.split(/\s+/),
);
/** Frameworks such as Django and Angular name code in plain HTML files. Most are only pages, so they are not counted. */
const MAY_NAME_CODE = new Set(["html"]);
const DEPENDENCIES =
  /(?:^|\/)(?:node_modules|bower_components|site-packages|\.venv|\.yarn|\.husky)\/|^orchestration\.config\./;

const kindOf = (path: string): string => posix.extname(path).slice(1).toLowerCase();

function unmapped(map: CodeMap, isWanted: (kind: string) => boolean): string[] {
  return map.repo.paths.filter((path) => !map.file(path) && isWanted(kindOf(path)) && !DEPENDENCIES.test(path));
}

/** How many source files there are of each kind that no plugin takes, such as `.rb`, the commonest first. */
export function unreadKinds(map: CodeMap): Record<string, number> {
  // An unmapped file of a kind that is mapped elsewhere was excluded or skipped, which the user knows or is told.
  const taken = new Set([...map.files, ...map.skipped].map(({ path }) => kindOf(path)));
  const paths = unmapped(map, (kind) => SOURCE.has(kind) && !taken.has(kind));
  const counts = tally(paths.map((path) => `.${kindOf(path)}`));
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}

/** The commonest ending of source among some paths that abbreviates a language's name, as `rb` does `ruby`. */
export function extensionFor(language: string, paths: readonly string[]): string | undefined {
  const abbreviates = (kind: string) => kind.length > 1 && new RegExp(`^${[...kind].join(".*")}`).test(language);
  const kinds = [...tally(paths.map(kindOf))].filter(([kind]) => SOURCE.has(kind) && abbreviates(kind));
  return kinds.sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The source files that are not mapped, for whatever reason, and that have one of these names in their text. */
export function unsearchedFor(map: CodeMap, names: Iterable<string>): string[] {
  const wanted = [...new Set(names)];
  const skipped = map.skipped.map(({ path }) => path);
  const paths = new Set([...unmapped(map, (kind) => SOURCE.has(kind) || MAY_NAME_CODE.has(kind)), ...skipped]);
  const holds = (text = "") => wanted.some((name) => linesHolding(text, name).length > 0);
  return [...paths].filter((path) => holds(map.repo.read(path))).sort();
}
