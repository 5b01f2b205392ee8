import path from "node:path";
import { locateRepo, type Repo } from "../../core/git/locate.ts";
import { isInstalled, readExactly } from "../agent/install/files.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { hookLine, hookWords } from "../agent/install/program.ts";
import { serverPart } from "../agent/install/server-part.ts";
import type { Part, Program, Setup } from "../agent/install/setup.ts";
import { asObject } from "../agent/json.ts";
import { mainCheckoutOr } from "../agent/main-checkout.ts";
import { WATCHED_TOOLS } from "./adapter.ts";
import { codexHome } from "./places.ts";
import { readToml, tomlTable } from "./server-table.ts";

const EVENTS = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
const TIMEOUT_SECONDS = 20;

const fileOf = (repo: Repo | undefined, name: string): string =>
  path.join(repo ? path.join(repo.root, ".codex") : codexHome(), name);

export const codexSetup: Setup = {
  name: "codex",
  title: "Codex",
  parts: (repo) => [hooksOf(repo), serverPart({ file: fileOf(repo, "config.toml"), table: tomlTable })],
  trust: (repo) => [
    ...(repo ? ["Codex will ask whether you trust this folder, and reads .codex/ only if you do."] : []),
    "Codex runs a hook only once you have approved it: type /hooks there. It asks again when a hook changes.",
  ],
  obstacles: (repo) => [...disabledHooks(repo), ...unreadWorktreeHooks(repo)],
};

function hooksOf(repo: Repo | undefined): Part {
  const file = fileOf(repo, "hooks.json");
  return {
    ...hooksPart({ file, dialect: "plain", hooks: (program) => hooks(program, repo) }),
    failsOnByteOrderMark: true,
  };
}

function disabledHooks(repo: Repo): string[] {
  const files = [fileOf(undefined, "config.toml"), fileOf(repo, "config.toml")];
  const switchIn = (file: string) => asObject(readToml(readExactly(file) ?? "").features).hooks;
  const decider = files.findLast((file) => switchIn(file) !== undefined);
  return decider && !switchIn(decider) ? [`Codex's hooks are disabled. Remove features.hooks from ${decider}.`] : [];
}

/** In a linked worktree, Codex takes its servers from the worktree's .codex/, but its hooks from the main checkout's. */
function unreadWorktreeHooks(repo: Repo): string[] {
  const main = locateRepo(mainCheckoutOr(repo.root));
  if (!main || main.root === repo.root || [main, undefined].map(hooksOf).some(isInstalled)) return [];
  return [
    `In a linked worktree, Codex runs the main checkout's hooks. Run \`orch install codex\` in ${main.root} too.`,
  ];
}

function hooks(program: Program, repo: Repo | undefined) {
  const entries = EVENTS.map((event) => {
    const entry = {
      type: "command",
      command: hookLine(program, [...hookWords("codex", repo), event]),
      timeout: TIMEOUT_SECONDS,
    };
    return [event, { matcher: event === "PreToolUse" ? WATCHED_TOOLS : undefined, entry }];
  });
  return Object.fromEntries(entries);
}
