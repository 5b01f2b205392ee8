// The paths of Node and of this package, as hooks record them.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../core/files.ts";
import { ancestors } from "../core/git/locate.ts";
import { packagePath } from "../core/package.ts";
import { onPath } from "../core/programs.ts";

const NAME = "orchestration-kit";
/** pnpm and its like keep each version in a folder of its own, below one of these. */
const VERSIONED_STORE = /^(.*)[\\/]\.(?:pnpm|bun|store)[\\/]/;

/**
 * A path inside this package that will still lead to the installed version after an upgrade. Node gives us our real
 * path, which under pnpm names the version, so a hook that recorded it would go on running the old one.
 */
export function installedPath(...parts: string[]): string {
  const real = packagePath();
  const base = VERSIONED_STORE.exec(real)?.[1];
  if (base === undefined) return packagePath(...parts);
  const modules = [base, ...ancestors(process.cwd())].map((folder) => path.join(folder, "node_modules"));
  const links = [base, ...modules].map((folder) => path.join(folder, NAME));
  return path.join(links.find((link) => attempt(() => fs.realpathSync(link)) === real) ?? real, ...parts);
}

/** A folder that holds one version, and the link that its installer keeps to the present one: Homebrew, Snap, Scoop. */
const VERSION_LINKS: [folder: RegExp, link: string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"],
  [/\/snap\/([^/]+)\/x?\d+\//, "/snap/$1/current/"],
  [/(\\apps\\[^\\]+\\)[^\\]+\\/, "$1current\\"],
];
/** Links that last only as long as one shell, or one project's dependencies. */
const SHORT_LIVED = /[\\/](?:fnm_multishells|node_modules)[\\/]/;

/**
 * A path to this Node that will still lead to a Node after an upgrade. `process.execPath` has its links resolved, and
 * so names a folder that the upgrade deletes.
 */
export function installedNode(): string {
  const real = process.execPath;
  const kept = VERSION_LINKS.flatMap(([folder, link]) => (folder.test(real) ? real.replace(folder, link) : []));
  const links = [...kept, ...onPath("node")].filter((link) => !SHORT_LIVED.test(link));
  return links.find((link) => attempt(() => fs.realpathSync(link)) === real) ?? real;
}
