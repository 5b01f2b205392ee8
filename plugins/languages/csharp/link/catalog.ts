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
import { declarers } from "../name-hashes.ts";
import { addTo, cached } from "./cached.ts";

export type File = ExtractedFile<Facts>;

/** A scope of one file. A type has one for each part of it. */
export interface FileScope {
  file: File;
  name: string;
  /** With the namespaces and types around it. */
  fullName: string;
  namespace: string;
  outer: FileScope | undefined;
  type: TypeFacts | undefined;
  usings: readonly Using[];
  uses: string | undefined;
  /** The types declared in it. */
  nested: FileScope[];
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
  readonly withGlobalUsings: readonly File[];
  readonly #declaring: (entry: string) => readonly File[];

  constructor(files: readonly File[]) {
    this.#declaring = cached(declarers(files));
    this.withGlobalUsings = this.#declaring(DECLARES.globalUsings);
  }

  /** Whether any type or namespace has this name. Most names are ruled out here. */
  readonly knows = cached((name: string) => this.#declaring(withoutArity(name)).length > 0 || this.endsNamespace(name));

  /** Whether this is the last segment of any namespace. */
  readonly endsNamespace = cached((name: string) => this.#declaring(DECLARES.namespaceEnd + name).length > 0);

  /** A file is in its namespace, and in each around that. */
  readonly filesIn = cached((namespace: string) => this.#declaring(DECLARES.namespace + namespace));

  readonly hasExtension = cached((name: string) => this.#declaring(DECLARES.extension + name).length > 0);

  readonly placesOf = cached((file: File): FileScope[] => {
    const places: FileScope[] = [];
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
  readonly #typesIn = cached((file: File): ReadonlyMap<string, readonly FileScope[]> => {
    const types = new Map<string, FileScope[]>();
    for (const place of this.placesOf(file)) if (place.type) addTo(types, place.name, place);
    return types;
  });

  /** The types of this name and arity, by the full name of what they are declared in. */
  readonly typesNamed = cached((name: string): ReadonlyMap<string, readonly FileScope[]> => {
    const types = new Map<string, FileScope[]>();
    for (const file of this.#declaring(withoutArity(name))) {
      for (const place of this.#typesIn(file).get(name) ?? NONE) addTo(types, place.outer?.fullName ?? "", place);
    }
    return types;
  });

  readonly extensionsNamed = cached((name: string): { owner: FileScope; extension: Extension }[] =>
    this.#declaring(DECLARES.extension + name)
      .flatMap(this.placesOf)
      .flatMap((owner) =>
        (owner.type?.extensions ?? NONE).filter((one) => one.name === name).map((extension) => ({ owner, extension })),
      ),
  );

  readonly membersOf = cached((place: FileScope): ReadonlyMap<string, Member> => {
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
