// Walks a shell command as bash would run it, keeping track of the folder and of plain variables.
import os from "node:os";
import path from "node:path";
import { type Command, parse, type Redirection, type SyntaxNode } from "unbash";
import { type Access, pipeInto } from "../access.ts";
import { programAccesses, searchesOfInput, searchesOfNamed, showsFiles, unwrap } from "./programs.ts";
import { type Scope, UNKNOWN, values } from "./words.ts";

const MAX_COMMAND = 100_000;
const MAX_DEPTH = 60;

export function shellAccesses(command: string, cwd: string, root: string): Access[] {
  const variables = new Map<string, string[]>();
  return command.length > MAX_COMMAND ? [] : walk(parse(command), { root, cwd, variables, depth: 0 });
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
      return walk(node.command, scope);
    case "Redirected":
      return [
        ...programAccesses(["cat", "--", ...redirected(node.redirects, /^<$/, scope)], scope.cwd),
        ...walk(node.command, scope),
      ];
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
  let accesses: Access[] = [];
  for (const [at, command] of commands.entries()) {
    const words = at > 0 && command.type === "Command" ? wordsOf(command, scope) : undefined;
    const ofNamed = words && searchesOfNamed(words);
    if (ofNamed?.length) {
      const listed = accesses.filter(isListing);
      // Names from a program that is not known here, such as `git ls-files`, may be any file's.
      const anywhere: Access = { does: "look", place: { cwd: scope.cwd, path: "." }, recursive: true };
      const searched = (listed.length > 0 ? listed : [anywhere]).map((look) => ({ ...look, searches: ofNamed }));
      accesses = [...accesses.filter((access) => !isListing(access)), ...searched];
      continue;
    }
    const searches = words && searchesOfInput(words);
    // Names that are filtered may be any file's, and names that are counted or formatted are not being read.
    if (words && (searches?.length || !showsFiles(words))) accesses = accesses.filter((access) => !isListing(access));
    if (!searches) accesses.push(...walk(command, commands.length > 1 ? subshell(scope) : scope));
    else for (const access of accesses) if (access.does === "look") pipeInto(access, searches);
  }
  return accesses;
}

const isListing = (access: Access): boolean =>
  access.does === "look" && access.lists === true && !access.searches?.length;

function simple(command: Command, scope: Scope): Access[] {
  const words = wordsOf(command, scope);
  const [program, ...args] = words;
  const nested = [...command.prefix, command.name, ...command.args].flatMap((part) => walk(part, scope));
  const accesses = showsFiles(words) ? nested : nested.filter((access) => !isListing(access));
  for (const part of program === undefined ? command.prefix : program === "export" ? command.args : []) {
    if (part.type === "Assignment" && part.value.type === "Word")
      scope.variables.set(part.name, values(part.value, scope));
  }
  for (const file of redirected(command.redirects, />(?!&)/, scope))
    accesses.push({ does: "edit", place: { cwd: scope.cwd, path: file } });

  if (program === "cd" || program === "pushd") {
    const target = args.find((arg) => !/^-./.test(arg)) ?? os.homedir();
    const before = scope.cwd;
    scope.cwd = path.resolve(before, target === "-" ? (scope.variables.get("OLDPWD")?.[0] ?? UNKNOWN) : target);
    scope.variables.set("OLDPWD", [before]);
  } else if (/^(?:ba|z|da)?sh$/.test(program ?? "")) {
    const flag = args.findIndex((arg) => /^-\w*c$/.test(arg));
    if (flag >= 0) accesses.push(...walk(parse(args[flag + 1] ?? ""), subshell(scope)));
  }
  const readsText = command.redirects.some(({ type }) => type !== "Redirect") && searchesOfInput(words);
  return readsText
    ? accesses
    : [...accesses, ...programAccesses([...words, ...redirected(command.redirects, /^<$/, scope)], scope.cwd)];
}

function redirected(redirects: readonly Redirection[], operator: RegExp, scope: Scope): string[] {
  return redirects.flatMap((redirect) =>
    redirect.type === "Redirect" && redirect.target && operator.test(redirect.operator)
      ? values(redirect.target, scope)
      : [],
  );
}

function wordsOf(command: Command, scope: Scope): string[] {
  const words = [command.name, ...command.args].flatMap((word) =>
    word?.type === "Word" ? values(word, scope) : (word?.text ?? []),
  );
  return unwrap(words);
}
