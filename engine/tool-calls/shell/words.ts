// Expands a shell word as far as that can be done without running anything.
import os from "node:os";
import type { Word, WordPart } from "unbash";

const MAX_VALUES = 50;
const MAX_LENGTH = 100_000;
/** Stands in for a value that only running the command would give. It matches no file and no literal. */
export const UNKNOWN = "\0";

export interface Scope {
  root: string;
  cwd: string;
  variables: Map<string, string[]>;
  depth: number;
}

/** What a word may expand to. Globs and braces stay as they are, for the gate to match. */
export function values(word: Word, scope: Scope): string[] {
  const expanded = word.parts ? concatenate(word.parts, scope) : [word.value];
  return word.text.startsWith("~/") ? expanded.map((value) => os.homedir() + value.slice(1)) : expanded;
}

function concatenate(parts: readonly WordPart[], scope: Scope): string[] {
  const join = (starts: string[], part: WordPart) => {
    const endings = valuesOfPart(part, scope);
    return starts
      .flatMap((start) => endings.map((ending) => (start + ending).slice(0, MAX_LENGTH)))
      .slice(0, MAX_VALUES);
  };
  return parts.reduce(join, [""]);
}

function valuesOfPart(part: WordPart, scope: Scope): string[] {
  const variable = (name: string) => scope.variables.get(name) ?? [fromEnvironment(name, scope)];
  if (part.type === "CommandExpansion") {
    return [/^\W+pwd\W+$/.test(part.text) ? scope.cwd : part.text.includes("--show-toplevel") ? scope.root : UNKNOWN];
  }
  if (part.type === "DoubleQuoted") return concatenate(part.parts, scope);
  if (part.type === "SimpleExpansion") return variable(part.text.slice(1));
  if (part.type === "ParameterExpansion") return part.operation ? [UNKNOWN] : variable(part.parameter);
  if (part.type === "BraceExpansion") return [part.text];
  return "value" in part ? [part.value] : [UNKNOWN];
}

function fromEnvironment(name: string, { cwd, root }: Scope): string {
  if (name === "PWD") return cwd;
  if (name === "HOME") return os.homedir();
  // Agents' clients name the repo's root this way.
  return name.endsWith("_PROJECT_DIR") ? root : UNKNOWN;
}
