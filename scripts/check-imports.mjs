// Holds the source to its layers, using the built command's own map of this repo.
import { execFileSync } from "node:child_process";

/** A layer may import only those after it. */
const LAYERS = ["cli", "hooks", "presets", "plugins", "core"];

/** The plugins that each one may import, besides the kits. */
const PLUGIN_IMPORTS = {
  "languages/react": ["languages/javascript"],
  search: ["outline", "outputs"],
  "sessions/common": ["sessions/store"],
  "sessions/handoff": ["sessions/store", "sessions/common"],
  "sessions/walker": ["sessions/store", "sessions/common"],
  "sessions/team": ["sessions/store", "sessions/common", "sessions/walker"],
  impact: ["outputs"],
  outline: ["impact", "outputs"],
  graph: ["outputs"],
  checks: ["impact", "outputs"],
  workflows: ["search"],
  guard: ["workflows", "search", "outputs"],
};

const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
const pluginOf = (path) => /^plugins\/((?:languages\/|sessions\/)?[^/]+)\//.exec(path)?.[1];

function faultOf(from, to) {
  if (layerOf(to) < layerOf(from)) return `imports run one way: ${LAYERS.join(" → ")}`;
  if (!from.startsWith("plugins/")) return undefined;
  if (to.startsWith("core/"))
    return to === "core/index.ts" ? undefined : 'a plugin reaches core through "orchestration-kit"';
  const [importer, imported] = [pluginOf(from), pluginOf(to)];
  const isAllowed = !importer || [importer, "kits", ...(PLUGIN_IMPORTS[importer] ?? [])].includes(imported);
  return isAllowed ? undefined : "declare it in PLUGIN_IMPORTS, or do without it";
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
