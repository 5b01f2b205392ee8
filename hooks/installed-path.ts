// The path of this package, as hooks record it.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../core/files.ts";
import { ancestors } from "../core/git/locate.ts";
import { packagePath } from "../core/package.ts";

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
