// The blocks of a Terraform file, each named by the address that other code uses for it.
import { posix } from "node:path";
import type { CodeSymbol, Extraction, Import, SourceFile } from "orchestration-kit";
import { type BlankRule, blankOut, lineFinder, type NameFacts, nesting, type Syntax } from "orchestration-kit/kits";

const COMMENTS = [/#.*|\/\/.*/, /\/\*[\s\S]*?(?:\*\/|$)/];
const HOLE: BlankRule = { match: /[$%]\{/, enter: () => IN_HOLE };
const TEMPLATE = [/\$\$\{|%%\{/, HOLE];
const STRING: Syntax = { rules: [{ match: /"|\n/, exit: true }, /\\./, ...TEMPLATE, /[^"\\$%\n]+|./] };
const heredoc = (opening: string): Syntax => ({
  rules: [
    { match: new RegExp(`\\n[ \\t]*${opening.replace(/^<<-?/, "")}[ \\t]*(?=\\n|$)`), exit: true },
    ...TEMPLATE,
    /[^$%\n]+|./,
  ],
});
const CODE = [...COMMENTS, { match: /"/, enter: () => STRING }, { match: /<<-?\w+(?=\n)/, enter: heredoc }];
const IN_HOLE: Syntax = { rules: [...CODE, { match: /\{/, enter: () => IN_HOLE }, { match: /\}/, exit: true }] };
const SYNTAX: Syntax = { starts: /[#/"<]/, rules: CODE };

/** What stands before a block's labels in its address. */
const PREFIXES: Record<string, string[]> = {
  resource: [],
  data: ["data"],
  ephemeral: ["ephemeral"],
  variable: ["var"],
  module: ["module"],
  output: ["output"],
};
const BLOCK = /^[ \t]*([a-z]+)\b[^\n{=]*\{/gm;
const ATTRIBUTE = /(?<=^|\{)[ \t]*([\w-]+)[ \t]*=(?!=)/gm;
const ADDRESS = /(?<![\w.-])(?:data\.|ephemeral\.)?[a-z][\w-]*\.[A-Za-z_][\w-]*/g;

export function extract({ path, text }: SourceFile): Extraction<NameFacts> {
  const { code, problems } = blankOut(text, SYNTAX);
  const lineAt = lineFinder(code);
  const { partner, enclosing } = nesting(code);
  const symbols: CodeSymbol[] = [];
  const imports: Import[] = [];
  const add = (kind: string, name: string, start: number, end: number) =>
    symbols.push({
      name,
      kind,
      line: lineAt(start),
      endLine: lineAt(end),
      export: "named",
      signature: `${kind} ${name}`,
    });

  for (const { 0: head, 1: type = "", index: start } of code.matchAll(BLOCK)) {
    const open = start + head.length - 1;
    const around = enclosing[open] ?? -1;
    // After a block that is never closed, the margin tells which blocks stand at the top.
    if (around !== -1 && (partner[around] !== -1 || !head.startsWith(type))) continue;
    const close = Math.max(open, partner[open] ?? open);
    const [, ...labels] = text.slice(start + head.indexOf(type), open).match(/[\w-]+/g) ?? [];
    const prefix = Object.hasOwn(PREFIXES, type) ? PREFIXES[type] : undefined;
    if (prefix && labels.length > 0) add(type, [...prefix, ...labels].join("."), start, close);
    if (type !== "locals" && type !== "module") continue;
    for (const { 0: before, 1: name, index } of code.slice(open, close).matchAll(ATTRIBUTE)) {
      const at = open + index;
      if (enclosing[at] !== open) continue;
      const value = at + before.length;
      if (type === "locals") add("local", `local.${name}`, at, endOfValue(code, value, partner));
      const source = type === "module" && name === "source" && /^\s*"([^"\n]+)"/.exec(text.slice(value, close))?.[1];
      // An address may hold a password before its host, or a token in its query.
      if (source) imports.push({ specifier: source.replace(/(?<=:\/\/).*@|^[^/:]+:[^/:].*@|\?.*/g, "") });
    }
  }

  // An address holds within one folder.
  const inModule = (address: string) => `${encodeURI(posix.dirname(path))}/${address}`;
  const seeks = [...new Set(code.match(ADDRESS))].map(inModule);
  return {
    symbols,
    imports,
    problems: problems.map(({ message, offset }) => ({ message, line: lineAt(offset) })),
    data: { declares: symbols.map(({ name }) => inModule(name)), seeks },
  };
}

/** A value ends with the first line that leaves no bracket open. */
function endOfValue(code: string, start: number, partner: Int32Array): number {
  let at = start;
  while (at < code.length && code[at] !== "\n") at = Math.max(at, partner[at] ?? at) + 1;
  return at;
}
