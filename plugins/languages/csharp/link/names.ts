// C#'s name lookup: outwards through types and their bases, then through each namespace and its usings.
import { MEMBER, qualify, type Reference, type Using } from "../facts.ts";
import { cached } from "./cached.ts";
import type { Catalog, File, FileScope, Member } from "./catalog.ts";
import type { Type, Visibility } from "./visibility.ts";

/** `via` is the alias that led there. An alias of something outside the repo has nothing else. */
export interface Meaning {
  namespace?: string | undefined;
  type?: Type | undefined;
  via?: { using: Using; place: FileScope };
}

export interface Lineage {
  /** The parts of a type, then those of its ancestors. */
  parts: FileScope[];
  /** The types whose members it has: a class does not get those of its interfaces. */
  donors: FileScope[];
  /** The bases that are not in the repo. */
  foreign: string[];
}

export interface Usings {
  namespaces: Set<string>;
  aliases: Map<string, Meaning>;
  statics: Type[];
}

/**
 * Bases are looked up among the nested types of other bases, which could go round in circles. So the ancestors at each
 * level are found with those of the level below, and level 0 has none.
 */
type Level = 0 | 1 | 2;

const MAX_ANCESTORS = 200;

const isInterface = (part: FileScope | undefined) => part?.type?.kind === "interface";

function lineage(parts: FileScope[], foreign: string[]): Lineage {
  return { parts, foreign, donors: isInterface(parts[0]) ? parts : parts.filter((part) => !isInterface(part)) };
}

export class Names {
  readonly #catalog: Catalog;
  readonly #visibility: Visibility;

  constructor(catalog: Catalog, visibility: Visibility) {
    this.#catalog = catalog;
    this.#visibility = visibility;
  }

  /** What each segment of a reference means, as far as any does. */
  resolve(reference: Reference, place: FileScope, level: Level = 2, ignoresUsings = false): Meaning[] {
    const segments = reference.split(".");
    const [first = ""] = segments;
    const meanings: Meaning[] = [];
    let meaning = first ? this.#lookUp(first, place, level, ignoresUsings) : { namespace: "" };
    while (meaning) {
      const name = segments[meanings.push(meaning)];
      if (!name) break;
      if (meaning.namespace !== undefined) meaning = this.#inNamespace(meaning.namespace, name, place.file);
      else meaning = meaning.type && this.#nestedIn(meaning.type, name, level);
    }
    return meanings;
  }

  /** What a whole reference means. */
  meaningOf(reference: Reference, place: FileScope, level: Level = 2, ignoresUsings = false): Meaning | undefined {
    return this.resolve(reference, place, level, ignoresUsings)[
      reference === "." ? 0 : reference.split(".").length - 1
    ];
  }

  lineageOf(type: Type, level: Level = 2): Lineage {
    return type[0] ? this.#lineages[level](type[0]) : lineage([], []);
  }

  /** The member that a bare name means here, with the part that declares it, unless a nested type comes first. */
  memberAt(name: string, place: FileScope): { member: Member; part: FileScope } | undefined {
    for (let scope: FileScope | undefined = place; scope?.type; scope = scope.outer) {
      for (const part of this.#lineages[2](scope).donors) {
        const member = this.#catalog.membersOf(part).get(name);
        if (member && (part.fullName === scope.fullName || !(member.flags & MEMBER.private))) return { member, part };
        if (this.#nested(part).has(name)) return undefined;
      }
    }
    return undefined;
  }

  /** A using is looked up as if its own scope had no others. */
  readonly usingsOf = cached((place: FileScope): Usings => {
    const usings: Usings = { namespaces: new Set(), aliases: new Map(), statics: [] };
    for (const using of place.outer ? place.usings : [...this.#visibility.globalUsings(place.file), ...place.usings]) {
      const { target, alias, isStatic } = using;
      if (!alias && !isStatic && !place.outer) {
        usings.namespaces.add(target[0] === "." ? target.slice(1) : target);
        continue;
      }
      const { namespace, type } = (target && this.meaningOf(target, place, 0, true)) || {};
      if (alias) usings.aliases.set(alias, { namespace, type, via: { using, place } });
      else if (type) usings.statics.push(type);
      else if (namespace) usings.namespaces.add(namespace);
    }
    return usings;
  });

  /** The usings that apply at a place, innermost first. */
  readonly usingsAround: (place: FileScope) => readonly Usings[] = cached((place: FileScope) => {
    const outer = place.outer ? this.usingsAround(place.outer) : [];
    return place.usings.length > 0 || !place.outer ? [this.usingsOf(place), ...outer] : outer;
  });

  #lookUp(name: string, place: FileScope, level: Level, ignoresUsings: boolean): Meaning | undefined {
    const isKnown = this.#catalog.knows(name);
    for (let scope: FileScope | undefined = place; scope; scope = scope.outer) {
      let meaning: Meaning | undefined;
      if (scope.type) meaning = isKnown ? this.#nestedIn([scope], name, level) : undefined;
      else {
        const hasUsings = (scope.usings.length > 0 || !scope.outer) && !(ignoresUsings && scope === place);
        const usings = hasUsings ? this.usingsOf(scope) : undefined;
        meaning = usings?.aliases.get(name);
        if (isKnown) meaning ??= this.#inNamespace(scope.fullName, name, place.file);
        if (isKnown && usings) meaning ??= this.#imported(usings, name, place.file);
      }
      if (meaning) return meaning;
    }
    return undefined;
  }

  #inNamespace(outer: string, name: string, from: File): Meaning | undefined {
    const type = this.#visibility.typeIn(outer, name, from);
    if (type) return { type };
    if (!this.#catalog.endsNamespace(name)) return undefined;
    const namespace = qualify(outer, name);
    return this.#visibility.seesNamespace(from, namespace) ? { namespace } : undefined;
  }

  #imported({ namespaces, statics }: Usings, name: string, from: File): Meaning | undefined {
    const found: Type[] = [];
    for (const container of this.#catalog.typesNamed(name).keys()) {
      const isImported = namespaces.has(container) || statics.some(([part]) => part?.fullName === container);
      const type = isImported ? this.#visibility.typeIn(container, name, from) : undefined;
      if (type) found.push(type);
    }
    if (found.length < 2) return found[0] && { type: found[0] };
    // The code compiles, so all but one must be out of reach: internal to another project.
    const reachable = found.filter((type) => type.some((part) => this.#visibility.isReachable(from, part)));
    return { type: (reachable.length > 0 ? reachable : found).flat() };
  }

  #nestedIn(type: Type, name: string, level: Level): Meaning | undefined {
    if (this.#catalog.typesNamed(name).size === 0) return undefined;
    const { donors } = this.lineageOf(type, level);
    for (const part of donors) {
      const nested = this.#nested(part).get(name);
      const isHidden = nested?.type?.access === "private" && part.fullName !== donors[0]?.fullName;
      if (nested && (!isHidden || nested.type?.isPartial)) return { type: this.#visibility.typeOf(nested) };
    }
    return undefined;
  }

  readonly #nested = cached((place: FileScope) => new Map(place.nested.map((type) => [type.name, type])));

  readonly #lineages = [
    cached((place: FileScope): Lineage => lineage([...this.#visibility.typeOf(place)], [])),
    this.#lineageAbove(0),
    this.#lineageAbove(1),
  ] as const;

  #lineageAbove(level: Level): (place: FileScope) => Lineage {
    const basesOf = cached((part: FileScope) =>
      (part.type?.bases ?? []).map((base) => this.meaningOf(base, part.outer ?? part, level)?.type ?? base),
    );
    return cached((place: FileScope) => {
      const parts = new Set(this.#visibility.typeOf(place));
      const limit = parts.size + MAX_ANCESTORS;
      const foreign: string[] = [];
      for (const part of parts) {
        for (const base of parts.size < limit ? basesOf(part) : []) {
          if (typeof base === "string") foreign.push(base);
          else for (const inherited of base) parts.add(inherited);
        }
      }
      return lineage([...parts], foreign);
    });
  }
}
