import { parse } from "jsonc-parser";
import type { RepoFiles } from "orchestration-kit";

export type Json = Record<string, unknown>;

/** Comments and trailing commas are allowed, and a damaged file gives what can be read of it. */
export function readJson(repo: RepoFiles, path: string): Json {
  const text = repo.read(path) ?? "{}";
  for (const read of [JSON.parse, parse]) {
    try {
      return asObject(read(text));
    } catch {}
  }
  return {};
}

export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};

export const asString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** One string, or the strings of a list. */
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");
