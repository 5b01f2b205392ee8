import path from "node:path";
import { UserError } from "../../core/errors.ts";
import { lstat } from "../../core/files.ts";
import { locate } from "../../core/location.ts";
import { printable } from "../../core/text.ts";
import { catalog } from "../../presets/catalog.ts";
import { ownCommand } from "../own-command.ts";
import { pluginFolder } from "../scaffold.ts";

/** Loads the test as a config is loaded, so that it needs no test runner, compiler or local install. */
export const pluginTest = ownCommand({
  name: "plugin test",
  description: "Run a plugin's test: a script that passes unless it throws",
  args: { name: { type: "string", positional: true, required: true, description: "a plugin's name, or a test file" } },
  examples: ["orch plugin test lua", "orch plugin test tools/lua.check.ts"],
  async run({ name }) {
    const usual = `${pluginFolder(name)}/test.ts`;
    const file = [path.join(locate(process.cwd()).root, usual), path.resolve(name)].find((at) => lstat(at)?.isFile());
    if (!file) {
      throw new UserError(`There is no ${usual}, and no file ${name}.`, "Start a plugin with `orch plugin new NAME`.");
    }

    const { createJiti } = await import("jiti");
    const testing = await import("orchestration-kit/testing");
    const virtualModules = { ...(await catalog.modules()), "orchestration-kit/testing": testing };
    const jiti = createJiti(file, { virtualModules, fsCache: false });
    const failure = await jiti.import(file).then(
      () => null,
      (error) => describe(error, file),
    );
    return { file: path.relative(process.cwd(), file), failure };
  },
  format: ({ file, failure }) => printable(failure === null ? `${file} passed.` : `${file} failed:\n${failure}`),
  failed: ({ failure }) => failure !== null,
});

/** The message, and the user's own part of the stack. */
function describe(error: unknown, file: string): string {
  if (!(error instanceof Error)) return String(error);
  const frames = error.stack?.split("\n").filter((line) => /^\s+at /.test(line) && line.includes(path.dirname(file)));
  return [error.message.trimEnd(), ...(frames ?? []).filter((line) => !line.includes("node_modules"))].join("\n");
}
