// What the repo declares, by name. It starts from each file's summary, and decodes a file only when a name leads there.
import type { ExtractedFile } from "orchestration-kit";
import {
  DECLARES,
  type Extension,
  type Facts,
  MEMBER,
  qualify,
  type TypeFacts,
  type Using,
  withoutArity,
  words,
} from "../facts.ts";
import { addTo, cached } from "./cached.ts";

export type File = ExtractedFile<Facts>;

/** A scope of one file. A type has one for each part of it. */
export interface Place {
  file: File;
  name: string;
  /** With the namespaces and types around it. */
  fullName: string;
  namespace: string;
  outer: Place | undefined;
  type: TypeFacts | undefined;
  usings: readonly Using[];
  uses: string | undefined;
  /** The types declared in it. */
  nested: Place[];
}

export interface Member {
  flags: number;
  /** Of each overload that is an instance method. */
  shapes: string[];
  /** As in `TypeFacts.members`. Empty unless all overloads agree on it. */
  type: string;
}

const NONE: readonly never[] = [];

export class Catalog {
  readonly withGlobalUsings: File[] = [];
  readonly #types = new Map<string, File[]>();
  readonly #extensions = new Map<string, File[]>();
  /** A file is in its namespace, and in each around that. */
  readonly #namespaces = new Map<string, File[]>();
  readonly #namespaceNames = new Set<string>();

  constructor(files: readonly File[]) {
    for (const file of files) {
      for (const entry of words(file.kept("csharp:declares"))) {
        if (entry[0] === DECLARES.namespace) addTo(this.#namespaces, entry.slice(1), file);
        else if (entry[0] === DECLARES.extension) addTo(this.#extensions, entry.slice(1), file);
        else if (entry === DECLARES.globalUsings) this.withGlobalUsings.push(file);
        else addTo(this.#types, entry, file);
      }
    }
    for (const name of this.#namespaces.keys()) this.#namespaceNames.add(name.slice(name.lastIndexOf(".") + 1));
  }

  /** Whether any type or namespace has this name. Most names are ruled out here. */
  knows(name: string): boolean {
    return this.#types.has(withoutArity(name)) || this.#namespaceNames.has(name);
  }

  /** Whether this is the last segment of any namespace. */
  endsNamespace(name: string): boolean {
    return this.#namespaceNames.has(name);
  }

  filesIn(namespace: string): readonly File[] {
    return this.#namespaces.get(namespace) ?? NONE;
  }

  hasExtension(name: string): boolean {
    return this.#extensions.has(name);
  }

  readonly placesOf = cached((file: File): Place[] => {
    const places: Place[] = [];
    for (const { parent, name, type, usings = NONE, uses } of file.data) {
      const outer = places[parent];
      const fullName = qualify(outer?.fullName ?? "", name);
      const namespace = type ? (outer?.namespace ?? "") : fullName;
      const place = { file, name, fullName, namespace, outer, type, usings, uses, nested: [] };
      if (type) outer?.nested.push(place);
      places.push(place);
    }
    return places;
  });

  /** A generated file can hold 100,000 types, so it must not be searched from the top for each. */
  readonly #typesIn = cached((file: File): ReadonlyMap<string, readonly Place[]> => {
    const types = new Map<string, Place[]>();
    for (const place of this.placesOf(file)) if (place.type) addTo(types, place.name, place);
    return types;
  });

  /** The types of this name and arity, by the full name of what they are declared in. */
  readonly typesNamed = cached((name: string): ReadonlyMap<string, readonly Place[]> => {
    const types = new Map<string, Place[]>();
    for (const file of this.#types.get(withoutArity(name)) ?? NONE) {
      for (const place of this.#typesIn(file).get(name) ?? NONE) addTo(types, place.outer?.fullName ?? "", place);
    }
    return types;
  });

  readonly extensionsNamed = cached((name: string): { owner: Place; extension: Extension }[] =>
    (this.#extensions.get(name) ?? NONE)
      .flatMap(this.placesOf)
      .flatMap((owner) =>
        (owner.type?.extensions ?? NONE).filter((one) => one.name === name).map((extension) => ({ owner, extension })),
      ),
  );

  readonly membersOf = cached((place: Place): ReadonlyMap<string, Member> => {
    const members = new Map<string, Member>();
    for (const entry of words(place.type?.members)) {
      const [name = "", facts = "", ...shape] = entry.split(":");
      const [digits, type = ""] = facts.split("=");
      const flags = Number(digits);
      const member = members.get(name) ?? { flags, shapes: [], type };
      if (member.type !== type) member.type = "";
      // Overloads are private, or fluent, only if all are.
      member.flags = ((member.flags | flags) & ~(MEMBER.private | MEMBER.fluent)) | (member.flags & flags);
      if (shape.length > 0) member.shapes.push(shape.join(":"));
      members.set(name, member);
    }
    return members;
  });
}
