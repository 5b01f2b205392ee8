import { messageOf } from "../../../core/errors.ts";
import { attempt } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { wouldCommitPath } from "./exclude.ts";
import { isInstalled, naming, readExactly } from "./files.ts";
import { handWrittenFor, holdsGlobalSettings } from "./install.ts";
import { faultOf } from "./program.ts";
import { keyOf, readReceipt } from "./receipt.ts";
import type { Part, Setup } from "./setup.ts";

export interface Check {
  ok: boolean;
  text: string;
}

export const faultsAmong = (checks: Check[]): string[] => checks.flatMap(({ ok, text }) => (ok ? [] : text));

/** Whether the client can use what we installed, and how to mend it if not. Silent where nothing was installed. */
export function checkSetup(setup: Setup, repo: Repo | undefined): Check[] {
  const scopes = repo && !holdsGlobalSettings(repo, setup) ? [undefined, repo] : [undefined];
  const checks = scopes.flatMap((scope) => checkScope(setup, scope));
  const obstacles = checks.length > 0 && repo ? (attempt(() => setup.obstacles?.(repo)) ?? []) : [];
  const faults = [...checks.filter(({ ok }) => !ok), ...obstacles.map((text) => ({ ok: false, text }))];
  return faults.length > 0 ? faults : checks;
}

function checkScope(setup: Setup, repo: Repo | undefined): Check[] {
  const receipt = readReceipt(setup.name, repo);
  // A teammate may have committed some parts. Those that are missing are a fault only if they were installed here.
  const parts = setup
    .parts(repo)
    .filter((part) => isInstalled(part) || (receipt[keyOf(repo, part.file)] && !handWrittenFor(part, setup)));
  if (parts.every(({ name }) => name === "instructions") && Object.keys(receipt).length === 0) return [];
  const install = `orch install ${setup.name}${repo ? "" : " --global"}`;
  const faults = new Set(parts.flatMap((part) => faultIn(part, repo, install) ?? []));
  if (faults.size > 0) return [...faults].map((fault) => ({ ok: false, text: `${setup.title}: ${fault}` }));
  const places = parts.map(({ name, file }) => `${name} in ${keyOf(repo, file)}`);
  return places.length > 0 ? [{ ok: true, text: `${setup.title} has our ${places.join(", ")}` }] : [];
}

function faultIn(part: Part, repo: Repo | undefined, install: string): string | undefined {
  try {
    const text = readExactly(part.file) ?? "";
    const program = naming(part.file, () => part.programIn(text));
    if (!program) return `${part.file} lacks our ${part.name}. Run \`${install}\`.`;
    if (part.failsOnByteOrderMark && text.startsWith("\uFEFF"))
      return `${part.file} starts with a byte order mark, so the client cannot read it. Save it without one.`;
    const fault = faultOf(program, repo);
    const remedy = `Run \`${install}\`.`;
    if (fault) return `${part.file} runs ${fault.problem}. ${fault.remedy ?? remedy}`;
    if (repo && wouldCommitPath(repo, part.file, program))
      return `${part.file} names paths of this machine, and git would commit it. ${remedy}`;
    return part.add(text, program) === text
      ? undefined
      : `${part.file} has an outdated form of our ${part.name}. ${remedy}`;
  } catch (error) {
    return messageOf(error);
  }
}
