// Code that a build step writes, and git ignores, is in no snapshot. An import of it is no fault.

import fs from "node:fs";
import { join, posix } from "node:path";
import { type Git, globMatcher, type Project, type RepoMap } from "orchestration-kit";
import { gitOf } from "../../engine/index.ts";
import type { Finding } from "./report.ts";
import { resolutionsOf } from "./virtual.ts";

/** Keeps a command line within what Windows allows. */
const PATHS_PER_CALL = 100;
/** As in `./+types/route` and `./$types`. */
const NAMED_AS_GENERATED = /\/[+$]/;

/** What an import of JavaScript or TypeScript may lead to. */
const SCRIPT_KINDS = [".ts", ".tsx", ".d.ts", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const SCRIPT_KIND = /(?:\.d)?\.[cm]?[jt]sx?$/;

/** A path that is generated code if git ignores it. */
interface Candidate {
  path: string;
  /** A file of the same kind beside it. If git ignores that too, it ignores the kind, as for compiled `*.js`. */
  unless?: string;
}

const isGlob = (place: string) => place.includes("*");

/** A path is judged by git's rules and not by what is on disk, so that CI agrees before it has generated anything. */
export async function withoutGenerated(project: Project, map: RepoMap, findings: Finding[]): Promise<Finding[]> {
  const candidates = new Map<Finding, Candidate[]>();
  for (const finding of findings) {
    if (finding.kind === "unresolved") candidates.set(finding, await candidatesFor(project.root, map, finding));
  }
  const git = gitOf(project);
  const places = [...new Set([...candidates.values()].flat().flatMap(({ path, unless = path }) => [path, unless]))];
  const paths = places.filter((place) => !isGlob(place));
  const ignored = new Set([
    ...(await ignoredAmong(git, paths)),
    ...(await matchingIgnored(git, places.filter(isGlob))),
  ]);
  const isGenerated = ({ path, unless }: Candidate) => ignored.has(path) && !(unless && ignored.has(unless));
  return findings.filter((finding) => !candidates.get(finding)?.some(isGenerated));
}

async function candidatesFor(root: string, map: RepoMap, { path, specifier }: { path: string; specifier: string }) {
  const imports = await resolutionsOf(map, { path, specifier });
  const beside = posix.join(posix.dirname(path), specifier).replace(/\/$/, "");
  const places = imports.flatMap((entry) => (entry.to === "unresolved" ? (entry.sought ?? beside) : []));
  // Only the importer's own kind of file always counts. A repo that ignores its compiled `*.js` has not ignored `gone.ts`.
  const own = posix
    .extname(path)
    .replace(/^(\.[jt]s)x$/, "$1")
    .replace(/^\.(?:vue|svelte|astro)$/, ".ts");
  return places
    .flatMap((place): Candidate[] => {
      const stem = place.replace(SCRIPT_KIND, "");
      const isWholeName = stem === place && [own, ".py", ".json"].some((end) => end && place.endsWith(end));
      if (isWholeName) return [{ path: place }];
      const files = [stem + own, `${stem}/index${own}`];
      // Under `rootDirs`, every relative path has a second place in a generated folder. If that alone counted, no broken
      // import would ever be refused, so the file must be there.
      const isSecondPlace = specifier.startsWith(".") && place !== beside && !NAMED_AS_GENERATED.test(specifier);
      if (isSecondPlace) {
        return [...files, `${stem}.d.ts`].flatMap((file) => (fs.existsSync(join(root, file)) ? { path: file } : []));
      }
      const otherKinds = SCRIPT_KINDS.includes(own) ? SCRIPT_KINDS.filter((kind) => kind !== own) : [];
      return [
        ...files.map((file) => ({ path: file })),
        ...otherKinds.map((kind) => ({ path: stem + kind, unless: posix.join(posix.dirname(stem), `any${kind}`) })),
      ];
    })
    .filter((candidate) => !/^(?:\.\.\/|[/:])|[\p{Cc}"\\]/u.test(candidate.path));
}

async function ignoredAmong(git: Git, paths: string[]): Promise<string[]> {
  const ignored: string[] = [];
  for (let at = 0; at < paths.length; at += PATHS_PER_CALL) {
    const batch = paths.slice(at, at + PATHS_PER_CALL);
    // Git exits with 1 if it ignores none of them.
    const listed = await git.run("-c", "core.quotePath=false", "check-ignore", "--", ...batch).catch(() => "");
    ignored.push(...listed.split("\n"));
  }
  return ignored;
}

/** The globs that match an ignored file on disk. Rules alone cannot say: `*.pb.go` would excuse any missing package. */
async function matchingIgnored(git: Git, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  // Git walks all ignored folders for this, so it is asked once, by the kinds of file.
  const kinds = new Set(globs.map((glob) => `*${posix.extname(glob)}`));
  const files = (await git.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...kinds)).split(
    "\0",
  );
  return globs.filter((glob) => files.some(globMatcher([glob])));
}
