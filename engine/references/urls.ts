// The URLs that a file writes, and how it requests them. It goes by the text, which is much alike in every language.

import { type CodeMap, type MappedFile, remembered } from "orchestration-kit";
import { lineFinder } from "../text/line-finder.ts";

/** A string up to its query. What is put into it, as by `{user["id"]}`, may hold quotes. */
const URL_IN_STRING = /["'`]((?:\{[^{}\n]{0,80}\}|[^"'`\s{?#]){2,200})(?=["'`?#])/g;
const HOST = /^https?:\/\/[^/]*/;
const FILLED_IN = /^[:*]|[{<[%]/;
/** The call that a string is given to, perhaps after a method or a base URL. */
const CALL_BEFORE =
  /([\w$.]+)(?:<[^()]*>)?\(\s*(?:(?:ctx,\s*)?(?:["']|[\w.]*Method\.?)([A-Za-z]+)["']?,\s*)?(?:[\w$.()]+\s*\+\s*)?[f$]?$/;
const VERB = /^(?:http|do|use)?(get|post|put|patch|delete|head|options)(?:$|json|for|from|as|string|stream|form)/i;
const METHOD_OPTION = /\bmethod["']?\s*[:=]\s*["'`]?(?:\w+\.)?(get|post|put|patch|delete)\b/i;
const FETCHES = /(?:fetch|axios|useSWR|ky|EventSource|urlopen)$/i;
/** These declare or mount a route, or import a module. */
const NO_REQUEST =
  /^\s*(?:@\w|#\[|\[(?:Http|Route)|import\b|\} from|\/\/|\* |# )|\b(?:use|Group|Mount|Route|nest|route|basePath|Map\w+|include_router|require|import|path|mock)\(\s*$|prefix\s*[:=]\s*$/;
const LOOK_AROUND = 400;

export interface Url {
  line: number;
  /** In small letters. A part that the code fills in is "". */
  segments: string[];
  /** Where the call tells it. */
  method?: string;
}

/** A change can reach hundreds of routes, and each is looked for in much the same files. */
const urlsByFile = new WeakMap<MappedFile, Url[]>();

export const urlsIn = (map: CodeMap, file: MappedFile): Url[] =>
  remembered(urlsByFile, file, () => read(map.repo.read(file.path) ?? "", file));

function read(text: string, { symbols }: MappedFile): Url[] {
  const lineAt = lineFinder(text);
  const declaring = new Set(symbols.flatMap(({ kind, line }) => (kind === "route" ? line : [])));
  return [...text.matchAll(URL_IN_STRING)].flatMap(({ 0: whole, 1: written = "", index }): Url | [] => {
    if (!written.includes("/") || /^[.@~]/.test(written)) return [];
    const before = text.slice(Math.max(0, index - LOOK_AROUND), index);
    const line = lineAt(index);
    const startsCall = /\(\s*\n\s*$/.test(before);
    const lineStart = before.trimEnd().slice((startsCall ? before.trimEnd() : before).lastIndexOf("\n") + 1);
    if (NO_REQUEST.test(lineStart) || declaring.has(startsCall ? line - 1 : line)) return [];
    const after = text.slice(index + whole.length, index + whole.length + LOOK_AROUND);
    const parts = written.replace(HOST, "").toLowerCase().split("/").filter(Boolean);
    // What is put in at the end of a word is most often a query.
    const segments = parts
      .map((part) => part.replace(/(?<=\w)\$?\{.*/, ""))
      .map((part) => (FILLED_IN.test(part) ? "" : part));
    if (written.endsWith("/") && /^["'`]\s*\+/.test(after)) segments.push("");
    return { line, segments, method: methodOf(before.slice(-120), after) };
  });
}

function methodOf(before: string, after: string): string | undefined {
  const [, callee = "", leading] = CALL_BEFORE.exec(before) ?? [];
  const rest = argumentsIn(after);
  const verb = VERB.exec(leading ?? callee.slice(callee.lastIndexOf(".") + 1))?.[1];
  const given = verb ?? (callee ? METHOD_OPTION.exec(rest)?.[1] : undefined);
  if (given) return given.toUpperCase();
  // Options that are not written out may hold any method.
  const mayHoldMethod = /^[^,]*,\s*[^\s{]|\.\.\.|\bmethod\b/.test(rest);
  return FETCHES.test(callee) && !mayHoldMethod ? "GET" : undefined;
}

/** The text up to the bracket that ends the call. */
function argumentsIn(after: string): string {
  let depth = 1;
  for (const { 0: bracket, index } of after.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth === 0) return after.slice(0, index);
  }
  return after;
}
