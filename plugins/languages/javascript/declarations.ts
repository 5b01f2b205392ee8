// What a file declares and exports. An export can stand anywhere in the file, so the two are matched up at the end.
import { remembered } from "orchestration-kit";
import type { Declaration } from "orchestration-kit/kits";

const MAX_ALIASES = 10;

export interface Export {
  /** A name in the file: declared or imported. */
  local: string;
  as: string;
  isType?: boolean;
}

export class Scope {
  readonly text: string;
  readonly exports: Export[] = [];
  readonly #all: Declaration[] = [];
  /** Overloads share a name, as do a type and a value. */
  readonly #topLevel = new Map<string, Declaration[]>();

  constructor(text: string) {
    this.text = text;
  }

  add(declared: Declaration): Declaration {
    this.#all.push(declared);
    if (declared.parent) return declared;
    remembered(this.#topLevel, declared.name, () => []).push(declared);
    return declared;
  }

  named(name: string | undefined): readonly Declaration[] {
    return this.#topLevel.get(name ?? "") ?? [];
  }

  topLevel(): Declaration[] {
    return [...this.#topLevel.values()].flat();
  }

  /** Marks the top-level declarations that are exported. */
  applyExports(): void {
    const given = new Map<string, Set<string>>();
    for (const { local, as } of this.exports) given.set(local, (given.get(local) ?? new Set()).add(as));
    for (const [local, names] of given) {
      const shown = [...names].filter((name, at) => at < MAX_ALIASES || name === "default");
      for (const declared of this.named(local)) applyExports(declared, [...shown]);
    }
  }

  /** The declarations that become symbols, in source order. */
  finish(): Declaration[] {
    for (const declared of this.#all) {
      if (declared.parent) declared.exported = declared.isPrivate ? "internal" : declared.parent.exported;
    }
    return this.#all.filter(({ kind }) => kind !== "namespace").sort((a, b) => a.at - b.at);
  }
}

function applyExports(declared: Declaration, names: string[]): void {
  if (declared.exported !== "internal") names.unshift(declared.exported === "named" ? declared.name : "default");
  declared.exported = names.includes("default") ? "default" : "named";
  const others = [...new Set(names)].filter((name) => name !== "default");
  const isPlain = declared.exported === "named" && others.length === 1 && others[0] === declared.name;
  if (others.length > 0 && !isPlain) declared.aliases = others;
}
