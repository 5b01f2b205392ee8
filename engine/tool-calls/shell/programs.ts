// What the programs that read, search or list files do with their arguments. Any other program is left alone.
import path from "node:path";
import { type Access, globOfType, type Search } from "../access.ts";
import { fdAccesses, findAccesses } from "./finders.ts";
import { parseFlags } from "./flags.ts";

const WRAPPERS = /^(?:command|builtin|exec|env|time|timeout|nice|nohup|sudo|npx|npm|bunx|pnpm|yarn)$/;
const GREPS = /^[efu]?grep$/;
const RECURSIVE_GREPS = /^(?:rg|ag|ack)$/;
const SED_ADDRESS = /^(?:\d+,)?\/((?:\\.|[^\\/])+)\//;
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
  const all = (does: "look" | "edit", files: string[]) =>
    files.map((file): Access => ({ does, place: { cwd, path: file } }));
  if (READERS.has(program)) return all("look", parseFlags(args, READERS.get(program) ?? "").operands);
  if (program === "tee") return all("edit", parseFlags(args, "").operands);
  if (/^(?:sed|[gm]?awk)$/.test(program)) {
    const flags = parseFlags(args, "e f F v expression file");
    const files = flags.operands.slice(flags.has("e", "f", "expression", "file") ? 0 : 1);
    if (flags.has("i", "in-place")) return all("edit", files);
    // `sed -n '/^def total/,/^def /p'` looks for its first pattern, as grep would.
    const pattern =
      program === "sed" && flags.has("n") && SED_ADDRESS.exec(flags.values("e")[0] ?? flags.operands[0] ?? "")?.[1];
    if (!pattern) return all("look", files);
    const searches: Search[] = [{ pattern, dialect: flags.has("E", "r") ? "extended" : "basic" }];
    return files.map((file) => ({ does: "look", place: { cwd, path: file }, searches }));
  }
  if (program === "find") return findAccesses(args, cwd, { showsFiles, searchesOfInput });
  if (program === "fd" || program === "fdfind") return fdAccesses(args, cwd);
  if (program === "orch" || program === "orchestration-kit")
    return [
      { does: "query", words: parseFlags(args, "budget since limit format leads functions to depth").operands, cwd },
    ];

  if (program === "git") return gitAccesses(args, cwd);

  const search = grep(program, args);
  if (!search) return [];
  const { files, ...how } = search;
  return (files.length > 0 ? files : how.recursive ? ["."] : []).map((file) => ({
    does: "look",
    place: { cwd, path: file },
    ...how,
  }));
}

/** Of git's commands, only `grep` looks at the source for its own sake. */
function gitAccesses(args: string[], start: string): Access[] {
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[index - 1] ?? ""));
  const search = args[at] === "grep" ? grep("grep", args.slice(at + 1)) : undefined;
  if (!search) return [];
  const cwd = path.resolve(start, ...parseFlags(args.slice(0, at), "C c").values("C"));
  const { files, searches, lists } = search;
  const pathspecs = files.map((file) => file.replace(/^:(?:[!^]|\(exclude[^)]*\))/, "!"));
  // In a pathspec, `*` matches slashes too.
  const anyDepth = (spec: string) => spec.replace(/(?<![^/])\*(?!\*|\/)/, "**/*");
  const only = pathspecs.filter((spec) => spec.startsWith("!")).map((spec) => spec.replace(/^!\*\//, "!"));
  const included = pathspecs.filter((spec) => !spec.startsWith("!")).map(anyDepth);
  return (included.length > 0 ? included : ["."]).map((spec) => ({
    does: "look",
    place: { cwd, path: spec },
    recursive: true,
    skipsIgnored: true,
    only,
    searches,
    lists,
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
  if (flags.has("help", "version", "V", "type-list") || (!isGrep && flags.has("h"))) return undefined;
  const hasPatternFlag = flags.has("e", "regexp", "f", "file", "files");
  const patterns = hasPatternFlag ? flags.values("e", "regexp") : flags.operands.slice(0, 1);
  const isBasic = program === "grep" && !flags.has("E", "P", "extended-regexp", "perl-regexp");
  const dialect = program === "fgrep" || flags.has("F", "fixed-strings") ? "fixed" : isBasic ? "basic" : "extended";
  const ignoresCase = flags.has("i", "ignore-case") || undefined;
  const isWholeWord = flags.has("w", "word-regexp") || undefined;
  const excluded = [...flags.values("exclude", "exclude-dir"), ...flags.values("T", "type-not").map(globOfType)].map(
    (glob) => `!${glob}`,
  );
  return {
    files: flags.operands.slice(hasPatternFlag ? 0 : 1),
    // An inverted match looks for nothing.
    searches: flags.has("v", "invert-match")
      ? []
      : patterns.map((pattern): Search => ({ pattern, dialect, ignoresCase, isWholeWord })),
    lists: flags.has("files", "l", "files-with-matches"),
    recursive: !isGrep || flags.has("r", "R", "recursive", "dereference-recursive"),
    skipsIgnored: !flags.has("u", "no-ignore", "no-ignore-vcs", "no-ignore-files"),
    only: [...flags.values("include", "g", "glob", "iglob"), ...flags.values("t", "type").map(globOfType), ...excluded],
  };
}

/** The patterns of `xargs grep`, which searches the files whose names come down the pipe. */
export function searchesOfNamed([program, ...args]: readonly string[]): Search[] | undefined {
  const at = args.findIndex((arg) => GREPS.test(arg) || RECURSIVE_GREPS.test(arg));
  return program === "xargs" && at >= 0 ? grep(args[at] as string, args.slice(at + 1))?.searches : undefined;
}

/** Whether a command shows the files whose names it is given, rather than count, format or delete them. */
export function showsFiles([program = "", ...args]: readonly string[]): boolean {
  if (program === "xargs")
    return args.some((arg) => showsFiles([arg.replace("xargs", ""), ...args.filter((flag) => flag.startsWith("-i"))]));
  const isEdit = program === "sed" && args.some((arg) => arg.startsWith("-i"));
  return !isEdit && (READERS.has(program) || GREPS.test(program) || /^(?:sed|rg|sort|uniq)$/.test(program));
}
