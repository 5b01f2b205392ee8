import path from "node:path";
import { messageOf } from "../../../core/errors.ts";
import { attempt } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { display } from "../../git/install/disk.ts";
import { isHiddenByUs, isIgnored } from "./exclude.ts";
import { isInstalled, naming, readExactly } from "./files.ts";
import { clientFileOf, handWrittenFor, holdsGlobalSettings } from "./install.ts";
import { faultOf } from "./program.ts";
import { readReceipt } from "./receipt.ts";
import type { Part, Program, Setup } from "./setup.ts";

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
  const hasReceipt = (part: Part) => readReceipt(clientFileOf(setup, repo, part)) !== undefined;
  // A teammate may have committed some parts. Those that are missing are a fault only if they were installed here.
  const parts = setup
    .parts(repo)
    .filter((part) => isInstalled(part) || (hasReceipt(part) && !handWrittenFor(part, setup)));
  if (parts.every((part) => part.name === "instructions" && !hasReceipt(part))) return [];
  const install = `orch install ${setup.name}${repo ? "" : " --global"}`;
  const faults = new Set(parts.flatMap((part) => faultIn(part, repo, install) ?? []));
  if (faults.size > 0) return [...faults].map((fault) => ({ ok: false, text: `${setup.title}: ${fault}` }));
  const places = parts.map(({ name, file }) => `${name} in ${repo ? display(repo.root, file) : file}`);
  return [{ ok: true, text: `${setup.title} has our ${places.join(", ")}` }];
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
    const inGit = repo && faultInGit(part, program, part.checkout ?? repo, install);
    if (inGit) return `${part.file} ${inGit}`;
    return part.add(text, program) === text
      ? undefined
      : `${part.file} has an outdated form of our ${part.name}. ${remedy}`;
  } catch (error) {
    return messageOf(error);
  }
}

/** As the end of a sentence about the part's file. */
function faultInGit(part: Part, program: Program, repo: Repo, install: string): string | undefined {
  if (!part.isPersonal && !part.program && isHiddenByUs(repo, part.file))
    return `is hidden from git, so a pull could overwrite what you add to it. Run \`${install}\`.`;
  if (!program.some((word) => path.isAbsolute(word)) || isIgnored(repo, part.file)) return undefined;
  const remedy = part.program
    ? "Have git ignore it and not track it, or uninstall and use --global."
    : `Run \`${install}\`.`;
  return `names paths of this machine, and git would commit it. ${remedy}`;
}
