// The messages, enums and services of a `.proto` file, with their members.
import type { CodeSymbol, Extraction, Import } from "orchestration-kit";
import { blankOut, lineFinder, nesting, type Syntax } from "orchestration-kit/kits";

const SYNTAX: Syntax = {
  starts: /[/"']/,
  rules: [/\/\/.*/, /\/\*[\s\S]*?(?:\*\/|$)/, { match: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/, mark: '"' }],
};
/** From its first word up to a semicolon or a brace. */
const STATEMENT = /[\w.][^;{}]*/g;
const BLOCK = /^(message|enum|service|oneof|extend)\s+([\w.]+)\s*$/d;
const RPC = /^(rpc)\s+(\w+)/d;
const FIELD = /^(?!(?:option|reserved|extensions)\s)([\w.\s<>,]*?)\b(\w+)\s*=\s*-?\d/d;
const KINDS: Record<string, string> = { message: "message", enum: "enum", service: "service", rpc: "rpc" };

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export function extract(text: string): Extraction {
  const { code } = blankOut(text, SYNTAX);
  const lineAt = lineFinder(code);
  const { partner, enclosing, unmatched } = nesting(code);
  const symbols: CodeSymbol[] = [];
  const imports: Import[] = [];
  /** By the offset of its brace, each block that holds declarations. An option's value is not among them. */
  const owners = new Map<number, CodeSymbol | undefined>([[-1, undefined]]);

  for (const { 0: statement, index: start } of code.matchAll(STATEMENT)) {
    const opener = enclosing[start] ?? -1;
    // After a block that is never closed, the margin tells which statements stand at the top.
    const around = partner[opener] === -1 && code[start - 1] === "\n" ? -1 : opener;
    if (!owners.has(around)) continue;
    const owner = owners.get(around);
    const end = start + statement.length;
    const specifier = /^import\b/.test(statement) && /["'](.+?)["']/.exec(text.slice(start, end))?.[1];
    if (specifier) imports.push({ specifier });

    const declared = BLOCK.exec(statement) ?? RPC.exec(statement);
    const match = declared ?? FIELD.exec(statement);
    if (!match) continue;
    const [, before = "", name = ""] = match;
    const kind = declared ? KINDS[before] : owner?.kind === "enum" ? "constant" : "property";
    if (!kind) {
      // The fields of a `oneof` are its message's own.
      owners.set(end, owner);
      continue;
    }
    const [nameStart = 0, nameEnd = 0] = match.indices?.[2] ?? [];
    const qualified = owner ? `${owner.name}.${name}` : name;
    const symbol: CodeSymbol = {
      name,
      ...(owner && { parent: owner.name }),
      kind,
      line: lineAt(start + nameStart),
      endLine: lineAt(code[end] === "{" ? Math.max(end, partner[end] ?? end) : end),
      export: "named",
      signature: oneLine(`${before} ${qualified}${kind === "rpc" ? statement.slice(nameEnd) : ""}`),
    };
    symbols.push(symbol);
    if (declared && kind !== "rpc") owners.set(end, symbol);
  }
  const problems = unmatched.slice(0, 1).map((at) => ({ message: `unmatched ${code[at]}`, line: lineAt(at) }));
  return { symbols, imports, problems };
}
