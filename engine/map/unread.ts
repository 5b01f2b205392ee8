// Source that no plugin reads. An answer that passed over it in silence would call live code unused.

import type { CodeMap } from "orchestration-kit";
import { tally } from "../../core/collections.ts";
import { linesHolding } from "../text/whole-word.ts";

/** The endings of code, and of templates that call code. */
const SOURCE = new Set(
  `asm astro axaml bash bat bicep builder c cc cjs clj cljc cljs cob coffee cpp cr cs cshtml cts cu cxx d dart eex ejs elm erb
  erl ex exs f90 fs fsx ftl gd gjs go gohtml gql gradle graphql groovy gts h haml handlebars hbs hcl heex hh hpp hrl hs ipynb
  j2 java jbuilder jinja jinja2 jl js jsp jsx kt kts liquid lisp lua m marko mdx mjs ml mli mm mts mustache nim nix njk pas
  php pl pm prisma proto ps1 pug py pyi pyx r rake razor rb res rs scala sh slim sol sql svelte swift templ tf thrift tmpl ts
  tsx twig v vb vue xaml zig zsh`.split(/\s+/),
);
/** Frameworks such as Django and Angular name code in plain HTML files. Most are only pages, so they are not counted. */
const MAY_NAME_CODE = new Set(["html"]);
const DEPENDENCIES =
  /(?:^|\/)(?:node_modules|bower_components|site-packages|\.venv|\.yarn|\.husky)\/|^orchestration\.config\./;

function kindOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}

const DOCS = new Set(["md", "mdx", "markdown", "rst", "txt", "adoc"]);

/** What a file that is not mapped holds, to judge by its path. */
export function textKindOf(path: string): "source" | "settings" | "doc" | "test" | "translation" {
  const kind = kindOf(path);
  if (/(?:^|\/)(?:locales?|i18n|translations)\/|\.(?:pot?|xlf|xliff)$/.test(path)) return "translation";
  if (/(?:^|\/)(?:tests?|specs?|__\w+__|e2e|fixtures|testdata)\//.test(path)) return "test";
  if (DOCS.has(kind)) return "doc";
  return SOURCE.has(kind) || MAY_NAME_CODE.has(kind) ? "source" : "settings";
}

/** Whether such a file is part of what runs. */
export const isProductText = (path: string): boolean => ["source", "settings"].includes(textKindOf(path));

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
  if (wanted.length === 0) return [];
  const skipped = map.skipped.map(({ path }) => path);
  const unread = new Set([...unmapped(map, (kind) => SOURCE.has(kind) || MAY_NAME_CODE.has(kind)), ...skipped]);
  const paths = map.texts.mayHold([...unread], wanted);
  const texts = new Map(map.texts.read(paths).map(({ path, text }) => [path, text]));
  const holds = (text = "") => wanted.some((name) => linesHolding(text, name).length > 0);
  return paths.filter((path) => holds(texts.get(path) ?? map.repo.read(path))).sort();
}
