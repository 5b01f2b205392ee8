/** Bundled all the same, but not run until a glob needs it, which few do. */
const picomatch = (...args: Parameters<typeof import("picomatch")>) =>
  require("picomatch")(...args) as (path: string) => boolean;

const BY_EXTENSION = /^\*\*\/\*\.(?:(\w+)|\{(\w+(?:,\w+)+)\})$/;
/** Not an extglob, but a folder such as the `(admin)` of a Next.js route. */
const PLAIN_PARENTHESES = /(?<![?*+@!\\])\(([^()|]*)\)/g;

/** Tests repo paths against globs. Dot files match, and a glob that starts with `!` takes matches away. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  if (excluded.length > 0) {
    const isIn = globMatcher(globs.filter((glob) => !glob.startsWith("!")));
    const isOut = globMatcher(excluded);
    return (path) => isIn(path) && !isOut(path);
  }
  // Most globs only name extensions, and every path of a repo is tested on every commit.
  const extensions = new Set<string>();
  const others: string[] = [];
  for (const glob of globs) {
    const [, one, several] = BY_EXTENSION.exec(glob) ?? [];
    if (one ?? several) for (const extension of (one ?? several ?? "").split(",")) extensions.add(`.${extension}`);
    else others.push(glob.replace(PLAIN_PARENTHESES, "[(]$1[)]"));
  }
  const matchesOther = others.length > 0 ? picomatch(others, { dot: true, windows: false }) : () => false;
  return (path) => extensions.has(path.slice(path.lastIndexOf("."))) || matchesOther(path);
}

/** Whether a path's extension alone decides if it matches. */
export const namesOnlyExtensions = (globs: readonly string[]): boolean =>
  globs.every((glob) => BY_EXTENSION.test(glob));

/** As `globMatcher`, and a glob that names a folder also matches everything in it. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const bare = globs.map((glob) => glob.replace(/^(!?)(?:\.?\/|\.$)/, "$1").replace(/\/$/, "") || "**");
  // An accented letter has two spellings, and editors and file systems differ in which they use.
  const spellings = new Set(bare.flatMap((glob) => [glob, glob.normalize("NFC"), glob.normalize("NFD")]));
  return globMatcher([...spellings].flatMap((glob) => [glob, `${glob}/**`]));
}
