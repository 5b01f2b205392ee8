import { type CodeMap, defineOutput, definePlugin, type Import, type MappedFile } from "orchestration-kit";
import {
  entryPoints,
  type FileContents,
  header,
  keepLines,
  keptLines,
  lineRange,
  quoted,
  sectionText,
  toSections,
  wrapList,
  wrapText,
} from "orchestration-kit/kits";
import * as v from "valibot";

const NAME = "compaction";
const HEADER = header(
  "Signatures only, one per line: PATH:FIRST-LAST SIGNATURE. Grep for a name, then read just that range.",
  "A line that starts with … after its range continues the one before.",
);
const GROUPED_HEADER = header(
  "Signatures only, grouped by file, entry points first: a path, then FIRST-LAST SIGNATURE for each symbol.",
  "A member is indented under its type, after its first line. To grep for a name, use symbols.md.",
);

/** `compacted_source.md`: every file's imports and signatures. */
export const compaction = definePlugin({
  name: NAME,
  threads: true,
  options: v.object({
    /** The form of `orch outline`, for those who read it whole. Its lines do not name their file. */
    grouped: v.optional(v.boolean(), false),
  }),
  provides: ({ grouped }) => [
    defineOutput({
      name: NAME,
      file: "compacted_source.md",
      ...(grouped ? { render: renderGrouped } : { header: HEADER, section: sectionOf }),
    }),
  ],
  apply(hooks, { grouped }) {
    if (!grouped) keepLines(hooks, NAME, linesOf);
  },
});

/** The config can overrule what a file says of itself, after its lines were kept. */
function sectionOf(file: MappedFile): Uint8Array | string {
  if (file.generated) return "";
  const kept = keptLines(file, NAME, linesOf);
  return kept.length > 0
    ? kept
    : linesOf({ path: file.path, result: { symbols: file.symbols, imports: file.specifiers } });
}

function renderGrouped(map: CodeMap): string {
  const written = map.files.filter(({ generated }) => !generated);
  return (
    GROUPED_HEADER +
    toSections(written, entryPoints(map))
      .map((section) => `${sectionText(section)}\n`)
      .join("")
  );
}

function linesOf({ path, result }: FileContents): string {
  if (result.generated) return "";
  const file = quoted(path);
  const imports = result.imports ?? [];
  let lines = wrapList(`${file} imports`, describe(imports.filter(({ reexport }) => !reexport)));
  lines += wrapList(`${file} re-exports`, describe(imports.filter(({ reexport }) => reexport)));
  for (const symbol of result.symbols) {
    if (symbol.folded) continue;
    lines += wrapText(
      `${file}:${lineRange(symbol)}`,
      symbol.detail ? `${symbol.signature}; ${symbol.detail}` : symbol.signature,
    );
  }
  return lines;
}

/** One item per specifier, however many statements import it. */
function describe(imports: readonly Import[]): string[] {
  const taken = new Map<string, Set<string>>();
  for (const { specifier, names = [] } of imports) {
    const all = taken.get(specifier) ?? new Set();
    for (const name of names) all.add(quoted(name));
    taken.set(specifier, all);
  }
  return [...taken].map(
    ([specifier, names]) => quoted(specifier) + (names.size > 0 ? ` {${[...names].join(", ")}}` : ""),
  );
}
