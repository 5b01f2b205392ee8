// What the programs that read, search or list files do with their arguments. Any other program is left alone.
import { type Access, globOfType, queryAccess, type Search } from "../access.ts";
import { parseFlags } from "./flags.ts";

const WRAPPERS = /^(?:command|builtin|exec|env|time|timeout|nice|nohup|sudo|npx|bunx|pnpm|yarn)$/;
const GREPS = /^[efu]?grep$/;
const RECURSIVE_GREPS = /^(?:rg|ag|ack)$/;
/** Each with its flags that take a value. */
const READERS = new Map(
  Object.entries({ cat: "", tac: "s", nl: "b n s v w", bat: "r l", less: "", more: "", head: "n c", tail: "n c" }),
);
const CONTEXT_FLAGS = "e f m A B C regexp file max-count after-context before-context context";
const GREP_FLAGS = `${CONTEXT_FLAGS} d D include exclude exclude-dir`;
const RG_FLAGS = `${CONTEXT_FLAGS} g t T j M r d glob iglob type type-not max-depth max-columns replace sort color`;

/** The words from the real program on, with its folder dropped: `timeout 5 /bin/cat x` gives `cat x`. */
export function unwrap(words: readonly string[]): string[] {
  const bare = (word = "") => word.slice(word.lastIndexOf("/") + 1);
  let at = 0;
  while (WRAPPERS.test(bare(words[at]))) {
    at++;
    while (/^(?:-|\d|\w+=)/.test(words[at] ?? "")) at++;
  }
  return at < words.length ? [bare(words[at]), ...words.slice(at + 1)] : [];
}

export function programAccesses([program = "", ...args]: readonly string[], cwd: string): Access[] {
  const all = (does: "look" | "edit", files: string[]) => files.map((path): Access => ({ does, place: { cwd, path } }));
  if (READERS.has(program)) return all("look", parseFlags(args, READERS.get(program) ?? "").operands);
  if (program === "tee") return all("edit", parseFlags(args, "").operands);
  if (/^(?:sed|[gm]?awk)$/.test(program)) {
    const flags = parseFlags(args, "e f F v expression file");
    const files = flags.operands.slice(flags.has("e", "f", "expression", "file") ? 0 : 1);
    return all(flags.has("i", "in-place") ? "edit" : "look", files);
  }
  if (program === "find") return find(args, cwd);
  if (program === "fd" || program === "fdfind") return fd(args, cwd);
  if (program === "orch")
    return queryAccess(args[0] ?? "", parseFlags(args.slice(1), "budget since limit format").operands);

  const search = grep(program, args);
  if (!search) return [];
  const { files, ...how } = search;
  return (files.length > 0 ? files : how.recursive ? ["."] : []).map((path) => ({
    does: "look",
    place: { cwd, path },
    ...how,
  }));
}

/** The patterns of a grep that reads a pipe. `undefined` for any other command. */
export function searchesOfInput([program = "", ...args]: readonly string[]): Search[] | undefined {
  const search = grep(program, args);
  const readsInput = search?.files.every((file) => file === "-") && !(GREPS.test(program) && search.recursive);
  return readsInput ? search?.searches : undefined;
}

function grep(program: string, args: string[]) {
  const isGrep = GREPS.test(program);
  if (!isGrep && !RECURSIVE_GREPS.test(program)) return undefined;
  const flags = parseFlags(args, isGrep ? GREP_FLAGS : RG_FLAGS);
  if (flags.has("help", "version", "V", "type-list")) return undefined;
  const hasPatternFlag = flags.has("e", "regexp", "f", "file", "files");
  const patterns = hasPatternFlag ? flags.values("e", "regexp") : flags.operands.slice(0, 1);
  const isBasic = program === "grep" && !flags.has("E", "P", "extended-regexp", "perl-regexp");
  const dialect = program === "fgrep" || flags.has("F", "fixed-strings") ? "fixed" : isBasic ? "basic" : "extended";
  const excluded = flags.values("exclude").map((glob) => `!${glob}`);
  return {
    files: flags.operands.slice(hasPatternFlag ? 0 : 1),
    // An inverted match looks for nothing.
    searches: flags.has("v", "invert-match") ? [] : patterns.map((pattern): Search => ({ pattern, dialect })),
    recursive: !isGrep || flags.has("r", "R", "recursive", "dereference-recursive"),
    skipsIgnored: !flags.has("u", "no-ignore", "no-ignore-vcs", "no-ignore-files"),
    only: [...flags.values("include", "g", "glob", "iglob"), ...flags.values("t", "type").map(globOfType), ...excluded],
  };
}

function find(args: string[], cwd: string): Access[] {
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const [roots, tests] = firstTest < 0 ? [args, []] : [args.slice(0, firstTest), args.slice(firstTest)];
  const after = (flag: RegExp) =>
    tests.filter(
      (_, at) =>
        flag.test(tests[at - 1] ?? "") && !/^(?:!|-not)$/.test(tests[at - 2] ?? "") && tests[at + 1] !== "-prune",
    );
  const runsOther = after(/^-exec(?:dir)?$/).some(
    (program) => !READERS.has(program) && !/^(?:sed|[ef]?grep|rg)$/.test(program),
  );
  // Clearing up, listing folders and listing one level are not ways into the source.
  if (runsOther || tests.includes("-delete") || after(/^-type$/).includes("d") || after(/^-maxdepth$/).includes("1"))
    return [];
  const only = after(/^-i?name$/);
  return (roots.length > 0 ? roots : ["."]).map((path) => ({
    does: "look",
    place: { cwd, path },
    recursive: true,
    only,
  }));
}

function fd(args: string[], cwd: string): Access[] {
  const flags = parseFlags(args, "e t d E extension type max-depth exclude");
  if (flags.values("t", "type").some((type) => type.startsWith("d"))) return [];
  const [name = "", ...roots] = flags.operands;
  const extensions = flags.values("e", "extension").map((extension) => `*.${extension}`);
  const only = extensions.length > 0 ? extensions : /^\w[\w.-]*$/.test(name) ? [`*${name}*`] : [];
  return (roots.length > 0 ? roots : ["."]).map((path) => ({
    does: "look",
    place: { cwd, path },
    recursive: true,
    only,
  }));
}
