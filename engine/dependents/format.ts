import { andMentions, formatMention, MENTIONS_TITLE, withoutMentions } from "../references/format.ts";
import { count } from "../text/count.ts";
import { clipped, quoted } from "../text/lines.ts";
import type { Impact } from "./impact.ts";
import type { SignatureChange } from "./signatures.ts";
import type { Dependent } from "./spread.ts";
import { isInterface, isKnownByName } from "./texts.ts";

const MAX_NAMES = 4;
const MAX_SIGNATURE = 240;
/** Dependents this far away, or further, are listed together. */
const FAR = 3;
const ORDER = ["removed", "altered", "added"];

export function formatImpact(impact: Impact, limit: number): string {
  const { targets, signatures, dependents, tests, skipped, unmapped, unsearched, mentions, unsought } = impact;
  let isCut = false;
  const group = (title: string, lines: string[], room = limit) => {
    const shown = limit > 0 && lines.length > room + 1 ? lines.slice(0, room) : lines;
    isCut ||= shown.length < lines.length;
    const rest = shown.length < lines.length ? [`… and ${lines.length - shown.length} more`] : [];
    return lines.length > 0 ? [`${title} (${lines.length}):`, ...[...shown, ...rest].map((line) => `  ${line}`)] : [];
  };
  const few = Math.ceil(limit / 3);
  const code = (how: Dependent["how"]) => dependents.filter((one) => one.how === how && !one.test);
  const at = (distance: number) => code("uses").filter((one) => Math.min(one.distance, FAR) === distance);
  const isInOneFile = targets.every(({ path }) => path === targets[0]?.path);
  const describe = (one: Dependent) => describeUse(one, isInOneFile && one.on === targets[0]?.path);
  const byPath = new Map(dependents.map((one) => [one.path, one]));
  const runnable = new Set(tests);
  const helpers = dependents.filter(({ test, path }) => test && !runnable.has(path));
  const changes = signatures?.toSorted((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change)) ?? [];
  const scripts = signatures ? targets.map(({ path }) => path).filter(isKnownByName) : [];
  const schemas = [...scripts, ...unmapped].filter(isInterface);
  const isOne = targets.length === 1 && !signatures;

  const lines = [
    summary(impact, isOne ? targets.map(describeTarget).join() : undefined),
    ...group("Changed schemas and migrations", schemas.map(quoted)),
    ...(isOne ? [] : group(signatures ? "Changed" : "Targets", targets.map(describeTarget))),
    ...group("Exported signatures", changes.map(describeChange), limit * 2),
    ...group("Direct", at(1).map(describe), limit * 2),
    ...group("Distance 2", at(2).map(describe)),
    ...group(`Distance ${FAR} or more`, at(FAR).map(describe), few),
    ...group(
      "Tests, likeliest first",
      tests.map((path) =>
        targets.some((target) => target.path === path) ? quoted(path) : describeTest(path, byPath.get(path)),
      ),
    ),
    ...group("Test helpers", helpers.map(describe), few),
    ...group(
      "Barrels that only pass it on",
      code("re-exports").map((one) => describe({ ...one, names: [], via: undefined })),
      few,
    ),
    ...group("Possible, though the source does not bind it", code("may-use").map(describe), few),
    ...group(MENTIONS_TITLE, mentions.map(formatMention)),
    ...group("Not searched, but a changed name is in", withoutMentions(unsearched, mentions).map(quoted), few),
    ...group("Too many names to look for mentions of these. `orch refs NAME` does", unsought.map(quoted), few),
    ...group("Changed, and followed only by name", unmapped.filter((path) => !isInterface(path)).map(quoted), few),
  ];
  if (skipped.length > 0)
    lines.push(`Not searched: ${count(skipped.length, "file")} that \`orch status\` lists as skipped.`);
  if (isCut) lines.push("Cut short: --limit 0 lists everything.");
  return lines.join("\n");
}

function summary(impact: Impact, name: string | undefined): string {
  const { targets, signatures, dependents, tests, unmapped, mentions } = impact;
  const size = targets.length + unmapped.length;
  if (size === 0) return signatures ? "No source file changed." : "No source file is mapped.";
  const subject = name ?? count(size, signatures ? "changed file" : "target");
  const but = mentions.length > 0 ? `, but see ${count(mentions.length, "mention")}` : "";
  const isBlind = targets.some(({ isUnmapped }) => isUnmapped) || unmapped.some(isInterface);
  if (dependents.length === 0 && tests.length === 0 && isBlind)
    return `${subject}: dependents are not known${but}. What is not mapped is followed only by name: try \`orch refs NAME\`.`;
  if (dependents.length === 0 && tests.length === 0)
    return `${subject}: nothing that is mapped depends on ${size === 1 ? "it" : "them"}${but}.`;
  const code = dependents.filter(({ test }) => !test);
  const certain = code.filter(({ how }) => how === "uses");
  const direct = certain.filter(({ distance }) => distance === 1).length;
  const possible = code.filter(({ how }) => how === "may-use").length;
  const guesses = possible > 0 ? `, ${possible} possible` : "";
  return `${subject}: ${direct} direct and ${count(certain.length - direct, "indirect dependent")}${guesses}, ${count(tests.length, "test file")}${andMentions(mentions)}.`;
}

const describeTarget = ({ path, name, line }: Impact["targets"][number]): string =>
  name === undefined ? quoted(path) : `${quoted(name)} (${quoted(path)}:${line})`;

function describeUse({ path, on, names, via, distance }: Dependent, isOnTarget: boolean): string {
  const taken = [...names.slice(0, MAX_NAMES).map(quoted), ...(names.length > MAX_NAMES ? ["…"] : [])];
  const braces = taken.length > 0 && (distance === 1 || isOnTarget) ? ` {${taken.join(", ")}}` : "";
  return quoted(path) + (isOnTarget ? braces + (via ? ` via ${quoted(via)}` : "") : ` <- ${quoted(on)}${braces}`);
}

function describeTest(path: string, dependent: Dependent | undefined): string {
  if (!dependent) return `${quoted(path)} (by its name or its text)`;
  const { how, distance } = dependent;
  return `${quoted(path)} (${how === "may-use" ? "possible" : distance === 1 ? "direct" : `distance ${distance}`})`;
}

function describeChange({ change, path, before, after }: SignatureChange): string {
  const [old, now] = [before, after].map((text) => text && clipped(text, MAX_SIGNATURE));
  return `${change} ${quoted(path)} ${now ?? old}${old && now ? `\n    was ${old}` : ""}`;
}
