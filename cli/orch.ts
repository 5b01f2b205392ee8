import { catalog } from "../presets/catalog.ts";
import { describeState } from "./summary.ts";
import { exitSoon, logToStderr, note, paint, print, printError, progress, warn } from "./terminal.ts";

async function main(words: string[]): Promise<number> {
  if (words[0] === "export" || words.includes("--json")) logToStderr();
  // The status line and git's hooks run all the time, so they go round the argument parser.
  const [first, source, hook] = words;
  if (first === "statusline" && words.length === 1) {
    const { statusline } = await import("./commands/statusline.ts");
    const text = statusline.format(await statusline.run({}, false), {});
    if (text) print(text);
    return 0;
  }
  if (first !== "hook" || source !== "git" || !hook) return (await import("./program.ts")).runProgram(words);

  const { runGitHook } = await import("../hooks/git/run.ts");
  return runGitHook(hook, {
    catalog,
    warn,
    progress: progress(),
    announce: (run) => paint("dim", `orch: mapped ${describeState(run)}`, "stderr"),
    note,
  });
}

main(process.argv.slice(2))
  .catch((error) => {
    printError(error);
    return 1;
  })
  .then((code) => {
    process.exitCode = code;
    exitSoon();
  });
