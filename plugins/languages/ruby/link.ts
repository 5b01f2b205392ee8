// Ruby's edges: what a file requires, and the files that declare the constants that it names, as an autoloader loads them.
import { posix } from "node:path";
import type { LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { linkByName, type NameFacts, nearestPath, pathFinder } from "orchestration-kit/kits";

const STANDARD = new Set(
  `base64 benchmark bigdecimal cgi csv date delegate digest English erb etc fileutils find forwardable io ipaddr json
  logger monitor net objspace open-uri open3 openssl optparse ostruct pathname pp rbconfig securerandom set shellwords
  singleton socket stringio strscan tempfile time timeout tmpdir uri yaml zlib`.split(/\s+/),
);
/** The folders that gems, Rails and the test runners put on the load path. */
const LOAD_PATH = /(?:^|\/)(?:lib|spec|test|app\/\w+)\/$|^$/;

export function link(context: LinkContext<NameFacts>): Map<string, ResolvedImport[]> {
  const endingIn = pathFinder(context.files.map(({ path }) => path));

  function resolve(specifier: string, from: string): Target {
    const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
    if (specifier.startsWith(".")) {
      const path = posix.join(from, "..", file);
      if (context.isMapped(path)) return { to: "file", path };
      return context.has(path) ? { to: "asset" } : { to: "unresolved", sought: [path] };
    }
    const loadable = endingIn(file).filter((path) => path !== from && LOAD_PATH.test(path.slice(0, -file.length)));
    const path = nearestPath(loadable, from);
    if (path) return { to: "file", path };
    const [name = specifier] = specifier.split("/");
    return STANDARD.has(name) ? { to: "builtin" } : { to: "package", name };
  }

  return linkByName(context, { resolve });
}
