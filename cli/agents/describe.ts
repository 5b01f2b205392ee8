// What the commands say of an install.
import type { Changes, FileChange } from "../../hooks/agent/install/install.ts";
import { display } from "../../hooks/git/install/disk.ts";

interface InstallReport extends Changes {
  /** Files in which the user has registered the MCP server by hand. */
  handWritten: string[];
  /** The events whose hooks were run once. */
  verified: string[];
  /** What the client will ask before it uses any of it. */
  trust: string[];
}

const VERBS = { created: "Created", changed: "Changed", removed: "Removed", none: "Already up to date:" };

export function describeInstall({ files, handWritten, verified, trust, faults }: InstallReport): string[] {
  return [
    ...files.flatMap(describeChange),
    ...handWritten.map((file) => `Kept the MCP server as you registered it in ${shown(file)}.`),
    ...(verified.length > 0 ? [`Ran each hook once: ${verified.join(", ")}.`] : []),
    ...trust,
    ...faults.map((fault) => `!! ${fault}`),
  ];
}

export const describeUninstall = ({ files, faults }: Changes): string[] => [
  ...files.filter(({ change }) => change !== "none").flatMap(describeChange),
  ...faults.map((fault) => `!! ${fault}`),
];

export function describeInit(needsInit: boolean, isGlobal = false): string[] {
  if (!needsInit) return [];
  return [isGlobal ? "The hooks act in each repo where you run `orch init`." : "Run `orch init` to switch them on."];
}

const describeChange = (one: FileChange): string[] => [
  `${VERBS[one.change]} ${shown(one.file)} (${one.parts.join(", ")}).${describeAudience(one)}`,
  ...(one.backup ? [`Your earlier settings are in ${one.backup}.`] : []),
];

function describeAudience({ change, isShared }: FileChange): string {
  if (change === "none" || isShared === undefined) return "";
  return isShared ? " It can be committed." : " It names paths of this machine, and git ignores it.";
}

const shown = (file: string): string => display(process.cwd(), file);
