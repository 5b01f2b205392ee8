// The languages and outputs that plugins have registered, checked and ready to use.

import type { Language, Refinement } from "../api/language.ts";
import { UserError } from "../errors.ts";
import { globMatcher } from "../globs.ts";
import { digest } from "../hash.ts";
import type { Host } from "../host.ts";
import { checkLanguage } from "./language-shape.ts";

export interface ActiveLanguage {
  language: Language;
  matches(path: string): boolean;
  refinements: { refinement: Refinement; matches(path: string): boolean }[];
  /** Covers all code that has a say in what is cached for one of its files. */
  identity: string;
  /** Every language in use, by name, since any of them may be embedded in this one's files. */
  peers: ReadonlyMap<string, ActiveLanguage>;
}

const isRefinement = (item: Language | Refinement): item is Refinement => "extends" in item;

/** Languages listed later come first, so that they win a file that two languages match. */
export function activeLanguages(host: Host): ActiveLanguage[] {
  const registered = host.collect("languages");
  const refiners = (base: string, seen: string[]): { item: Refinement; identity: string }[] =>
    registered.flatMap(({ item, identity }) =>
      isRefinement(item) && item.extends === base && !seen.includes(item.name)
        ? [{ item, identity }, ...refiners(item.name, [...seen, item.name])]
        : [],
    );
  const taps = host.tappers("extract").map(({ identity }) => identity);

  const peers = new Map<string, ActiveLanguage>();
  const languages = registered.toReversed().flatMap(({ item: language, identity }) => {
    if (isRefinement(language)) return [];
    // Links are kept by name, so a user's `vue` must replace the one that a built-in plugin provides.
    const last = registered.findLast(({ item }) => !isRefinement(item) && item.name === language.name);
    if (last?.item !== language) return [];
    const refined = refiners(language.name, []);
    return {
      language,
      matches: globMatcher(language.files),
      refinements: refined.map(({ item }) => ({
        refinement: item,
        matches: item.files ? globMatcher(item.files) : () => true,
      })),
      identity: digest(language.name, identity, ...refined.map((entry) => entry.identity), ...taps).slice(0, 12),
      peers,
    };
  });
  for (const active of languages.toReversed()) peers.set(active.language.name, active);
  return languages;
}

/** A refinement's `files` only narrow its base's. One that names a kind of file that nothing maps expected more. */
export function unreachedRefinements(
  languages: readonly ActiveLanguage[],
  paths: readonly string[],
  isSelected: (path: string) => boolean,
): string[] {
  const isTaken = (path: string) => isSelected(path) || languages.some(({ matches }) => matches(path));
  const refinements = languages.flatMap((active) => active.refinements);
  return refinements.flatMap(({ refinement: { name, files, extends: base }, matches }) => {
    const endings = files?.flatMap(endingsOf) ?? [];
    const isNamed = (path: string) => endings.some((ending) => `/${path}`.endsWith(ending));
    const missed = files && paths.find((path) => isNamed(path) && matches(path) && !isTaken(path));
    if (!missed) return [];
    const problem = `language "${name}" does not map ${missed}: with \`extends\`, \`files\` only narrows those of "${base}".`;
    return `${problem} Drop \`extends\`, and call \`embed\` in an \`extract\` of its own.`;
  });
}

/** The kinds of file that a glob names, by extension or by a whole name such as `Jakefile`. `src/**` names none. */
function endingsOf(glob: string): string[] {
  const name = glob.slice(glob.lastIndexOf("/") + 1);
  const extensions = /\.([^.]+)$/.exec(name)?.[1]?.match(/\w+/g);
  if (extensions) return extensions.map((extension) => `.${extension}`);
  return name.match(/[\w-]+/g)?.map((word) => `/${word}`) ?? [];
}

/** What people write in the maps' folder themselves. */
const USERS_OWN = ["protocol.md", "workflows", "plugins"];

export const isOutputName = (name: unknown): boolean =>
  typeof name === "string" && /^\w[\w.-]*$/.test(name) && !USERS_OWN.includes(name);

/** Finds mistakes in definitions when the config is loaded, rather than once per file. */
export function checkRegistries(host: Host, pluginNames: readonly string[]): void {
  const expect = (isMet: boolean, problem: string, remedy: string) => {
    if (!isMet) throw new UserError(problem, remedy);
  };
  const isFunction = (value: unknown) => typeof value === "function";

  const languages = host.collect("languages").map(({ item }) => item);
  for (const item of languages) {
    const subject = `language "${item.name}"`;
    if (isRefinement(item)) {
      expect(isFunction(item.refine), `${subject} extends another but has no \`refine\`.`, "Add that function.");
      // A base that the user has disabled is no mistake: the refinement then never runs.
      const bases = languages.map(({ name }) => name).filter((name) => name !== item.name);
      const isKnown = [...bases, ...pluginNames].includes(item.extends);
      expect(isKnown, `${subject} extends "${item.extends}", which is unknown.`, `Use one of: ${bases.join(", ")}.`);
      continue;
    }
    const hasGlobs = Array.isArray(item.files) && item.files.every((glob) => glob && typeof glob === "string");
    expect(hasGlobs, `${subject} needs \`files\`.`, 'Give it a list of globs, such as ["**/*.go"].');
    expect(isFunction(item.extract), `${subject} has no \`extract\`.`, "Add that function.");
    checkLanguage(item);
  }
  const files = new Set<string>();
  for (const { item } of host.collect("outputs")) {
    const subject = `output "${item.name}"`;
    expect(
      isOutputName(item.file),
      `${subject} cannot write to "${item.file}".`,
      'Give a plain name that is not in use, such as "routes.md".',
    );
    expect(
      !files.has(item.file),
      `${subject} writes ${item.file}, as another does.`,
      "Rename it, or disable the other.",
    );
    const renders =
      "section" in item ? isFunction(item.section) && typeof item.header === "string" : isFunction(item.render);
    expect(renders, `${subject} has no \`render\`.`, "Add that function, or a `header` and a `section` function.");
    files.add(item.file);
  }
  for (const { item } of host.collect("commands")) {
    const subject = `command "${item.name}"`;
    expect(
      /^[a-z][\w-]*( [a-z][\w-]*)?$/.test(item.name),
      `${subject} has no usable name.`,
      "Use one or two plain words.",
    );
    expect(isFunction(item.run) && isFunction(item.format), `${subject} needs \`run\` and \`format\`.`, "Add both.");
  }
}
