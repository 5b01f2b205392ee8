// Holds the source to its layers, using the built command's own map of this repo.
import { execFileSync } from "node:child_process";

/** A layer may import only those after it. */
const LAYERS = ["cli", "hooks", "presets", "plugins", "engine", "core"];

/** All that a user's plugin can import. */
const PUBLIC = ["core/index.ts", "plugins/kits/index.ts"];
const ENGINE = ["engine/index.ts", "engine/ecosystems/index.ts"];
/** What the handoff, walker and team plugins share. Each of these may import only those after it. */
const SHARED_BY_SESSIONS = ["walks", "common", "store"].map((name) => `sessions/${name}`);

const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
/** A plugin is a folder under `plugins/` or under one of its groups, or one file of a group. */
const pluginOf = (path) => /^plugins\/((?:(?:languages|outputs|queries|sessions)\/)?[^/]+)/.exec(path)?.[1];

function faultOf(from, to) {
  if (layerOf(to) < layerOf(from)) return `imports run one way: ${LAYERS.join(" → ")}`;
  const plugin = pluginOf(from);
  if (plugin === "index.ts" || PUBLIC.includes(to) || (plugin && pluginOf(to) === plugin)) return undefined;
  if (/^(?:languages|outputs)\//.test(plugin)) return "a language or an output imports only what a user's plugin can";
  if (to.startsWith("engine/")) {
    const isAllowed = from.startsWith("engine/") || plugin === "kits" || ENGINE.includes(to);
    return isAllowed ? undefined : `the engine is imported through ${ENGINE.join(" or ")}`;
  }
  if (!plugin || to.startsWith("core/")) return undefined;
  const isShared =
    plugin.startsWith("sessions/") && SHARED_BY_SESSIONS.indexOf(pluginOf(to)) > SHARED_BY_SESSIONS.indexOf(plugin);
  return isShared ? undefined : "a plugin imports no other plugin";
}

const map = JSON.parse(
  execFileSync(process.execPath, [`${import.meta.dirname}/../dist/bin/orch.cjs`, "export"], { maxBuffer: 1e9 }),
);
const source = map.files.filter(({ path }) => layerOf(path) >= 0);
const faults = [
  ...source.flatMap(({ path, imports, unresolved }) => [
    ...imports.flatMap((edge) =>
      faultOf(path, edge.path) ? `${path} imports ${edge.path}: ${faultOf(path, edge.path)}` : [],
    ),
    ...unresolved.map((specifier) => `${path} imports ${specifier}, which does not resolve`),
  ]),
  ...map.cycles.map((group) => `cycle among ${group.join(", ")}`),
  ...map.skipped.map(({ path, reason }) => `${path} was not checked: ${reason}`),
];

console.log(faults.join("\n") || `The imports of ${source.length} files run one way.`);
process.exitCode = faults.length > 0 || source.length === 0 ? 1 : 0;
