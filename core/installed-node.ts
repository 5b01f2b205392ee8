import fs from "node:fs";
import { attempt } from "./files.ts";
import { onPath } from "./programs.ts";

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
