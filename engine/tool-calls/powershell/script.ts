// Walks a PowerShell command, keeping track of the folder and of plain variables.
import os from "node:os";
import path from "node:path";
import { type Access, pipeInto } from "../access.ts";
import { programAccesses, searchesOfInput, unwrap } from "../shell/programs.ts";
import { UNKNOWN } from "../shell/words.ts";
import { type Argument, asPosix, slashed } from "./cmdlets.ts";
import { type Token, tokensOf } from "./tokens.ts";

const MAX_COMMAND = 100_000;
const VARIABLE = /\$\{([^}]*)\}|\$((?:env:)?\w+)/gi;
/** After a listing, these change only how its names are shown. */
const SHOWS_NAMES = /^(?:select(?:-object)?|sort(?:-object)?|format-\w+|f[tl]|out-string)$/;

interface Scope {
  root: string;
  cwd: string;
  variables: Map<string, string>;
}

interface Command {
  args: Argument[];
  /** Files that `>` writes. */
  outputs: string[];
  /** The variable that it assigns to, as in `$name = …`. */
  assigns?: string;
}

export function powerShellAccesses(command: string, cwd: string, root: string): Access[] {
  if (command.length > MAX_COMMAND) return [];
  const scope: Scope = { root, cwd, variables: new Map() };
  return pipelinesOf(command).flatMap((stages) => runPipeline(stages, scope));
}

/** Every pipeline, each as the tokens of its stages. One in brackets comes before the one that holds it. */
function pipelinesOf(command: string): Token[][][] {
  const finished: Token[][][] = [];
  const outer: Token[][][] = [];
  let stages: Token[][] = [[]];
  for (const token of tokensOf(command)) {
    const mark = token.is === "mark" ? token.text : "";
    const continuesLine = mark === "\n" && stages.at(-1)?.length === 0;
    if (continuesLine || mark === "&") continue;
    if (mark === "|") stages.push([]);
    else if (/[({]$/.test(mark)) {
      stages.at(-1)?.push({ is: "word", text: UNKNOWN, expands: false });
      outer.push(stages);
      stages = [[]];
    } else if (/^(?:[;\n)}]|&&|\|\|)$/.test(mark)) {
      finished.push(stages);
      stages = (/[)}]/.test(mark) && outer.pop()) || [[]];
    } else stages.at(-1)?.push(token);
  }
  return [...finished, stages, ...outer];
}

function commandOf(tokens: Token[], scope: Scope): Command {
  const [first, second] = tokens;
  const assigns = second?.is === "mark" && second.text === "=" ? first?.text.slice(1).toLowerCase() : undefined;
  const command: Command = { args: [], outputs: [], assigns };
  let mark = "";
  for (const token of tokens.slice(assigns === undefined ? 0 : 2)) {
    if (token.is === "word") {
      const value = token.expands ? expand(token.text, scope) : token.text;
      if (mark.endsWith(">")) command.outputs.push(slashed(value));
      else if (mark === ",") command.args.at(-1)?.push(value);
      else command.args.push([value]);
    }
    mark = token.is === "mark" ? token.text : "";
  }
  return command;
}

function expand(text: string, { root, cwd, variables }: Scope): string {
  const expanded = text.replace(VARIABLE, (_, braced, plain) => {
    const name = String(braced ?? plain).toLowerCase();
    if (name.endsWith("_project_dir")) return root;
    return name === "pwd" ? cwd : (variables.get(name) ?? UNKNOWN);
  });
  return expanded.slice(0, MAX_COMMAND);
}

function runPipeline(stages: Token[][], scope: Scope): Access[] {
  const accesses: Access[] = [];
  // Cmdlets pass on files and not their names, so what a listing is for depends on the stage that takes it.
  let listed: Access[] = [];
  for (const [at, tokens] of stages.entries()) {
    const { args, outputs, assigns } = commandOf(tokens, scope);
    if (assigns) scope.variables.set(assigns, args.length === 1 ? (args[0]?.[0] ?? UNKNOWN) : UNKNOWN);
    const words = unwrap(asPosix(args));
    const [program = "", ...operands] = words;
    const searches = at > 0 ? searchesOfInput(words) : undefined;

    if (searches || program === "cat") accesses.push(...listed.map((access) => ({ ...access, lists: false })));
    if (!SHOWS_NAMES.test(program)) listed = [];
    if (searches) {
      for (const access of accesses) if (access.does === "look") pipeInto(access, searches);
    } else if (program === "cd") scope.cwd = path.resolve(scope.cwd, operands[0] ?? os.homedir());
    else if (program === "ls") listed = programAccesses(["cat", "--", ...operands], scope.cwd);
    else if (program === "find") listed = programAccesses(words, scope.cwd);
    else accesses.push(...programAccesses(words, scope.cwd).map(withSlashes));
    accesses.push(...programAccesses(["tee", "--", ...outputs], scope.cwd));
  }
  // The names in one folder are as harmless as `ls`.
  return [...accesses, ...listed.filter((access) => access.does === "look" && access.recursive)];
}

/** Done last for a program such as `rg`, since a backslash in its pattern is no separator. */
function withSlashes(access: Access): Access {
  return "place" in access ? { ...access, place: { ...access.place, path: slashed(access.place.path) } } : access;
}
