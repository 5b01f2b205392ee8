// Walks a shell command as bash would run it, keeping track of the folder and of plain variables.
import os from "node:os";
import path from "node:path";
import { type Command, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { Access } from "../access.ts";
import { programAccesses, searchesOfInput, unwrap } from "./programs.ts";

const MAX_COMMAND = 100_000;
const MAX_DEPTH = 60;
const MAX_VALUES = 50;
/** Stands in for a value that only running the command would give. It matches no file and no literal. */
const UNKNOWN = "\0";

interface Scope {
  cwd: string;
  variables: Map<string, string[]>;
  depth: number;
}

export function shellAccesses(command: string, cwd: string): Access[] {
  return command.length > MAX_COMMAND ? [] : walk(parse(command), { cwd, variables: new Map(), depth: 0 });
}

const subshell = (scope: Scope): Scope => ({ ...scope, variables: new Map(scope.variables) });

function walk(node: SyntaxNode | undefined, scope: Scope): Access[] {
  if (!node || scope.depth > MAX_DEPTH) return [];
  scope.depth++;
  const accesses = visit(node, scope);
  scope.depth--;
  return accesses;
}

function visit(node: SyntaxNode, scope: Scope): Access[] {
  const each = (nodes: readonly (SyntaxNode | undefined)[]) => nodes.flatMap((child) => walk(child, scope));
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "AndOr":
      return each(node.commands);
    case "Statement":
    case "Redirected":
      return walk(node.command, scope);
    case "Pipeline":
      return pipeline(node.commands, scope);
    case "Subshell":
      return walk(node.body, subshell(scope));
    case "BraceGroup":
    case "CaseItem":
      return walk(node.body, scope);
    case "If":
      return each([node.clause, node.then, ...node.elif, node.else]);
    case "Elif":
      return each([node.clause, node.then]);
    case "While":
      return each([node.clause, node.body]);
    case "Case":
      return each(node.items);
    case "For":
      scope.variables.set(
        node.name.value,
        (node.wordlist ?? []).flatMap((word) => values(word, scope)),
      );
      return each([...(node.wordlist ?? []), node.body]);
    case "Command":
      return simple(node, scope);
    case "Word":
    case "DoubleQuoted":
      return each(node.parts ?? []);
    case "Assignment":
      return walk(node.value, scope);
    case "CommandExpansion":
    case "ProcessSubstitution":
      return walk(node.script, subshell(scope));
    default:
      return [];
  }
}

/** In `cat MAP | grep x`, the pattern belongs to the file that came down the pipe. */
function pipeline(commands: readonly SyntaxNode[], scope: Scope): Access[] {
  const accesses: Access[] = [];
  for (const [at, command] of commands.entries()) {
    const searches = at > 0 && command.type === "Command" ? searchesOfInput(wordsOf(command, scope)) : undefined;
    if (!searches) accesses.push(...walk(command, commands.length > 1 ? subshell(scope) : scope));
    // A second filter on a search is still one search.
    else for (const access of accesses) if (access.does === "look") access.searches ??= searches;
  }
  return accesses;
}

function simple(command: Command, scope: Scope): Access[] {
  const accesses = [...command.prefix, command.name, ...command.args].flatMap((part) => walk(part, scope));
  const words = wordsOf(command, scope);
  const [program, ...args] = words;
  for (const part of program === undefined ? command.prefix : []) {
    if (part.type === "Assignment" && part.value.type === "Word")
      scope.variables.set(part.name, values(part.value, scope));
  }
  const inputs: string[] = [];
  for (const redirect of command.redirects) {
    if (redirect.type !== "Redirect" || !redirect.target) continue;
    for (const file of values(redirect.target, scope)) {
      if (redirect.operator === "<") inputs.push(file);
      else if (!redirect.operator.endsWith("&")) accesses.push({ does: "edit", place: { cwd: scope.cwd, path: file } });
    }
  }

  if (program === "cd" || program === "pushd") {
    scope.cwd = path.resolve(scope.cwd, args.find((arg) => !/^-./.test(arg)) ?? os.homedir());
  } else if (/^(?:ba|z|da)?sh$/.test(program ?? "")) {
    const flag = args.findIndex((arg) => /^-\w*c$/.test(arg));
    if (flag >= 0) accesses.push(...walk(parse(args[flag + 1] ?? ""), subshell(scope)));
  }
  return [...accesses, ...programAccesses([...words, ...inputs], scope.cwd)];
}

function wordsOf(command: Command, scope: Scope): string[] {
  const words = [command.name, ...command.args].flatMap((word) =>
    word?.type === "Word" ? values(word, scope) : (word?.text ?? []),
  );
  return unwrap(words);
}

/** What a word may expand to. Globs and braces stay as they are, for the gate to match. */
function values(word: Word, scope: Scope): string[] {
  const expanded = word.parts ? concatenate(word.parts, scope) : [word.value];
  return word.text.startsWith("~/") ? expanded.map((value) => os.homedir() + value.slice(1)) : expanded;
}

function concatenate(parts: readonly WordPart[], scope: Scope): string[] {
  const join = (starts: string[], part: WordPart) => {
    const endings = valuesOfPart(part, scope);
    return starts
      .flatMap((start) => endings.map((ending) => (start + ending).slice(0, MAX_COMMAND)))
      .slice(0, MAX_VALUES);
  };
  return parts.reduce(join, [""]);
}

function valuesOfPart(part: WordPart, scope: Scope): string[] {
  const variable = (name: string) => (name === "PWD" ? [scope.cwd] : (scope.variables.get(name) ?? [UNKNOWN]));
  if (part.type === "DoubleQuoted") return concatenate(part.parts, scope);
  if (part.type === "SimpleExpansion") return variable(part.text.slice(1));
  if (part.type === "ParameterExpansion") return part.operation ? [UNKNOWN] : variable(part.parameter);
  if (part.type === "BraceExpansion") return [part.text];
  return "value" in part ? [part.value] : [UNKNOWN];
}
