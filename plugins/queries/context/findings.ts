// The parts of an answer that other commands work out. Each does without a command that the user has disabled.
import { groupBy, type Project } from "orchestration-kit";
import { clipped, count, estimateCodeTokens, type Located, qualifiedName, quoted } from "orchestration-kit/kits";
import type { Finding } from "./answer.ts";

const MAX_TEXT = 120;
const MAX_UNLISTED = 4;

interface Use {
  path: string;
  line: number;
  in: string;
  kind: string;
  certain: boolean;
  test: boolean;
  text: string;
}

interface Place {
  path: string;
  line: number;
  name: string;
  parent?: string;
}

export interface TraceStep extends Place {
  endLine: number;
  depth: number;
  site?: { path: string; line: number };
}

export interface Limits {
  tokens: number;
  mayShow(path: string): boolean;
}

const targetOf = ({ file, symbol }: Located): string =>
  symbol.kind === "route" ? symbol.name : `${file.path}:${qualifiedName(symbol)}`;

/** Every use, with its line's text if there is room for that, or else by line number. It says whether that is all. */
export async function usesFinding(
  project: Project,
  targets: Located[],
  { tokens, mayShow }: Limits,
  hasNamesake: boolean,
): Promise<Finding | undefined> {
  if (!targets[0]) return undefined;
  const answer = await project.run<{ references: Use[]; related: Place[]; unsearched: string[] }>("refs", {
    targets: targets.map(targetOf),
  });
  if (!answer) return undefined;
  const { references, related, unsearched } = answer.data;
  const all = references.filter(({ kind }) => kind !== "import");
  const uses = all.filter(({ path }) => mayShow(path));
  const [code, tests] = [uses.filter(({ test }) => !test), uses.filter(({ test }) => test)];
  const imports = references.filter(({ kind, path }) => kind === "import" && mayShow(path));
  const name = qualifiedName(targets[0].symbol);
  const closing = [
    ...(all.length === 0 ? ["None. A framework, a decorator or a name in a string may still lead to it."] : []),
    ...(related.length > 0
      ? [
          `Bases and overrides: ${byFile(related.filter(({ path }) => mayShow(path)).slice(0, 12), false).join("; ")}${related.length > 12 ? "; …" : ""}`,
        ]
      : []),
    ...(unsearched.length > 0
      ? [
          `Not searched, but the name is in: ${unsearched.slice(0, 8).map(quoted).join(", ")}${unsearched.length > 8 ? ", …" : ""}`,
        ]
      : []),
    ...(uses.length < all.length
      ? [`${count(all.length - uses.length, "more use")} in files that may not be shown.`]
      : []),
  ];
  const inline = (title: string, rows: Use[]) =>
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
  const isComplete =
    fitting && unsearched.length === 0 && uses.length === all.length && !(await project.map()).withheld;
  const totals = `${code.length} outside tests, ${tests.length} in tests${unsure > 0 ? `; ${unsure} marked ? may be a namesake's` : ""}`;
  const subject = hasNamesake ? targetOf(targets[0]) : name;
  const title = `${isComplete ? "All uses" : "Uses"} of ${quoted(subject)} (${totals}):`;
  const remedy = `\`orch refs ${quoted(subject)} --limit 0\` lists all.`;
  // Where not all fit, those of the product come first: a hundred uses in tests would crowd them out.
  const withoutTests = [withText(code), byFile(code, true), byFile(code, false)]
    .map((lines) => [...lines, `… those in tests are cut: ${remedy}`])
    .find((lines) => code.length > 0 && tests.length > 0 && fits(lines));
  const lines = fitting ?? withoutTests ?? [...within(byFile([...code, ...tests], false), tokens), `… cut: ${remedy}`];
  return { kind: "refs", text: [title, ...lines, ...closing].join("\n") };
}

/** The types that extend or implement a type, or the members related to a member. */
export async function subtypesFinding(
  project: Project,
  targets: Located[],
  { tokens, mayShow }: Limits,
): Promise<Finding | undefined> {
  if (!targets[0]) return undefined;
  const answer = await project.run<{ related: Place[]; subtypes?: Place[] }>("refs", {
    targets: targets.map(targetOf),
  });
  const places = answer?.data.subtypes ?? answer?.data.related ?? [];
  if (places.length === 0) return undefined;
  const name = qualifiedName(targets[0].symbol);
  const rows = places
    .filter(({ path }) => mayShow(path))
    .map((one) => `${qualifiedName(one)} ${quoted(one.path)}:${one.line}`);
  const shown = within(rows, tokens);
  const title = `${answer?.data.subtypes ? "Subtypes" : "Bases and overrides"} of ${name} (${places.length}):`;
  const rest = shown.length < places.length ? [`… cut: \`orch refs ${name} --limit 0\` lists all.`] : [];
  return { kind: "refs", text: [title, ...shown, ...rest].join("\n") };
}

/** Symbols that the question may mean too. Without this, "All uses" of one would pass for those of all. */
export function unlistedFinding(symbols: Located[]): Finding {
  const places = symbols.map(({ file, symbol }) => `${qualifiedName(symbol)} ${quoted(file.path)}:${symbol.line}`);
  const rest = places.length > MAX_UNLISTED ? `, and ${places.length - MAX_UNLISTED} more` : "";
  return { kind: "refs", text: `Uses were not looked up for: ${places.slice(0, MAX_UNLISTED).join(", ")}${rest}` };
}

const mark = (row: { certain?: boolean }): string => (row.certain === false ? "?" : "");

/** A path stands once, on its first line. */
function withText(uses: Use[]): string[] {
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

export function within(lines: string[], tokens: number): string[] {
  let left = tokens;
  return lines.filter((line) => {
    left -= estimateCodeTokens(line) + 1;
    return left >= 0;
  });
}

/** The chain between two symbols, in either direction, or else what the first one calls. */
export async function traceFinding(project: Project, [from, to]: (Located | undefined)[], { tokens, mayShow }: Limits) {
  if (!from) return undefined;
  const pairs = to
    ? [
        { from: targetOf(from), to: targetOf(to) },
        { from: targetOf(to), to: targetOf(from) },
      ]
    : [];
  for (const args of [...pairs, { from: targetOf(from), limit: Math.min(20, Math.floor(tokens / 35)) }]) {
    const answer = await project.run<{ steps: TraceStep[] }>("trace", args);
    const steps = answer?.data.steps ?? [];
    const isChain = "to" in args;
    // Its text quotes the line of each call.
    if (!answer || steps.length < 2 || !steps.every(({ path }) => mayShow(path))) continue;
    const failed = to ? `No chain of calls was found to ${qualifiedName(to.symbol)}. ` : "";
    const title = isChain ? "The shortest chain of calls:" : `${failed}What ${qualifiedName(from.symbol)} calls:`;
    const lines = answer.text().split("\n");
    const shown = within(lines, tokens);
    const finding: Finding = {
      kind: "trace",
      text: [title, ...shown, ...(shown.length < lines.length ? ["… cut."] : [])].join("\n"),
    };
    return { finding, steps, isChain };
  }
  return undefined;
}
