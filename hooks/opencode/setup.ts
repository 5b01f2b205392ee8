import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { attempt } from "../../core/files.ts";
import type { Repo } from "../../core/git/locate.ts";
import { packagePath } from "../../core/package.ts";
import { isInstalled } from "../agent/install/files.ts";
import { instructionsPart } from "../agent/install/instructions-part.ts";
import { hookWords } from "../agent/install/program.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Part, Program, Setup } from "../agent/install/setup.ts";
import { opencodeHome, PLUGIN } from "./places.ts";

/** The client writes this into a config that lacks it, which would look like an edit of the user's. */
const BLANK_CONFIG = `{\n  "$schema": "https://opencode.ai/config.json"\n}\n`;
const HEADER = "// Written by `orch install opencode`, which replaces it. `orch uninstall opencode` removes it.";

export const opencodeSetup: Setup = {
  name: "opencode",
  title: "OpenCode",
  parts(repo) {
    const folder = repo?.root ?? opencodeHome();
    const plugin = path.join(folder, repo ? ".opencode" : "", PLUGIN);
    const claudeRules = path.join(repo?.root ?? path.join(os.homedir(), ".claude"), "CLAUDE.md");
    const rules = instructionsPart("opencode", path.join(folder, "AGENTS.md"));
    const server = (name: string) => ({
      ...serverPart({
        file: path.join(folder, name),
        table: jsonTable("mcp", "comments and trailing commas"),
        entry: (command, environment) => ({ type: "local", command, environment }),
      }),
      blank: BLANK_CONFIG,
    });
    return [
      pluginPart(plugin, repo),
      whicheverIsInUse(server("opencode.json"), server("opencode.jsonc")),
      // The client reads CLAUDE.md only while there is no AGENTS.md, so to create that would hide the user's rules.
      whicheverIsInUse(rules, instructionsPart("opencode", claudeRules)),
    ];
  },
  trust: () => [],
};

/** The client loads every file of the folder, so this one is wholly ours. */
function pluginPart(file: string, repo: Repo | undefined): Part {
  return {
    name: "hooks",
    file,
    isPersonal: true,
    add(text, program) {
      if (text.trim() && !programIn(text)) throw new Error("orch needs this name for a file of its own");
      return pluginFile(program, repo);
    },
    remove: (text) => (programIn(text) ? "" : text),
    programIn,
  };
}

/** The plugin is copied whole, so that it names no path but those of its command. */
function pluginFile(program: Program, repo: Repo | undefined): string {
  const code = fs.readFileSync(packagePath("dist", "opencode", "plugin.js"), "utf8").replace(/^export .*\n?/m, "");
  const command = JSON.stringify([...program, ...hookWords("opencode", repo)]);
  return `${HEADER}\n${code}\nexport default plugin("orch-${repo ? "repo" : "global"}", ${command});\n`;
}

function programIn(text: string): Program | undefined {
  const command = /^export default plugin\("orch-\w+", (\[.*\])\);/m.exec(text)?.[1];
  return attempt(() => (JSON.parse(command ?? "") as string[]).slice(0, -hookWords("opencode", undefined).length));
}

/** The one that holds our part already, or else the first whose file is there, or else the first. */
function whicheverIsInUse(first: Part, second: Part): Part {
  const parts = [first, second];
  return parts.find(isInstalled) ?? parts.find(({ file }) => fs.existsSync(file)) ?? first;
}
