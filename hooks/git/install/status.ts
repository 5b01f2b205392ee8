import fs from "node:fs";
import path from "node:path";
import { remembered } from "orchestration-kit";
import type { Repo } from "../../../core/git/locate.ts";
import type { Location } from "../../../core/location.ts";
import { isChained } from "./chain.ts";
import { display, isExecutable, readText } from "./disk.ts";
import { hooksFolder } from "./hooks-path.ts";
import { activeHusky, isInHusky } from "./husky.ts";
import { isInLefthookConfig, isManagedByLefthook } from "./lefthook.ts";
import { callsHook, LAUNCHER, readTakeover, recordedPaths } from "./local.ts";
import { prove } from "./proof.ts";
import { HOOKS } from "./shell.ts";
import { unjoinedConfig } from "./simple-git-hooks.ts";

export interface HookCheck {
  ok: boolean;
  text: string;
}

/** What runs our part of `hook` when git fires it from `folder`, if anything does. */
export function routeOf(repo: Repo, folder: string, hook: string): string | undefined {
  const file = path.join(folder, hook);
  if (!isExecutable(file)) return undefined;
  if (isManagedByLefthook(folder, hook)) return isInLefthookConfig(repo, hook) ? "lefthook" : undefined;
  const husky = activeHusky(repo, folder);
  if (husky) return isInHusky(husky, hook) ? `husky (${display(repo.root, husky.folder)})` : undefined;
  return isChained(folder, hook) || callsHook(readText(file), hook) ? display(repo.root, folder) : undefined;
}

/** How the hooks are joined, or what is broken and how to mend it. */
export async function checkGitHooks(location: Location, repo: Repo): Promise<HookCheck[]> {
  const folder = await hooksFolder(repo);
  const routes = new Map<string | undefined, string[]>();
  for (const hook of HOOKS) {
    const route = routeOf(repo, folder, hook);
    remembered(routes, route, () => []).push(hook);
  }

  const checks = [...routes].map(([route, hooks]) => {
    const subject = hooks.length === HOOKS.length ? "git hooks" : `git hooks (${hooks.join(", ")})`;
    if (route !== undefined) {
      const { fault, isProven } = prove(location, repo, folder, hooks);
      if (fault) return { ok: false, text: `${subject} are set up through ${route}, but ${fault}` };
      const state = isProven
        ? `run through ${route}`
        : `are set up through ${route}, and have not been seen to run yet`;
      return { ok: true, text: `${subject} ${state}` };
    }
    return { ok: false, text: `${subject} are not installed in ${display(repo.root, folder)}. Run \`orch init\`.` };
  });
  for (const file of recordedPaths(repo).filter((recorded) => !fs.existsSync(recorded))) {
    checks.push({ ok: false, text: `git hooks point at ${file}, which is gone. Run \`orch init\`.` });
  }
  const needsLauncher =
    routes.has("lefthook") ||
    readTakeover(repo)?.forwards ||
    HOOKS.some((hook) => readText(path.join(folder, hook)).includes(LAUNCHER));
  if (needsLauncher && !fs.existsSync(path.join(repo.commonDir, LAUNCHER))) {
    checks.push({ ok: false, text: "git hooks are not switched on in this clone. Run `orch init`." });
  }
  const config = unjoinedConfig(repo);
  if (config && folder === path.join(repo.commonDir, "hooks")) {
    const text = `git hooks are deleted by simple-git-hooks on every install. \`orch init\` says what to add to ${config}.`;
    checks.push({ ok: false, text });
  }
  return checks;
}
