// The parts of an answer that are no code: lists of uses, of subtypes and of calls, each fitted to its tokens.
import { type CodeMap, groupBy } from "orchestration-kit";
import { formatTrace } from "../calls/format.ts";
import { callsOf, chainOf, type Trace } from "../calls/trace.ts";
import { isProductText } from "../map/unread.ts";
import { andMentions, formatMention, MENTIONS_TITLE, withoutMentions } from "../references/format.ts";
import type { Mention } from "../references/mentions.ts";
import type { Located } from "../references/subject.ts";
import { type SymbolSite, siteOf, type UseRow, usesOf, withMentions } from "../references/uses.ts";
import { clipped, quoted } from "../text/lines.ts";
import { qualifiedName } from "../text/symbols.ts";
import { estimateCodeTokens } from "../text/tokens.ts";
import type { Finding } from "./answer.ts";

const MAX_TEXT = 120;
const MAX_UNLISTED = 4;
const TRACE_DEPTH = 4;
const TOKENS_PER_CALL = 35;

/** One symbol, with its overloads or its other parts. */
export type Overloads = [Located, ...Located[]];

/** How to name a symbol to `orch refs`. */
const targetOf = ({ file, symbol }: Located): string =>
  symbol.kind === "route" ? symbol.name : `${file.path}:${qualifiedName(symbol)}`;

/** Every use, with its line's text if there is room for that, or else by line number. It says whether that is all. */
export async function usesFinding(
  map: CodeMap,
  targets: Overloads,
  tokens: number,
  { hasNamesake, seeksMentions }: { hasNamesake: boolean; seeksMentions: boolean },
): Promise<Finding> {
  const found = await usesOf(map, targets);
  const { references, related } = found;
  const mentions = seeksMentions ? (await withMentions(map, found)).mentions : [];
  const unsearched = withoutMentions(found.unsearched, mentions);
  const uses = references.filter(({ kind }) => kind !== "import");
  const code = uses.filter(({ test }) => !test);
  const tests = uses.filter(({ test }) => test);
  const imports = references.filter(({ kind }) => kind === "import");
  const owners = new Set(targets.map(({ symbol }) => symbol.parent));
  const name = owners.size > 1 ? targets[0].symbol.name : qualifiedName(targets[0].symbol);
  const relatives = byFile(related.slice(0, 12), false).join("; ") + (related.length > 12 ? "; …" : "");
  const unread = unsearched.slice(0, 8).map(quoted).join(", ") + (unsearched.length > 8 ? ", …" : "");
  const closing = [
    ...(uses.length + mentions.length === 0
      ? ["None. A framework, a decorator or a name in a string may still lead to it."]
      : []),
    ...(relatives ? [`Bases and overrides: ${relatives}`] : []),
    ...(unread ? [`Not searched, but the name is in: ${unread}`] : []),
    ...(map.withheld > 0 ? ["There may be more in files that may not be shown."] : []),
  ];
  const inline = (title: string, rows: UseRow[]) =>
    rows.length > 0 ? [`${title}: ${byFile(rows, false).join("; ")}`] : [];
  const forms = [
    [...withText(code), ...inline("In tests", tests), ...inline("Imports", imports)],
    [...withText(code), ...inline("In tests", tests)],
    [...byFile(code, true), ...inline("In tests", tests)],
    [...byFile(code, false), ...inline("In tests", tests)],
  ];
  const fits = (lines: string[]) => estimateCodeTokens([...lines, ...closing].join("\n")) <= tokens;
  const fitting = forms.find(fits);
  const unsure = uses.filter(({ certain }) => !certain).length;
  const isComplete = fitting && seeksMentions && unsearched.length === 0 && map.withheld === 0;
  const totals = `${code.length} outside tests, ${tests.length} in tests${unsure > 0 ? `; ${unsure} marked ? may be a namesake's` : ""}`;
  const subject = hasNamesake ? targetOf(targets[0]) : name;
  const title = `${isComplete ? "All uses" : "Uses"} of ${quoted(subject)} (${totals}${andMentions(mentions)}):`;
  const remedy = `\`orch refs ${quoted(subject)} --limit 0\` lists all.`;
  // Where not all fit, those of the product come first: a hundred uses in tests would crowd them out.
  const withoutTests = [withText(code), byFile(code, true), byFile(code, false)]
    .map((lines) => [...lines, `… those in tests are cut: ${remedy}`])
    .find((lines) => code.length > 0 && tests.length > 0 && fits(lines));
  const lines = fitting ?? withoutTests ?? [...within(byFile([...code, ...tests], false), tokens), `… cut: ${remedy}`];
  // Mentions get what the uses leave.
  const left = tokens - estimateCodeTokens([title, ...lines, ...closing, MENTIONS_TITLE, remedy].join("\n"));
  const isAside = ({ path }: Mention) => map.file(path)?.test ?? !isProductText(path);
  const inProduct = mentions.filter((mention) => !isAside(mention)).map(formatMention);
  const rows = cutTo([...inProduct, ...byFile(mentions.filter(isAside), false)], left, `… cut: ${remedy}`);
  const mentioned = rows.length > 0 ? [`${MENTIONS_TITLE}:`, ...rows] : [];
  return { kind: "refs", text: [title, ...lines, ...closing, ...mentioned].join("\n") };
}

/** The types that extend or implement a type, or the members related to a member. */
export async function subtypesFinding(
  map: CodeMap,
  targets: Overloads,
  tokens: number,
  { hasNamesake }: { hasNamesake: boolean },
): Promise<Finding | undefined> {
  const { subtypes, related } = await usesOf(map, targets);
  const sites = subtypes ?? related;
  if (sites.length === 0) return undefined;
  const name = hasNamesake ? quoted(targetOf(targets[0])) : qualifiedName(targets[0].symbol);
  const title = `${subtypes ? "Subtypes" : "Bases and overrides"} of ${name} (${sites.length}):`;
  const rows = cutTo(sites.map(describeSite), tokens, `… cut: \`orch refs ${name} --limit 0\` lists all.`);
  return { kind: "refs", text: [title, ...rows].join("\n") };
}

const describeSite = (site: SymbolSite): string => `${qualifiedName(site)} ${quoted(site.path)}:${site.line}`;

/** Symbols that the question may mean too. Without this, "All uses" of one would pass for those of all. */
export function unlistedFinding(symbols: Located[]): Finding {
  const places = symbols.map(siteOf).map(describeSite);
  const rest = places.length > MAX_UNLISTED ? `, and ${places.length - MAX_UNLISTED} more` : "";
  return { kind: "refs", text: `Uses were not looked up for: ${places.slice(0, MAX_UNLISTED).join(", ")}${rest}` };
}

const mark = (row: { certain?: boolean }): string => (row.certain === false ? "?" : "");

/** A path stands once, on its first line. */
function withText(uses: UseRow[]): string[] {
  return uses.map((use, at) => {
    const path = use.path === uses[at - 1]?.path ? "  " : quoted(use.path);
    return `${path}:${use.line}${mark(use)}${use.in && ` in ${use.in}`}: ${clipped(use.text, MAX_TEXT)}`;
  });
}

function byFile(
  rows: { path: string; line: number; in?: string; certain?: boolean }[],
  withSymbols: boolean,
): string[] {
  const place = (row: (typeof rows)[number]) => `${row.line}${mark(row)}${withSymbols && row.in ? ` ${row.in}` : ""}`;
  return [...groupBy(rows, ({ path }) => path)].map(([path, own]) => `${quoted(path)}:${own.map(place).join(", ")}`);
}

function within(lines: string[], tokens: number): string[] {
  let left = tokens;
  return lines.filter((line) => {
    left -= estimateCodeTokens(line) + 1;
    return left >= 0;
  });
}

/** The lines that fit, and then `notice` if those are not all. */
export function cutTo(lines: string[], tokens: number, notice = "… cut."): string[] {
  const shown = within(lines, tokens);
  return shown.length < lines.length ? [...shown, notice] : shown;
}

/** The chain between two symbols, in either direction, or else what the first one calls. */
export async function traceFinding(map: CodeMap, from: Overloads, to: Overloads | undefined, tokens: number) {
  const limits = { depth: TRACE_DEPTH, limit: Math.min(20, Math.floor(tokens / TOKENS_PER_CALL)) };
  const titled = (title: string, trace: Trace) => {
    const finding: Finding = {
      kind: "trace",
      text: [title, ...cutTo(formatTrace(trace).split("\n"), tokens)].join("\n"),
    };
    return { finding, steps: trace.steps, isChain: trace.outcome === "found" };
  };
  if (to) {
    const forward = await chainOf(map, from, to, limits);
    const chain = forward.steps.length > 1 ? forward : await chainOf(map, to, from, limits);
    if (chain.steps.length > 1) return titled("The shortest chain of calls:", chain);
  }
  const calls = await callsOf(map, from, limits);
  const failed = to ? `No chain of calls was found to ${qualifiedName(to[0].symbol)}. ` : "";
  return calls.steps.length > 1 ? titled(`${failed}What ${qualifiedName(from[0].symbol)} calls:`, calls) : undefined;
}
