// Clients run the hooks of every scope, so ours look for themselves in the wider one.
import fs from "node:fs";
import { attempt } from "../../core/files.ts";
import type { HookScope } from "./adapter.ts";

/** A search of the text: this runs before every tool call, where loading a parser would show. */
export function mentions(file: string, pattern: RegExp): boolean {
  return fs.existsSync(file) && pattern.test(attempt(() => fs.readFileSync(file, "utf8")) ?? "");
}

/** An adapter's `isDoubled`, for a client that keeps its global hooks in this file. */
export function yieldsToGlobal(client: string, file: () => string): (scope: HookScope) => boolean {
  return (scope) => scope !== "global" && mentions(file(), new RegExp(`hook\\W+${client}\\W+global`));
}
