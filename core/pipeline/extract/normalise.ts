import type { Extraction } from "../../api/language.ts";
import type { CodeSymbol, Import } from "../../api/map.ts";
import { maskSecrets } from "../../secrets/mask.ts";

/** What follows the colon is no port, so it is a password, even where it holds a `/`. */
const UNESCAPED_PASSWORD = /^([\w+:.-]*\/\/)[^/:@[]{2,}:(?!\d+(?:[/?#]|$))[^@]*@/;
const IMPORT_KINDS = [undefined, "static", "type", "lazy"];
const EXPORT_TYPES = ["default", "named", "internal"];
const ADDRESS = /\b\w{1,20}:\/\/[^\s"'`]+/g;
const QUOTE = /["'`]/;
const BREAKS = /[\p{Cc}\u2028\u2029]/u;

/** Checks what a plugin returned and fills in defaults, in place. Afterwards no text in it can break a map's line. */
export function normalise(result: Extraction): Extraction {
  if (!Array.isArray(result?.symbols)) throw new Error("it must return { symbols: [...] }");
  for (const symbol of result.symbols) {
    const fault = faultOfSymbol(symbol);
    if (fault) throw new Error(fault);
    symbol.export ??= "named";
    symbol.endLine = Math.max(symbol.endLine ?? 0, symbol.line);
    symbol.name = oneLine(symbol.name);
    symbol.kind = oneLine(symbol.kind);
    symbol.signature = oneLine(symbol.signature ?? symbol.name);
    if (symbol.signature.includes("://")) symbol.signature = symbol.signature.replace(ADDRESS, withoutCredentials);
    symbol.signature = withoutSecrets(symbol.signature);
    if (symbol.parent) symbol.parent = oneLine(symbol.parent);
    if (symbol.detail) symbol.detail = withoutSecrets(oneLine(symbol.detail));
  }
  for (const entry of result.imports ?? []) {
    if (!isSoundImport(entry)) {
      throw new Error(
        `an import needs a specifier, and a kind of static, type or lazy, but got ${JSON.stringify(entry)}`,
      );
    }
    entry.specifier = withoutCredentials(entry.specifier);
  }
  return result;
}

/** What is left of a result that a refinement or a tap has spoiled, so that its mistake does not cost the whole file. */
export function withoutFaults(result: Extraction): Extraction {
  return normalise({
    ...result,
    symbols: [result?.symbols].flat().filter((symbol) => !faultOfSymbol(symbol)),
    imports: [result?.imports ?? []].flat().filter(isSoundImport),
  });
}

function faultOfSymbol(symbol: CodeSymbol): string | undefined {
  const isNamed = typeof symbol?.name === "string" && symbol.name !== "" && typeof symbol.kind === "string";
  if (!isNamed || !Number.isInteger(symbol.line) || symbol.line < 1) {
    return `a symbol needs a name, a kind and a line from 1, but got ${JSON.stringify(symbol)}`;
  }
  if (typeof (symbol.signature ?? "") !== "string") return `the signature of ${symbol.name} must be a string`;
  if (EXPORT_TYPES.includes(symbol.export ?? "named")) return undefined;
  return `the export of ${symbol.name} must be one of ${EXPORT_TYPES.join(", ")}`;
}

const isSoundImport = (entry: Import) => typeof entry?.specifier === "string" && IMPORT_KINDS.includes(entry.kind);

/** An address may carry a password or a token, and a `data:` one is all value. None of that says which module it is. */
function withoutCredentials(specifier: string): string {
  if (!/[:?]|^\/\//.test(specifier)) return specifier;
  return specifier
    .replace(/^data:.*/s, "data:…")
    .replace(UNESCAPED_PASSWORD, "$1")
    .replace(/^((?:[\w+:.-]+:)?\/\/)(?:[^/]*@)?([^?#]*).*/s, "$1$2")
    .replace(/([?&][\w.-]+=)[^&!]*/g, "$1…");
}

/** Languages leave values out of a signature, but a literal can stand in a type too. */
const withoutSecrets = (signature: string): string => (QUOTE.test(signature) ? maskSecrets(signature) : signature);

function oneLine(text: string): string {
  return BREAKS.test(text) ? text.replace(/[\s\p{Cc}]+/gu, " ").trim() : text;
}
