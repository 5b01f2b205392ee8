// A repo's symbols and includes by clang, for each source that compiles here. Usage: node c-maps.mjs REPO
// CFLAGS gives the include path. AST_FILTER names a C++ repo's namespace, which keeps the standard library out of the dump.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

process.chdir(process.argv[2]);
const tracked = new Set(execFileSync("git", ["ls-files", "-z"]).toString().split("\0"));
const { CFLAGS = "", AST_FILTER } = process.env;
const dump = ["-Xclang", "-ast-dump", ...(AST_FILTER ? ["-Xclang", `-ast-dump-filter=${AST_FILTER}`] : [])];
const DECLARATION =
  /^([ |`-]*)(Function|CXXMethod|CXXConstructor|CXXDestructor|Var|Field|Typedef|TypeAlias|Record|CXXRecord|Enum|EnumConstant|Friend)Decl .*?> (?:<[\w -]+>)?\S+:\d+ ?(.*)/;
const WORDS = /^(?:(?:used|referenced|constexpr|consteval|struct|class|union|invalid) (?!'))*(operator\S+|~?\w+)?/;
const truth = {};

function entryOf(file) {
  truth[file] ??= {
    symbols: [],
    maySymbols: [],
    edges: [],
    mayEdges: [],
    lines: fs.readFileSync(file, "utf8").split("\n"),
  };
  return truth[file];
}

/** The dump leaves out a location's file and line where they are those of the last one. */
function readSymbols(text) {
  let file = "";
  let line = 0;
  let localDepth = Infinity;
  for (const row of text.split("\n")) {
    const places = row.replace(/'[^']*'|"(?:[^"\\]|\\.)*"/g, "").matchAll(/([\w./+-]+|<[\w -]+>):(\d+):\d+/g);
    for (const [, name, number] of places) {
      if (name !== "line") file = path.normalize(name);
      line = Number(number);
    }
    const depth = /^[ |`-]*/.exec(row)[0].length;
    if (depth > localDepth) continue;
    const [, , kind = "", rest] = DECLARATION.exec(row) ?? [];
    localDepth = /^(?:Function|CXXM|CXXC|CXXD|Var|Friend)/.test(kind) ? depth : Infinity;
    if (!kind || kind === "Friend" || !tracked.has(file) || rest.startsWith("implicit")) continue;
    const [, name] = WORDS.exec(rest);
    const entry = entryOf(file);
    const source = entry.lines[line - 1] ?? "";
    const isForward =
      /Record|^Enum$/.test(kind) && (name === "definition" || (kind !== "Enum" && !rest.endsWith("definition")));
    // A name that a macro makes stands in no text, or in the macro's own.
    const isWritten = name && source.includes(name) && !/\\$|^\s*#|^\s*[A-Z_\d]+ ?\(/.test(source);
    if (name) (isWritten && !isForward ? entry.symbols : entry.maySymbols).push([name, line]);
  }
}

function readIncludes(source, text) {
  const stack = [source];
  for (const [, dots, name] of text.matchAll(/^(\.+) (.+)$/gm)) {
    stack[dots.length] = path.normalize(name);
    if (tracked.has(stack[dots.length - 1]) && tracked.has(stack[dots.length]))
      entryOf(stack[dots.length - 1]).edges.push(stack[dots.length]);
  }
}

/** The lines of macros and of conditions, which the compiler may not have seen. */
function openLinesOf(lines) {
  const ranges = [];
  const open = [];
  for (const [at, text] of lines.entries()) {
    if (/^\s*#\s*define/.test(text)) ranges.push([at + 1, at + 1]);
    else if (/^\s*#\s*if/.test(text)) open.push(/ifndef \w+_H_*\b/.test(text) ? undefined : at + 1);
    else if (/^\s*#\s*endif/.test(text)) ranges.push([open.pop() ?? at + 1, at + 1]);
  }
  return ranges;
}

for (const source of [...tracked].filter((file) => /\.c(?:c|pp)?$/.test(file))) {
  const flags = [...CFLAGS.split(" ").filter(Boolean), "-fsyntax-only", "-w", "-H", "-fshow-skipped-includes"];
  const { status, stdout, stderr } = spawnSync("clang", [...flags, ...dump, source], {
    maxBuffer: 5e8,
    encoding: "utf8",
  });
  if (status !== 0) continue;
  readSymbols(stdout);
  readIncludes(source, stderr);
}
for (const entry of Object.values(truth)) {
  entry.openLines = openLinesOf(entry.lines);
  const isConditional = (at) => entry.openLines.some(([from, to]) => at + 1 >= from && at + 1 <= to);
  entry.openEdges = entry.lines.some((text, at) => /^\s*#\s*include\s*"/.test(text) && isConditional(at));
  // The filter hides what stands before and after the namespace.
  const seen = entry.symbols.map(([, line]) => line);
  if (AST_FILTER) entry.openLines.push([1, Math.min(...seen, 1e9) - 1], [Math.max(...seen, 0) + 1, 1e9]);
  entry.lines = undefined;
}
console.log(JSON.stringify(truth));
