// OpenCode's permissions for reading. Its configs add up to one list of rules, of which the last that matches wins.
import os from "node:os";
import path from "node:path";
import { escapeRegExp } from "../../core/text.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { parseSettings, pathBelow, type RuleReader, readRuleFile } from "../agent/read-rules.ts";
import { opencodeHome } from "./places.ts";

interface Rule {
  action: unknown;
  resource: unknown;
  effect: unknown;
}

const BUILT_IN: Rule[] = [
  { action: "read", resource: "*.env", effect: "ask" },
  { action: "read", resource: "*.env.*", effect: "ask" },
  { action: "read", resource: "*.env.example", effect: "allow" },
];

export const readRules: RuleReader = async (folders) => {
  const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR, OPENCODE_CONFIG_CONTENT = "", OPENCODE_PERMISSION } = process.env;
  const configsIn = (folder: string) => ["opencode.json", "opencode.jsonc"].map((name) => path.join(folder, name));
  const files = [
    path.join(opencodeHome(), "config.json"),
    ...configsIn(opencodeHome()),
    ...(OPENCODE_CONFIG ? [OPENCODE_CONFIG] : []),
    ...folders.flatMap(configsIn),
    ...folders.flatMap((folder) => configsIn(path.join(folder, ".opencode"))),
    ...(OPENCODE_CONFIG_DIR ? configsIn(OPENCODE_CONFIG_DIR) : []),
  ];
  const texts = [...files.map(readRuleFile), OPENCODE_CONFIG_CONTENT];
  if (OPENCODE_PERMISSION) texts.push(`{ "permission": ${OPENCODE_PERMISSION} }`);
  const configs = await Promise.all(texts.map(parseSettings));
  const rules = [...BUILT_IN, ...configs.flatMap(rulesIn)]
    .filter(({ action }) => wildcard(action).test("read"))
    .map(({ resource, effect }) => ({ pattern: wildcard(resource), effect }));

  const denies = (file: string) => {
    const spellings = [file.replaceAll("\\", "/"), ...folders.flatMap((folder) => pathBelow(folder, file) ?? [])];
    const last = rules.findLast(({ pattern }) => spellings.some((spelling) => pattern.test(spelling)));
    return last !== undefined && last.effect !== "allow";
  };
  return [denies];
};

/** Version 2 lists its rules under `permissions`. Version 1 has tables under `permission`, or a word for a whole table. */
function rulesIn({ permission, permissions }: JsonObject): Rule[] {
  const entriesOf = (table: unknown) => Object.entries(typeof table === "string" ? { "*": table } : asObject(table));
  const tabled = entriesOf(permission).flatMap(([action, table]) =>
    entriesOf(table).map(([resource, effect]) => ({ action, resource, effect })),
  );
  return [...tabled, ...(Array.isArray(permissions) ? permissions.filter(Boolean) : [])];
}

/** Here `*` matches slashes too. */
function wildcard(pattern: unknown): RegExp {
  const expanded = (asText(pattern) ?? "").replace(/^(?:~|\$HOME)(?=\/|$)/, os.homedir()).replaceAll("\\", "/");
  const source = escapeRegExp(expanded)
    .replace(/(?:\\\*)+/g, ".*")
    .replaceAll("\\?", ".");
  return new RegExp(`^${source}$`, process.platform === "win32" ? "is" : "s");
}
