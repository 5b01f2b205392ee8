import { groupBy, printable } from "orchestration-kit";
import { clipped, count, qualifiedName, quoted } from "orchestration-kit/kits";
import {
  andMentions,
  formatMention,
  MENTIONS_TITLE,
  type SymbolSite,
  type UseRow,
  withoutMentions,
} from "../../../engine/index.ts";
import type { Answer } from "./answer.ts";

const MAX_TEXT = 140;

export function formatRefs(answer: Answer, limit: number): string {
  const { declarations, references, mentions, related, subtypes = [], namesakes = [], undeclared = [] } = answer;
  let isCut = false;
  const shortened = (items: string[], room: number) => {
    if (limit <= 0 || items.length <= room + 1) return items;
    isCut = true;
    return [...items.slice(0, room), `… and ${items.length - room} more`];
  };
  const few = Math.ceil(limit / 3);
  const list = (title: string, rows: UseRow[], room: number) =>
    rows.length > 0 ? [`${title} (${rows.length}):`, ...shortened(rows.map(describeUse), room)] : [];
  const inline = (title: string, items: string[]) =>
    items.length > 0 ? [`${title}: ${shortened(items, few).join(", ")}`] : [];

  const imports = references.filter(({ kind }) => kind === "import");
  const uses = references.filter(({ kind }) => kind !== "import");
  const code = uses.filter(({ test }) => !test);
  const tests = uses.filter(({ test }) => test);
  const subjects = [...describeSites(declarations), ...undeclared.map((name) => `${quoted(name)} (no mapped symbol)`)];
  const totals = declarations.length > 0 ? summary(uses) + andMentions(mentions) : count(mentions.length, "mention");
  const mentionLines = shortened(mentions.map(formatMention), declarations.length > 0 ? few : limit);
  const lines = [
    `${shortened(subjects, few).join(", ")}: ${totals}.`,
    ...shortened(code.filter(({ certain }) => certain).map(describeUse), limit),
    ...list(
      "Uncertain, as the source does not bind them to it",
      code.filter(({ certain }) => !certain),
      few,
    ),
    ...list(
      "In tests",
      tests.filter(({ certain }) => certain),
      few,
    ),
    ...list(
      "Uncertain, in tests",
      tests.filter(({ certain }) => !certain),
      few,
    ),
    ...inline(
      "Imports",
      imports.map(({ path, line, certain }) => `${quoted(path)}:${line}${certain ? "" : "?"}`),
    ),
    ...inline("Bases and overrides", describeSites(related)),
    ...inline("Subtypes", describeSites(subtypes)),
    ...inline("Of the same name, and not included", describeSites(namesakes)),
    ...(mentions.length > 0 ? [`${MENTIONS_TITLE} (${mentions.length}):`, ...mentionLines] : []),
    ...inline("Not searched, but the name is in", withoutMentions(answer.unsearched, mentions).map(quoted)),
  ];
  if (isCut) lines.push("Cut short: --limit 0 lists everything.");
  return printable(lines.join("\n"));
}

function summary(uses: UseRow[]): string {
  if (uses.length === 0) return "no use in the mapped files";
  const uncertain = uses.filter(({ certain }) => !certain).length;
  const files = count(new Set(uses.map(({ path }) => path)).size, "file");
  return `${count(uses.length, "use")} in ${files}${uncertain > 0 ? `, ${uncertain} uncertain` : ""}`;
}

/** Overloads are named once. */
function describeSites(sites: SymbolSite[]): string[] {
  const byName = groupBy(sites, (site) => `${qualifiedName(site)} (${quoted(site.path)}:`);
  return [...byName].map(([name, overloads]) => `${name}${overloads.map(({ line }) => line).join(", ")})`);
}

const describeUse = (row: UseRow): string =>
  `${quoted(row.path)}:${row.line}${row.in && ` in ${row.in}`}: ${clipped(row.text, MAX_TEXT)}`;
