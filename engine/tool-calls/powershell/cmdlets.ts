// Each cmdlet that reads, searches, lists or writes files, as the POSIX command that does the same.

/** One argument. A list such as `a.ts, b.ts` has several values. */
export type Argument = string[];

interface Parameters {
  /** The values of the first of these parameters that is given, or else of the next argument without a name. */
  take(...names: string[]): string[];
  named(name: string): string[];
  has(name: string): boolean;
}

const VALUED = `path literalpath filepath pattern filter include exclude context totalcount head first tail last
  encoding depth readcount delimiter value itemtype erroraction ea inputobject`.split(/\s+/);
const SWITCHES = ["recurse", "simplematch", "notmatch", "directory", "file", "list", "raw", "name", "force"];

/** PowerShell accepts a parameter's name in any case, and any start of it. */
function parameters(args: Argument[]): Parameters {
  const named = new Map<string, string[]>();
  const unnamed: Argument[] = [];
  for (let at = 0; at < args.length; at++) {
    const [first = "", ...more] = args[at] ?? [];
    const [, given, attached] = /^-([a-z]+)(?::(.*))?$/i.exec(first) ?? [];
    if (!given) {
      unnamed.push([first, ...more]);
      continue;
    }
    const start = given.toLowerCase();
    const name = SWITCHES.includes(start) ? start : [...SWITCHES, ...VALUED].find((known) => known.startsWith(start));
    const takesNext = !attached && VALUED.includes(name ?? "");
    named.set(name ?? start, takesNext ? (args[++at] ?? []) : [attached ?? "", ...more]);
  }
  return {
    take: (...names) => names.map((name) => named.get(name)).find(Boolean) ?? unnamed.shift() ?? [],
    named: (name) => named.get(name) ?? [],
    has: (name) => named.has(name),
  };
}

export const slashed = (file: string): string => file.replaceAll("\\", "/");
const files = (given: Parameters) => given.take("path", "literalpath", "filepath").map(slashed);

function selectString(given: Parameters): string[] {
  const patterns = given.take("pattern").flatMap((pattern) => ["-e", pattern]);
  const flags = [given.has("simplematch") ? "-F" : "-E", ...(given.has("notmatch") ? ["-v"] : [])];
  return ["grep", ...flags, ...patterns, "--", ...files(given)];
}

function getChildItem(given: Parameters): string[] {
  if (given.has("directory")) return [];
  const roots = files(given);
  const filters = [...given.take("filter"), ...given.named("include")];
  if (!given.has("recurse") && !given.has("depth")) {
    const folders = roots.length > 0 ? roots : ["."];
    const inside = (root: string) => (filters.length > 0 ? filters : ["*"]).map((glob) => `${root}/${glob}`);
    return ["ls", ...folders.flatMap((root) => (/\*|\w\.\w+$/.test(root) ? root : inside(root)))];
  }
  // With -Recurse, a wildcard at the end of the path is matched at every depth.
  const globs = roots.flatMap((root) => /[^/]*\*[^/]*$/.exec(root) ?? []);
  const folders = roots.map((root) => root.replace(/[^/]*\*[^/]*$/, "") || ".");
  return ["find", ...folders, ...[...filters, ...globs].flatMap((glob) => ["-name", glob])];
}

const CMDLETS: [names: RegExp, translate: (given: Parameters) => string[]][] = [
  [/^(?:get-content|gc|cat|type)$/, (given) => ["cat", "--", ...files(given)]],
  [/^(?:select-string|sls)$/, selectString],
  [/^(?:get-childitem|gci|ls|dir)$/, getChildItem],
  [/^(?:set-content|add-content|out-file|tee-object|new-item|ni|ac)$/, (given) => ["tee", "--", ...files(given)]],
  [/^(?:set-location|push-location|sl|cd|chdir|pushd)$/, (given) => ["cd", ...files(given)]],
];

/** The words of the equivalent command. Any other program keeps its arguments. */
export function asPosix([[name = ""] = [], ...args]: Argument[]): string[] {
  const program = slashed(name)
    .replace(/\.(?:exe|cmd|ps1)$/i, "")
    .toLowerCase();
  const translate = CMDLETS.find(([names]) => names.test(program))?.[1];
  return translate ? translate(parameters(args)) : [program, ...args.map((values) => values.join(","))];
}
