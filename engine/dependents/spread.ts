// Spreads a change along the uses, nearest first.

import { WHOLE_MODULE } from "../map/barrels.ts";
import type { FileUse, FileUses } from "./file-uses.ts";

export interface Dependent {
  path: string;
  /** 1 for a direct one. Barrels add nothing to it. */
  distance: number;
  how: "uses" | "may-use" | "re-exports";
  test: boolean;
  /** The nearer file that it depends on. */
  on: string;
  /** What it takes from that file. */
  names: string[];
  /** The barrel that it imports them from. */
  via?: string;
}

/** A use of a changed or affected file. */
export interface Reach extends FileUse {
  on: string;
  distance: number;
  /** What it leads to is followed by references, so the user's other importers are not affected. */
  isFollowed?: boolean;
}

/** A change to a file reaches those who only pass through it, too. */
export const stepsFrom = (uses: FileUses, on: string): Reach[] =>
  uses.of(on).map((use) => ({ ...use, on, distance: 1, how: use.how === "through" ? "uses" : use.how }));

/** Certain uses are spread to their end first, so that a guess never takes the place of one. */
export function spread(uses: FileUses, first: readonly Reach[], changed: ReadonlySet<string>): Dependent[] {
  const found = new Map<string, Dependent>();
  const spreadFrom = new Set<string>();
  /** The barrels that have a step already. In a chain of them, each file has all the later ones as users. */
  const passers = new Set<string>();
  const pending = { uses: [] as Reach[][], "may-use": [] as Reach[][], "re-exports": [] as Reach[][] };
  const defer = (step: Reach) => {
    if (step.how === "through" || changed.has(step.user)) return;
    const level = pending[step.how][step.distance] ?? [];
    level.push(step);
    pending[step.how][step.distance] = level;
  };
  for (const step of first) defer(step);

  for (const how of ["uses", "may-use", "re-exports"] as const) {
    for (const level of pending[how]) {
      for (const { user, distance, on, name, via, isFollowed } of level ?? []) {
        const known = found.get(user);
        if (known?.on === on && known.how === how && known.distance === distance) addName(known, name);
        if (!known) {
          const dependent = { path: user, distance, how, test: uses.isTest(user), on, names: [], ...(via && { via }) };
          found.set(user, dependent);
          addName(dependent, name);
        }
        if (how === "re-exports" || isFollowed || spreadFrom.has(user)) continue;
        spreadFrom.add(user);
        for (const use of uses.of(user)) {
          // One that has been spread from is nearer, or more certain, than this step would make it.
          if (use.how === "through" || spreadFrom.has(use.user)) continue;
          if (use.how === "re-exports" && passers.has(use.user)) continue;
          if (use.how === "re-exports") passers.add(use.user);
          defer({ ...use, on: user, distance: distance + 1, how: use.how === "uses" ? how : use.how });
        }
      }
    }
  }
  return [...found.values()].sort(nearestFirst);
}

function addName({ names }: Pick<Dependent, "names">, name: string): void {
  if (name !== WHOLE_MODULE && !names.includes(name)) names.push(name);
}

export const nearestFirst = (a: Dependent, b: Dependent): number =>
  a.distance - b.distance || (a.path < b.path ? -1 : 1);
