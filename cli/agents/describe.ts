// What the commands say of an install.
import type { FileChange, Installed } from "../../hooks/agent/install/install.ts";
import { display } from "../../hooks/git/install/disk.ts";

export interface InstallReport extends Installed {
  /** What the client will ask before it uses any of it. */
  trust: string[];
  /** What keeps it from working. */
  faults: string[];
}

const VERBS = { created: "Created", changed: "Changed", removed: "Removed", none: "Already up to date:" };

export function describeInstall({ files, handWritten, trust, faults }: InstallReport): string[] {
  return [
    ...files.map((change) => `${describeChange(change)}${describeAudience(change)}`),
    ...handWritten.map((file) => `Kept the MCP server as you registered it in ${shown(file)}.`),
    ...trust,
    ...faults.map((fault) => `!! ${fault}`),
  ];
}

export const describeUninstall = (files: FileChange[]): string[] =>
  files.filter(({ change }) => change !== "none").map(describeChange);

export function describeInit(needsInit: boolean, isGlobal: boolean): string[] {
  if (!needsInit) return [];
  return [isGlobal ? "The hooks act in each repo where you run `orch init`." : "Run `orch init` to switch them on."];
}

const describeChange = ({ change, file, parts }: FileChange): string =>
  `${VERBS[change]} ${shown(file)} (${parts.join(", ")}).`;

function describeAudience({ change, isShared }: FileChange): string {
  if (change === "none" || isShared === undefined) return "";
  return isShared ? " It can be committed." : " It names paths of this machine, so git is told to ignore it.";
}

const shown = (file: string): string => display(process.cwd(), file);
