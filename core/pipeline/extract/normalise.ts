import type { Extraction } from "../../api/language.ts";

const IMPORT_KINDS = [undefined, "static", "type", "lazy"];
const EXPORT_TYPES = ["default", "named", "internal"];
const BREAKS = /[\p{Cc}\u2028\u2029]/u;

/** Checks what a plugin returned and fills in defaults, in place. Afterwards no text in it can break a map's line. */
export function normalise(result: Extraction): Extraction {
  if (!Array.isArray(result?.symbols)) throw new Error("it must return { symbols: [...] }");
  for (const symbol of result.symbols) {
    const isSound = typeof symbol?.name === "string" && symbol.name !== "" && typeof symbol.kind === "string";
    if (!isSound || !Number.isInteger(symbol.line) || symbol.line < 1) {
      throw new Error(`a symbol needs a name, a kind and a line from 1, but got ${JSON.stringify(symbol)}`);
    }
    symbol.export ??= "named";
    if (!EXPORT_TYPES.includes(symbol.export)) {
      throw new Error(`the export of ${symbol.name} must be one of ${EXPORT_TYPES.join(", ")}`);
    }
    symbol.endLine = Math.max(symbol.endLine ?? 0, symbol.line);
    symbol.name = oneLine(symbol.name);
    symbol.kind = oneLine(symbol.kind);
    symbol.signature = oneLine(symbol.signature ?? symbol.name);
    if (symbol.parent) symbol.parent = oneLine(symbol.parent);
    if (symbol.detail) symbol.detail = oneLine(symbol.detail);
  }
  for (const entry of result.imports ?? []) {
    if (typeof entry?.specifier !== "string" || !IMPORT_KINDS.includes(entry.kind)) {
      throw new Error(
        `an import needs a specifier, and a kind of static, type or lazy, but got ${JSON.stringify(entry)}`,
      );
    }
  }
  return result;
}

function oneLine(text: string): string {
  return BREAKS.test(text) ? text.replace(/[\s\p{Cc}]+/gu, " ").trim() : text;
}
