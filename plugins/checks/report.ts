import { count, quoted } from "orchestration-kit/kits";

export interface Rules {
  newCycles: boolean;
  unresolvedImports: boolean;
  /** Globs of specifiers that never count as unresolved. */
  ignore?: string[];
}

/** What the config has switched on. */
export interface Wanted {
  rules?: Rules;
  /** Where the maps are published. */
  dir?: string;
}

export type Finding =
  /** The first file, which is also the last, holds the import that closed the loop. */
  | { kind: "cycle"; loop: string[] }
  | { kind: "unresolved"; path: string; specifier: string }
  /** A cycle or an unresolved import in a file that the asking agent may not read. */
  | { kind: "withheld"; path: string }
  | { kind: "stale"; path: string };

export interface Report {
  ran: (keyof typeof SUBJECTS)[];
  /** What counted as old. `null` where there is no earlier commit, or no rule needed one. */
  base: { name: string; commit: string } | null;
  findings: Finding[];
}

const MAX_SHOWN = 20;
const SUBJECTS = {
  newCycles: "new cycles",
  unresolvedImports: "new unresolved imports",
  publish: "a stale published copy",
};

export function formatReport({ ran, base, findings }: Report): string {
  if (ran.length === 0) return "Every check is switched off in the config.";
  const since = base ? ` since ${base.name} (${base.commit.slice(0, 7)})` : "";
  const checked = `Checked for ${ran.map((name) => SUBJECTS[name]).join(", ")}${since}`;
  return [...describeFindings(findings), `${checked}: ${count(findings.length, "problem")}.`].join("\n");
}

export function describeFindings(findings: readonly Finding[]): string[] {
  const rest = findings.length > MAX_SHOWN ? [`… and ${findings.length - MAX_SHOWN} more`] : [];
  return [...findings.slice(0, MAX_SHOWN).map(describe), ...rest];
}

function describe(finding: Finding): string {
  switch (finding.kind) {
    case "cycle":
      return `new import cycle: ${finding.loop.map(quoted).join(" -> ")}`;
    case "unresolved":
      return `new unresolved import: ${quoted(finding.path)} imports ${quoted(finding.specifier)}`;
    case "withheld":
      return `a new problem in ${quoted(finding.path)}, which this agent may not read: ask the user to run \`orch check\``;
    case "stale":
      return `${quoted(finding.path)} is out of date: run \`orch publish\`, and commit`;
  }
}
