import fs from "node:fs";
import path from "node:path";
import { findConfig } from "../../core/config/read.ts";
import { UserError } from "../../core/errors.ts";
import { ensureFolder, lstat } from "../../core/files.ts";
import { locate } from "../../core/location.ts";
import { takeSnapshot } from "../../core/pipeline/snapshot/take.ts";
import { extensionFor } from "../../engine/index.ts";
import { catalog } from "../../presets/catalog.ts";
import { LANGUAGES } from "../../presets/general.ts";
import { ownCommand } from "../own-command.ts";
import { fetchGrammar, pluginFolder, pluginSource, testSource } from "../scaffold.ts";

const NAME = /^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/;
const MAX_NAME = 40;

export const pluginNew = ownCommand({
  name: "plugin new",
  description: "Start a language plugin: a small one that works, and its test",
  topic: "maps",
  summary: "Start a language plugin of your own, or test one",
  args: { name: { type: "string", positional: true, required: true, description: "such as lua or my-dsl" } },
  examples: ["orch plugin new lua"],
  async run({ name }) {
    if (!NAME.test(name) || name.length > MAX_NAME) {
      throw new UserError(
        `${JSON.stringify(name)} cannot be a plugin's name.`,
        `Use up to ${MAX_NAME} lower-case letters, digits and dashes, starting with a letter, as in my-dsl.`,
      );
    }
    if (Object.hasOwn(catalog.plugins, name) && !LANGUAGES.includes(name)) {
      throw new UserError(`"${name}" is the name of a built-in plugin.`, `Choose another, such as my-${name}.`);
    }
    const location = locate(process.cwd());
    const { root } = location;
    const folder = pluginFolder(name);
    if (lstat(path.join(root, folder))) {
      throw new UserError(`${folder} already exists, so nothing was written.`, "Choose another name, or move it away.");
    }

    const { paths } = await takeSnapshot(location, "worktree");
    const extension = extensionFor(name, paths) ?? name;
    const sample = paths.find((file) => file.endsWith(`.${extension}`));
    ensureFolder(root, folder);
    const files = {
      [`${folder}/index.ts`]: pluginSource(name, extension),
      [`${folder}/test.ts`]: testSource(name, extension, sample),
    };
    for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(root, file), text, { flag: "wx" });
    const isInstalled = fs.existsSync(path.join(root, "node_modules", "orchestration-kit"));
    const config = (await findConfig(root)) ?? null;
    return { name, extension, isGuessed: !sample, files: Object.keys(files), config, isInstalled };
  },
  format({ name, extension, isGuessed, files, config, isInstalled }) {
    const variable = `${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}Plugin`;
    const orch = isInstalled ? "npx orch" : "orch";
    return [
      `Wrote ${files.join(" and ")}.`,
      ...(LANGUAGES.includes(name) ? [`Once it is switched on, it replaces the built-in ${name} plugin.`] : []),
      ...(isGuessed
        ? [`No ${name} file was found here, so **/*.${extension} is a guess. Put the real extension in both files.`]
        : []),
      "",
      `1. Run its test: ${orch} plugin test ${name}`,
      `2. ${whereToList(config)}`,
      `     import ${variable} from "./${pluginFolder(name)}/index.js";`,
      `     export default { plugins: [${variable}] };`,
      `3. See what it finds in a file: ${orch} inspect FILE.${extension}`,
      `4. To read them by their grammar, run in ${pluginFolder(name)}:`,
      ...fetchGrammar(name).map((line) => `     ${line}`),
      ...(isInstalled
        ? []
        : ["", "It runs as it is. For types in your editor, add orchestration-kit as a dev dependency."]),
    ].join("\n");
  },
});

function whereToList(config: string | null): string {
  if (!config) return "Switch it on, in a new orchestration.config.ts at the repo's root:";
  if (/\.[cm]?[jt]s$/.test(config)) return `Switch it on, by adding it to \`plugins\` in ${config}:`;
  return `A plugin is code, so move the settings from ${config} to a new orchestration.config.ts, and add:`;
}
