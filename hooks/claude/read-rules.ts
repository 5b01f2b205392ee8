// The user's `Read(…)` rules. The client applies them to its own tools, and not to what a hook says.
import os from "node:os";
import path from "node:path";
import { asObject } from "../agent/json.ts";
import { eachSettings } from "./compaction.ts";
import { globalSettingsFile } from "./registration.ts";

const RULE = /^Read(?:\((.*)\))?$/s;

/** A rule that only asks counts too, since a hook cannot ask. */
export async function unreadable(root: string, paths: readonly string[], cwd = root): Promise<string[]> {
  const started = process.env.CLAUDE_PROJECT_DIR || cwd;
  const rules = [...new Set([started, root])]
    .flatMap((folder) => eachSettings(folder))
    .flatMap(({ permissions }) => [asObject(permissions).deny, asObject(permissions).ask].flat())
    .flatMap((rule) =>
      typeof rule === "string" && RULE.test(rule.trim()) ? [RULE.exec(rule.trim())?.[1] || "//**"] : [],
    );
  if (rules.length === 0) return [];

  const { default: ignore } = await import("ignore");
  const matchers = rules.flatMap((rule) => {
    const { bases, pattern } = anchored(rule, [started, cwd, root]);
    const list = ignore({ allowRelativePaths: true }).add(pattern);
    return [...new Set(bases)].map((base) => (file: string) => {
      const relative = path.relative(base, path.join(root, file)).split(path.sep).join("/");
      return !relative.startsWith("../") && list.ignores(relative);
    });
  });
  return paths.filter((file) => matchers.some((matches) => matches(file)));
}

/** A rule is a gitignore pattern, and its start says below which folder. Where that is in doubt, it is below each. */
function anchored(rule: string, projectFolders: string[]): { bases: string[]; pattern: string } {
  if (rule.startsWith("//")) return { bases: [path.parse(projectFolders[0] ?? "/").root], pattern: rule.slice(1) };
  if (rule.startsWith("~/")) return { bases: [os.homedir()], pattern: rule.slice(1) };
  // A leading slash means the folder of the settings that hold the rule.
  const bases = rule.startsWith("/") ? [...projectFolders, path.dirname(globalSettingsFile())] : projectFolders;
  return { bases, pattern: rule.replace(/^\.\//, "") };
}
