// Finds the modules that a file names in strings.
import type { Import } from "orchestration-kit";
import { type Call, callAt } from "../routes/calls.ts";
import { type Code, codeOf, restOfStatement } from "./code.ts";
import { NAMED_MODULES, type NamedModules } from "./table.ts";

export interface NamedImport extends Import {
  /** The name may go on past the module, to something in it. */
  mayNameMember?: boolean;
  /** It may be no module at all, so it counts only if it leads to a file. */
  isGuess?: boolean;
}

const NAME = /["']([A-Za-z_][\w.]*)["'](?!\s*:)/g;
/** Alone, or first in a tuple, as Django's `include` allows. */
const FIRST_NAME = /^(?:["']([\w.]+)["']$|\(\s*["']([\w.]+)["']\s*,)/;
/** Among such settings stand logins and hosts, which can look like dotted names. */
const SECRET = /["']\w*(?:PASSWORD|SECRET|KEY|TOKEN|USER|HOST|LOCATION)["']\s*:.*/gi;
const DOTTED_NAME = /^[a-z_]\w*(?:\.[A-Za-z_]\w*)+$/;
const SETTINGS_MODULE = /["']DJANGO_SETTINGS_MODULE["']\s*(?:,|\]\s*=)\s*["']([\w.]+)["']/g;

const anyOf = (names: string[] = []) => names.map((name) => name.replaceAll("*", "\\w*")).join("|") || "(?!)";
const named = (specifier: string, more?: Partial<NamedImport>): NamedImport => ({
  specifier,
  kind: "lazy",
  inferred: true,
  ...more,
});

export function namedModuleReader(added: readonly NamedModules[]): (source: string) => NamedImport[] {
  const table = [...NAMED_MODULES, ...added];
  const words = table.flatMap(({ when, calls = [], settings = [], mixedSettings = [] }) => [
    ...calls,
    ...(when && settings.length + mixedSettings.length > 0 ? [when] : [...settings, ...mixedSettings]),
  ]);
  // Most files have none of the words, and are spared all the rest.
  const mayHaveAny = new RegExp(`\\b(?:${anyOf(words)}|DJANGO_SETTINGS_MODULE)\\b`);
  return (source) => {
    if (!mayHaveAny.test(source)) return [];
    const code = codeOf(source);
    const entries = table.filter(({ when = "" }) => source.includes(when));
    const found = [
      ...entries.flatMap((entry) => [...inCalls(code, entry), ...inSettings(code, entry)]),
      ...Array.from(code.text.matchAll(SETTINGS_MODULE), ([, name = ""]) => named(name, { isGuess: true })),
    ];
    return [...new Map(found.map((entry) => [entry.specifier, entry])).values()];
  };
}

function inCalls({ text, bare }: Code, { calls }: NamedModules): NamedImport[] {
  if (!calls) return [];
  return [...bare.matchAll(new RegExp(`\\b(?:${anyOf(calls)})\\s*\\(`, "g"))].flatMap(({ 0: lead, index }) => {
    const specifier = moduleOf(callAt(text, index + lead.length - 1));
    return specifier ? named(specifier, { mayNameMember: !/^(?:import_module|__import__|include)\b/.test(lead) }) : [];
  });
}

function moduleOf({ positional, named: keywords }: Call): string | undefined {
  const literal = (argument?: { text: string }) =>
    FIRST_NAME.exec(argument?.text ?? "")
      ?.slice(1)
      .find(Boolean);
  const name = literal(positional[0] ?? keywords.get("name"));
  if (!name?.startsWith(".")) return name;
  const anchor = positional[1] ?? keywords.get("package");
  if (anchor?.text === "__package__" || anchor?.text === "__name__") return name;
  const parts = literal(anchor)?.split(".");
  const level = name.search(/[^.]|$/);
  return parts && [...parts.slice(0, parts.length - level + 1), name.slice(level)].filter(Boolean).join(".");
}

function inSettings(code: Code, { when, settings, mixedSettings }: NamedModules): NamedImport[] {
  const namesIn = (variables: string[] | undefined) => {
    if (!variables) return [];
    const change = String.raw`(?: *(?::[^=\n]+)?\+?=(?!=)|\.(?:append|extend|insert)\b)`;
    return [...code.bare.matchAll(new RegExp(`^[ \\t]*(?:${anyOf(variables)})${change}`, "gm"))]
      .map(({ 0: lead, index }) => restOfStatement(code, index + lead.length))
      .flatMap((value) => Array.from(value.replace(SECRET, "").matchAll(NAME), ([, name = ""]) => name));
  };
  const isSure = (name: string) => DOTTED_NAME.test(name) || (when !== undefined && /^[a-z]/.test(name));
  // A guess is shown only if it leads to a file, so no other string of a setting, which may be a secret, gets in a map.
  const guesses = namesIn(mixedSettings).filter((name) => DOTTED_NAME.test(name));
  return [
    ...namesIn(settings).map((name) => named(name, { mayNameMember: true, isGuess: !isSure(name) })),
    ...guesses.map((name) => named(name, { mayNameMember: true, isGuess: true })),
  ];
}
