// The `deny` entries of Codex's permission profile, and an administrator's `deny_read`.
import os from "node:os";
import path from "node:path";
import { attempt, realPath } from "../../core/files.ts";
import { pathMatcher } from "../../core/globs.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { pathBelow, type RuleReader, readRuleFile, splitAtWildcard, stringsIn } from "../agent/read-rules.ts";
import { codexHome } from "./places.ts";

const SYSTEM_FOLDER = process.platform === "win32" ? "C:\\ProgramData\\OpenAI\\Codex" : "/etc/codex";
const WORKSPACE = /^:(?:workspace|project)_roots/;

export const readRules: RuleReader = async (folders) => {
  const homes = [SYSTEM_FOLDER, codexHome(), ...folders.map((folder) => path.join(folder, ".codex"))];
  const configs = await Promise.all(homes.map((home) => readToml(path.join(home, "config.toml"))));
  const required = await readToml(path.join(SYSTEM_FOLDER, "requirements.toml"));
  const forbidden = stringsIn(asObject(asObject(required.permissions).filesystem).deny_read);

  const entries = [...profileIn(configs), ...forbidden.map((pattern) => [pattern, "forbidden"] as const)]
    .flatMap(([pattern, access]) => absolute(pattern, folders).map((one) => entryOf(one, access)))
    .sort((a, b) => a.precedence - b.precedence);
  if (!entries.some(({ isDenied }) => isDenied)) return [];
  return [(file) => entries.findLast(({ matches }) => matches(file))?.isDenied === true];
};

async function readToml(file: string): Promise<JsonObject> {
  const text = readRuleFile(file);
  const parse = text ? (await import("smol-toml")).parse : undefined;
  return attempt(() => parse?.(text)) ?? {};
}

/** Each path of the chosen profile, and of those that it extends, with its access. */
function profileIn(configs: JsonObject[]): [pattern: string, access: unknown][] {
  const chosen = configs.map((config) => asText(config.default_permissions)).findLast(Boolean);
  const layersOf = (name: string) => configs.map(({ permissions }) => asObject(asObject(permissions)[name]));
  const names = new Set(chosen ? [chosen] : []);
  for (const name of names)
    for (const base of layersOf(name).flatMap((layer) => stringsIn(layer.extends))) names.add(base);
  const entries = [...names]
    .reverse()
    .flatMap(layersOf)
    .flatMap(({ filesystem }) => Object.entries(asObject(filesystem)))
    .flatMap(([folder, access]): [string, unknown][] =>
      typeof access === "object"
        ? Object.entries(asObject(access)).map(([inner, its]) => [path.posix.join(folder, inner), its])
        : [[folder, access]],
    );
  return [...new Map(entries)];
}

function absolute(pattern: string, folders: readonly string[]): string[] {
  const slashed = (text: string) => text.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
  if (WORKSPACE.test(pattern))
    return folders.map((folder) => slashed(realPath(folder) + pattern.replace(WORKSPACE, "")));
  const expanded = pattern.replace(/^~(?=[/\\]|$)/, os.homedir()).replace(/^:root$/, "/");
  return path.isAbsolute(expanded) ? [slashed(expanded)] : [];
}

/** A narrower path wins over a wider one, and of two that are equal, a denial. Nothing opens what a glob denies. */
function entryOf(pattern: string, access: unknown) {
  const isDenied = access === "deny" || access === "none" || access === "forbidden";
  const { folder, rest } = splitAtWildcard(pattern);
  const isMatch = pathMatcher([rest]);
  const isFinal = access === "forbidden" || (isDenied && /[*?[]/.test(rest));
  return {
    isDenied,
    precedence: isFinal ? Number.MAX_SAFE_INTEGER : 2 * path.join(folder, rest).length + Number(isDenied),
    matches(file: string) {
      const relative = pathBelow(folder, file);
      return relative !== undefined && isMatch(relative);
    },
  };
}
