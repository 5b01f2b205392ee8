// `find` and `fd`. One with a filter that is not understood here is let through: it may well reach no source.
import type { Access, Search } from "../access.ts";
import { parseFlags } from "./flags.ts";

const OTHER_FILTERS = /^-(?:i?regex|newer\w*|[acm](?:time|min)|size|empty|perm|user|delete)$/;

const listings = (roots: string[], cwd: string, only: string[]): Access[] =>
  (roots.length > 0 ? roots : ["."]).map((path) => ({
    does: "look",
    place: { cwd, path },
    recursive: true,
    lists: true,
    only,
  }));

/** What is known of the program that `-exec` runs. */
interface Programs {
  showsFiles(words: string[]): boolean;
  searchesOfInput(words: string[]): Search[] | undefined;
}

export function findAccesses(args: string[], cwd: string, { showsFiles, searchesOfInput }: Programs): Access[] {
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const [roots, tests] = firstTest < 0 ? [args, []] : [args.slice(0, firstTest), args.slice(firstTest)];
  const after = (flag: RegExp) =>
    tests.filter(
      (_, at) =>
        flag.test(tests[at - 1] ?? "") && !/^(?:!|-not)$/.test(tests[at - 2] ?? "") && tests[at + 1] !== "-prune",
    );
  const exec = tests.findIndex((test) => /^-exec(?:dir)?$/.test(test));
  // With no program to run, one level is as harmless as `ls`.
  const isAside = exec < 0 ? after(/^-maxdepth$/).includes("1") : !showsFiles(tests.slice(exec + 1));
  if (isAside || tests.some((test) => OTHER_FILTERS.test(test)) || after(/^-type$/).some((type) => type !== "f"))
    return [];
  const names = after(/^-i?name$/);
  const only = names.length > 0 ? names : after(/^-i?path$/).map((glob) => glob.replace(/^(?:\*|\.)\//, ""));
  const searches = exec < 0 ? undefined : searchesOfInput(tests.slice(exec + 1, tests.indexOf("{}", exec)));
  return listings(roots, cwd, only).map((listing) => (searches ? { ...listing, searches } : listing));
}

export function fdAccesses(args: string[], cwd: string): Access[] {
  const flags = parseFlags(args, "e t d E extension type max-depth exclude");
  if (flags.values("t", "type").some((type) => !type.startsWith("f"))) return [];
  const [pattern = ".", ...roots] = flags.operands;
  const extensions = flags.values("e", "extension").map((extension) => `*.${extension}`);
  if (extensions.length > 0 || pattern === ".") return listings(roots, cwd, extensions);
  if (flags.has("g", "glob")) return listings(roots, cwd, [pattern]);
  const [, plain, end] = /^((?:[\w-]|\\?\.)+)(\$?)$/.exec(pattern) ?? [];
  return plain ? listings(roots, cwd, [`*${plain.replaceAll("\\", "")}${end ? "" : "*"}`]) : [];
}
