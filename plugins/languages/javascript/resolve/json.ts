import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type { RepoFiles } from "orchestration-kit";

export type Json = Record<string, unknown>;

/** Comments and trailing commas are allowed, and a damaged file gives a warning and what can be read of it. */
export function readJson(repo: RepoFiles, path: string): Json {
  const text = repo.read(path) ?? "{}";
  const errors: ParseError[] = [];
  const leniently = () => parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  let json: Json = {};
  for (const read of [JSON.parse, leniently]) {
    try {
      json = asObject(read(text));
      break;
    } catch {}
  }
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    repo.warn?.(
      `${path}:${line} cannot be parsed (${printParseErrorCode(errors[0].error)}), so imports may be unresolved.`,
    );
  }
  return json;
}

export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};

export const asString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** One string, or the strings of a list. */
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");
