import { CONFIG_PLACES } from "../../config/places.ts";
import type { Settings } from "../../config/saved.ts";
import { namesOnlyExtensions, pathMatcher } from "../../globs.ts";
import type { ActiveLanguage } from "../registries.ts";
import { hasNoExtension, languageOfScript } from "./scripts.ts";

/**
 * Installed packages hold files of any language, so these are left out even where the language that installs them is
 * not in use. `vendor` is not among them, since many repos edit what they keep there.
 */
export const DEPENDENCY_FOLDERS = "node_modules bower_components jspm_packages site-packages .venv .tox .yarn".split(
  " ",
);

/**
 * Which language takes a path, if any does.
 * @param scripts The repo's paths, and a way to read the shebangs of some. Without it, only globs are tried.
 */
export function selector(
  { include, exclude }: Pick<Settings, "include" | "exclude">,
  languages: readonly ActiveLanguage[],
  scripts?: { paths: readonly string[]; shebangsOf(paths: string[]): ReadonlyMap<string, string> },
): (path: string) => ActiveLanguage | undefined {
  const narrows = include?.some((glob) => !glob.startsWith("!"));
  const isIncluded = include?.length ? pathMatcher(narrows ? include : ["**", ...include]) : () => true;
  const isExcluded = exclude.length > 0 ? pathMatcher(exclude) : () => false;
  const buildFolders = languages.flatMap(({ language }) => language.conventions?.buildFolders ?? []);
  const unwantedFolders = [...DEPENDENCY_FOLDERS, ...buildFolders].map((name) => name.replace(/[^\w/-]/g, "\\$&"));
  const unwantedFolder = new RegExp(`(?:^|/)(${unwantedFolders.join("|")})/`);
  const isLeftOut = (path: string) => {
    const folder = unwantedFolder.exec(path)?.[1];
    if (folder && !include?.some((glob) => glob.includes(folder))) return true;
    return CONFIG_PLACES.includes(path) || isExcluded(path) || !isIncluded(path);
  };
  const mayBeScript = (path: string) => hasNoExtension(path) && !isLeftOut(path);
  const shebangs = scripts?.shebangsOf(scripts.paths.filter(mayBeScript));
  const byGlob = languageFinder(languages);
  const byShebang = (path: string) => {
    const shebang = hasNoExtension(path) && shebangs?.get(path);
    return shebang ? languageOfScript(shebang, languages) : undefined;
  };
  return (path) => {
    const active = byGlob(path) ?? byShebang(path);
    return active && !isLeftOut(path) ? active : undefined;
  };
}

/** Every path is tested on every run, so each extension is tried on the languages once. */
function languageFinder(languages: readonly ActiveLanguage[]): (path: string) => ActiveLanguage | undefined {
  const needsWholePath = new Set(languages.filter(({ language }) => !namesOnlyExtensions(language.files)));
  const known = new Map<string, ActiveLanguage[]>();
  return (path) => {
    const extension = path.slice(path.lastIndexOf("."));
    let candidates = known.get(extension);
    if (!candidates) {
      candidates = languages.filter((active) => needsWholePath.has(active) || active.matches(path));
      known.set(extension, candidates);
    }
    return candidates.find((active) => !needsWholePath.has(active) || active.matches(path));
  };
}

/** A backslash that escapes nothing special. In a string of code, `\t` and the like have become control characters. */
const SEPARATING_BACKSLASH = /\\(?![()[\]{}!+@|?])|\p{Cc}/u;

/** What is probably not as the user meant it in the config's choice of files. */
export function selectionWarnings(
  settings: Settings,
  languages: readonly ActiveLanguage[],
  paths: readonly string[],
  selected: number,
): string[] {
  const { file, include = [], exclude } = settings;
  const warnings = [...include, ...exclude]
    .filter((glob) => SEPARATING_BACKSLASH.test(glob))
    .map(
      (glob) => `${file}: the glob ${JSON.stringify(glob)} has a backslash. Separate folders with "/", on Windows too.`,
    );
  const cause = selected === 0 && file ? whyNothing(settings, languages, paths) : undefined;
  return cause ? [...warnings, `${file} leaves nothing to map: ${cause}.`] : warnings;
}

function whyNothing(settings: Settings, languages: readonly ActiveLanguage[], paths: readonly string[]) {
  const { include, presets, disable } = settings;
  const selectsAny = (globs: Pick<Settings, "include" | "exclude">) => paths.some(selector(globs, languages));
  if (selectsAny({ include, exclude: [] })) return "`exclude` matches every source file";
  if (selectsAny({ exclude: [] })) return "`include` matches no source file. Its globs start at the repo's root";
  const narrowing = Object.entries({ presets, disable }).filter(([, names]) => names.length > 0);
  const keys = narrowing.map(([key, names]) => `\`${key}\` (${names.join(", ")})`).join(" and ");
  return keys ? `with ${keys}, no language in use takes any file here` : undefined;
}
