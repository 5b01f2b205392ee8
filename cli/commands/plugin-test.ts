import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors.ts";
import { lstat } from "../../core/files.ts";
import { type Location, locate } from "../../core/location.ts";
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
    const location = locate(process.cwd());
    const usual = `${pluginFolder(name)}/test.ts`;
    const file = [path.join(location.root, usual), path.resolve(name)].find((at) => lstat(at)?.isFile());
    if (!file) {
      throw new UserError(`There is no ${usual}, and no file ${name}.`, "Start a plugin with `orch plugin new NAME`.");
    }

    const testing = await import("orchestration-kit/testing");
    const modules = { ...(await catalog.modules()), "orchestration-kit/testing": testing };
    const failure = await runFile(file, location, modules).then(
      () => null,
      (error) => describe(error, file),
    );
    return { file: path.relative(process.cwd(), file), failure };
  },
  format: ({ file, failure }) => printable(failure === null ? `${file} passed.` : `${file} failed:\n${failure}`),
  failed: ({ failure }) => failure !== null,
});

async function runFile(file: string, location: Location, modules: Record<string, unknown>): Promise<void> {
  const { prepareCode } = await import("../../core/config/run-code.ts");
  const code = await prepareCode(file, fs.readFileSync(file, "utf8"), location, modules);
  await code.run();
}

/** The message, and the user's own part of the stack. */
function describe(error: unknown, file: string): string {
  if (!(error instanceof Error)) return String(error);
  const frames = error.stack?.split("\n").filter((line) => /^\s+at /.test(line) && line.includes(path.dirname(file)));
  return [error.message.trimEnd(), ...(frames ?? []).filter((line) => !line.includes("node_modules"))].join("\n");
}
