import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../core/errors.ts";
import type { Repo } from "../../core/git/locate.ts";
import { wouldCommitPath } from "../agent/install/exclude.ts";
import { keyOf, readReceipt } from "../agent/install/receipt.ts";
import type { Check } from "../agent/install/status.ts";
import { entriesIn, readSettings, type SettingsFile } from "../agent/settings.ts";
import { holderOfSettings } from "./install.ts";
import { callOf, globalSettingsFile, isOurs, ourHooks, settingsFiles } from "./registration.ts";
import { claudeHooks, settingsFileOf } from "./setup.ts";

const broken = (text: string): Check => ({ ok: false, text });

/** What keeps Claude Code from running our hooks here, and how to mend it. Silent where they were never installed. */
export function checkClaudeHooks(repo: Repo | undefined, folder = repo?.root): Check[] {
  const global = globalSettingsFile();
  const faults: Check[] = [];
  const scopes = (folder ? settingsFiles(folder) : [global]).flatMap((file) => {
    try {
      return readSettings(file);
    } catch (error) {
      faults.push(broken(`Claude Code ignores all of a file that does not parse. ${messageOf(error)}`));
      return [];
    }
  });
  const holders = scopes.filter((scope) => entriesOf(scope).length > 0);
  for (const owner of repo ? [undefined, holderOfSettings(repo)] : [undefined]) {
    const scope = scopes.find(({ file }) => file === settingsFileOf(owner));
    if (scope) faults.push(...checkInstall(scope, owner));
  }
  if (holders.length === 0) return faults;

  for (const scope of holders)
    faults.push(...checkScope(scope, `orch install claude${scope.file === global ? " --global" : ""}`));
  const commands = new Set(
    holders.flatMap(entriesOf).map((entry) => JSON.stringify([callOf(entry).slice(0, 2), !entry.args])),
  );
  if (commands.size > 1) {
    const files = holders.map(({ file }) => file).join(" and ");
    faults.push(
      broken(
        `Claude Code hooks run twice, from different paths in ${files}. Run \`orch uninstall claude\`, then install once.`,
      ),
    );
  }
  const decider = scopes.findLast(({ settings }) => settings.disableAllHooks !== undefined);
  if (decider?.settings.disableAllHooks)
    faults.push(broken(`Claude Code hooks are disabled. Remove disableAllHooks from ${decider.file}.`));
  return faults.length > 0
    ? faults
    : [{ ok: true, text: `Claude Code hooks run from ${holders.map(({ file }) => file).join(", ")}` }];
}

function entriesOf({ settings }: SettingsFile) {
  return Object.values(settings.hooks ?? {})
    .flat()
    .flatMap(entriesIn)
    .filter(isOurs);
}

/** Of the two files that an install writes to. */
function checkInstall(scope: SettingsFile, repo: Repo | undefined): Check[] {
  const [entry] = entriesOf(scope);
  if (!entry) {
    const wasInstalled = keyOf(repo, scope.file) in readReceipt(claudeHooks().name, repo);
    const remedy = `Run \`orch install claude${repo ? "" : " --global"}\`.`;
    return wasInstalled ? [broken(`${scope.file} lacks our hooks. ${remedy}`)] : [];
  }
  if (!repo || !wouldCommitPath(repo, scope.file, callOf(entry))) return [];
  const remedy = "Have git ignore it and not track it, or run `orch uninstall claude && orch install claude --global`.";
  return [broken(`${scope.file} names paths of this machine, and git would commit it. ${remedy}`)];
}

function checkScope(scope: SettingsFile, install: string): Check[] {
  const paths = new Set(entriesOf(scope).flatMap((entry) => callOf(entry).slice(0, 2)));
  const gone = [...paths].filter((file) => path.isAbsolute(file) && !fs.existsSync(file));
  const missing = Object.keys(ourHooks()).filter(
    (event) => !scope.settings.hooks?.[event]?.flatMap(entriesIn).some(isOurs),
  );
  const isOutdated = entriesOf(scope).some(({ args }) => args);
  const outdated = `${scope.file} has our hooks in a form that misses PowerShell, and fails in Copilot and Cursor.`;
  return [
    ...(isOutdated ? [broken(`${outdated} Run \`${install}\`.`)] : []),
    ...gone.map((file) => broken(`Claude Code hooks point at ${file}, which is gone. Run \`${install}\`.`)),
    ...(missing.length > 0 ? [broken(`${scope.file} lacks our ${missing.join(", ")}. Run \`${install}\`.`)] : []),
  ];
}
