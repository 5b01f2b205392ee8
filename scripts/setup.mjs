// Gets a fresh clone ready: installs from the lock file if that has not been done, and builds.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

process.chdir(path.dirname(import.meta.dirname));
const node = (...args) => execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2] });

if (!fs.existsSync("node_modules/rolldown")) {
  // An outer `npm install --global` or `npm pack --dry-run` passes its settings down.
  const outer = /^npm_config_(?:global|location|prefix|dry_run|omit|json)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  // No dependency needs its install script: of the grammars, only the WebAssembly is used.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { env, stdio: ["ignore", 2, 2] });
}
node("scripts/build.mjs");

// After `npm install` in a clone, this repo maps itself through husky. npm's own clone of a git URL is left alone.
const isOwnInstall = process.env.npm_command === "install" && !process.env._PACOTE_NO_PREPARE_ && fs.existsSync(".git");
if (process.argv.includes("--husky") && isOwnInstall && process.env.HUSKY !== "0")
  node("dist/bin/orch.cjs", "init", "--husky");
