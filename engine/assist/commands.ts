// How to check a change in this repo, in the fewest words.

import { existsSync } from "node:fs";
import path from "node:path";
import { groupBy, readPlainFile } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { onPath } from "../../core/programs.ts";
import { commandForTestFile, usualCommands } from "../ecosystems/commands.ts";
import { ECOSYSTEMS } from "../ecosystems/table.ts";

const MAX_KINDS = 2;
/** A test script that builds first, which running one file by itself would skip. */
const BUILDS_FIRST =
  /"(?:pretest"\s*:\s*"[^"]*\b(?:build|tsc|compile)\b|test"\s*:\s*"[^"]*\b(?:build|tsc|compile)\b[^"]*&&)/;

const isMissing = (program: string) => onPath(program).next().done && onPath(`${program}.cmd`).next().done;

function runnableHere(command: string): string {
  return ECOSYSTEMS.flatMap(({ standIns = {} }) => Object.entries(standIns))
    .filter(([words]) => command.includes(words) && isMissing(words.split(" ")[0] as string))
    .reduce((text, [words, others]) => text.replaceAll(words, others), command);
}

/** @param tests The paths of the repo's tests, from which the kinds of test runner are told. */
export function howToCheck(root: string, tests: readonly string[]): string | undefined {
  const kinds = [
    ...groupBy(
      tests.filter((file) => /test|spec/i.test(path.posix.basename(file))),
      path.posix.extname,
    ).values(),
  ];
  const samples = kinds.sort((a, b) => b.length - a.length).map((files) => files[files.length >> 1] as string);
  const commands = samples.slice(0, MAX_KINDS + 1).flatMap((file) => commandForTestFile(file, root) ?? []);
  const examples = distinctBy(commands, (command) => command.replace(/\S*[./]\S*/g, "")).slice(0, MAX_KINDS);
  const needsBuild = BUILDS_FIRST.test(readPlainFile(path.join(root, "package.json")) ?? "");
  const usual = usualCommands(root);
  // Python's checkers are often left to CI, and a command that fails costs the agent a turn.
  const ifInstalled = (command: string | undefined) => {
    const [, venv, tool] = /^(\S+\/)?python3? -m (\w+)/.exec(runnableHere(command ?? "")) ?? [];
    if (!tool) return command;
    const isInVenv = (ending: string) => existsSync(path.join(root, `${venv}${tool}${ending}`));
    return (venv ? ["", ".exe"].some(isInVenv) : !isMissing(tool)) ? command : undefined;
  };
  const steps = [
    ["Build before testing", needsBuild ? usual("build") : undefined],
    examples.length > 0 ? ["One test file, for example", examples.join("` or `")] : ["Tests", usual("test")],
    ["Types", ifInstalled(usual("typecheck"))],
    ["Lint", ifInstalled(usual("lint"))],
  ];
  const known = steps.flatMap(([job, command]) => (command ? `${job}: \`${runnableHere(command)}\`.` : []));
  return known.length > 0 ? ["Make all your edits and check them in one turn.", ...known].join(" ") : undefined;
}

/** One command line for several test files. Commands that differ in one word only are joined into one. */
export function commandForTests(root: string, files: readonly string[]): string | undefined {
  const merged: string[][][] = [];
  for (const command of files.flatMap((file) => commandForTestFile(file, root) ?? [])) {
    const words = runnableHere(command).split(" ");
    const isPath = (word: string) =>
      /\w[./]|[./]\w/.test(word) && files.some((file) => `./${file}`.includes(word.replace(/^\./, "")));
    const slot = words.findLastIndex(isPath);
    const alike = merged.find(
      (other) => other.length === words.length && words.every((word, at) => at === slot || other[at]?.[0] === word),
    );
    if (alike) alike[slot]?.push(words[slot] as string);
    else merged.push(words.map((word) => [word]));
  }
  return merged.map((words) => words.flatMap((choices) => [...new Set(choices)]).join(" ")).join(" && ") || undefined;
}
