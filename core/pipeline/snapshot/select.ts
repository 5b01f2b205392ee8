import { CONFIG_PLACES } from "../../config/places.ts";
import type { Settings } from "../../config/saved.ts";
import { pathMatcher } from "../../globs.ts";
import type { ActiveLanguage } from "../registries.ts";

/**
 * Installed packages hold files of any language, so these are left out even where the language that installs them is
 * not in use. `vendor` is not among them, since many repos edit what they keep there.
 */
const DEPENDENCY_FOLDERS = "node_modules bower_components jspm_packages site-packages .venv .tox .yarn".split(" ");

/** Which language takes a path, if any does. */
export function selector(
  { include, exclude }: Pick<Settings, "include" | "exclude">,
  languages: readonly ActiveLanguage[],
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
  return (path) => {
    const active = languages.find(({ matches }) => matches(path));
    return active && !isLeftOut(path) ? active : undefined;
  };
}
