// The package as users get it: packed from the built checkout, and installed outside it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { checkout, cleanEnvironment, Folder, tempFolder } from "./repo.ts";

/** Runs with the real environment, for its registry settings and its cache, less what an outer `npm test` set. */
export function npm(cwd, ...words) {
  const outer = /^npm_(?:package_|lifecycle_|config_(?:local_prefix|prefix|global_prefix)$)/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  return execFileSync("npm", words, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

let packed;

/** The tarball's path. It holds `dist/` as it stands: other tests are using that, so it is never rebuilt. */
export function tarball() {
  if (!packed) {
    // Some versions of npm run `prepare` despite --ignore-scripts, so a copy without that script is packed.
    const copy = tempFolder("package");
    const manifest = JSON.parse(fs.readFileSync(path.join(checkout, "package.json"), "utf8"));
    for (const name of [...manifest.files.filter((entry) => !entry.startsWith("!")), "README.md", "LICENSE"]) {
      const source = path.join(checkout, name);
      if (fs.existsSync(source))
        fs.cpSync(source, path.join(copy, name), {
          recursive: true,
          filter: (file) => path.basename(file) !== "cache",
        });
    }
    delete manifest.scripts.prepare;
    fs.writeFileSync(path.join(copy, "package.json"), JSON.stringify(manifest, null, 2));
    packed = path.join(copy, JSON.parse(npm(copy, "pack", "--ignore-scripts", "--json"))[0].filename);
  }
  return packed;
}

const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];

/** A scratch environment whose `orch` is the one in `bin`, and not the checkout's. */
function environmentWith(bin) {
  const env = cleanEnvironment();
  return { ...env, PATH: [bin, ...env.PATH.split(path.delimiter).slice(1)].join(path.delimiter) };
}

/** A new git repo, with no commit yet, that has the package as a dev dependency. */
export function localInstall() {
  const root = path.join(tempFolder("local"), "app");
  const repo = new Folder(root, environmentWith(path.join(root, "node_modules/.bin")));
  repo.write({ "package.json": '{ "private": true, "type": "module" }\n', ".gitignore": "node_modules\n" });
  npm(root, ...INSTALL, "--save-dev", tarball());
  repo.sh("git init -q -b main");
  return repo;
}

let prefix;

/** A new git repo, with no commit and no package.json, that has a globally installed `orch` on its PATH. */
export function globalInstall() {
  if (!prefix) {
    prefix = tempFolder("global");
    npm(prefix, ...INSTALL, "--global", "--prefix", prefix, tarball());
  }
  const repo = new Folder(undefined, environmentWith(path.join(prefix, "bin")));
  repo.sh("git init -q -b main");
  return repo;
}
