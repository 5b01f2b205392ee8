import fs from "node:fs";
import path from "node:path";
import { findConfig } from "../../core/config/read.ts";
import { UserError } from "../../core/errors.ts";
import { readPlainFile } from "../../core/files.ts";
import { locate, markInitialised } from "../../core/location.ts";
import { unreadKinds } from "../../engine/index.ts";
import { CLIENTS } from "../../hooks/clients.ts";
import { installGitHooks } from "../../hooks/git/install/index.ts";
import { canAsk, describeAgents, setUpAgents } from "../agents/offer.ts";
import { openWorkspace } from "../open.ts";
import { ownCommand } from "../own-command.ts";
import { describeUnread, narrowingOf } from "../summary.ts";
import { describeGenerated, generateIn } from "./generate.ts";

const NAMES = CLIENTS.map(({ name }) => name);
const CONFIG_FILE = "orchestration.config.ts";
const SETTINGS = `{
  // Detected by default: react, python, dotnet or general.
  // presets: ["react"],

  // Git-ignored files, dependency folders and minified files are always left out.
  // exclude: ["vendor/**"],

  // Options for built-in plugins, by name. Your own go under \`plugins\`.
  // options: { guard: { minPatterns: 3 } },
}`;

export const init = ownCommand({
  name: "init",
  description: "Install the git hooks, write a config, map this repo and set up your agents",
  topic: "setup",
  args: {
    husky: { type: "boolean", description: "set up husky, so that the whole team gets the hooks" },
    agent: { type: "list", label: "NAME", description: `set up this agent without asking: ${NAMES.join(", ")}` },
  },
  examples: ["orch init", "orch init --husky", "orch init --agent claude --agent codex"],
  async run({ husky, agent }, wantsJson) {
    const unknown = agent.find((name) => !NAMES.includes(name));
    if (unknown !== undefined)
      throw new UserError(`orch knows no agent "${unknown}".`, `Use one of: ${NAMES.join(", ")}.`);
    const location = locate(process.cwd());
    if (!location.repo) {
      throw new UserError(
        `${location.root} is not in a git repo.`,
        "Run `git init` first, or `orch generate` to map it once.",
      );
    }
    // A config that does not load should stop this before it changes anything.
    await openWorkspace(location, "run");
    const notes = await installGitHooks(location.repo, { husky });
    if (!(await findConfig(location.root))) {
      fs.writeFileSync(path.join(location.root, CONFIG_FILE), configText(location.root), { flag: "wx" });
      notes.push(`Wrote ${CONFIG_FILE}.`);
    }
    markInitialised(location);
    const summary = await generateIn(location);
    const project = await openWorkspace(location);
    const unread = unreadKinds(await project.map());
    const narrowedBy = narrowingOf(project.configuration.settings);
    const agents = await setUpAgents(location, location.repo, agent, !wantsJson && canAsk());
    return { notes, ...summary, unread, narrowedBy, agents };
  },
  format: (result) =>
    [
      ...result.notes,
      describeGenerated(result),
      ...describeUnread(result.unread, result.narrowedBy),
      ...describeAgents(result.agents),
    ].join("\n"),
  failed: ({ agents }) => agents.some(({ hasFailed }) => hasFailed),
});

/** An import of a package that the repo does not depend on would break the user's `tsc`. */
function configText(root: string): string {
  const isDependency = /"orchestration-kit"\s*:/.test(readPlainFile(path.join(root, "package.json")) ?? "");
  if (!isDependency || !fs.existsSync(path.join(root, "node_modules", "orchestration-kit"))) {
    return `// Settings for orchestration-kit. All are optional.\nexport default ${SETTINGS};\n`;
  }
  return `import { defineConfig } from "orchestration-kit";\n\nexport default defineConfig(${SETTINGS});\n`;
}
