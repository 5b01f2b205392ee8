// Holds the source to its layers, using the built command's own map of this repo.
import { execFileSync } from "node:child_process";

/** A layer may import only those after it. */
const LAYERS = ["cli", "hooks", "presets", "plugins", "core"];

const ENTRY_POINTS = ["core/index.ts", "plugins/kits/index.ts"];

const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
/** A plugin is a folder under `plugins/` or under one of its groups, or one file of a group. */
const pluginOf = (path) => /^plugins\/((?:languages\/|outputs\/|queries\/)?[^/]+)/.exec(path)?.[1];

function faultOf(from, to) {
  if (layerOf(to) < layerOf(from)) return `imports run one way: ${LAYERS.join(" → ")}`;
  const isPlugin = pluginOf(from) !== undefined && from !== "plugins/index.ts";
  const isAllowed = !isPlugin || pluginOf(to) === pluginOf(from) || ENTRY_POINTS.includes(to);
  return isAllowed ? undefined : "a plugin imports only its own files and the package's entry points";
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
