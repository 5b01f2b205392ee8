// Turns one file's uses into the files that declare them, and its usings into packages.
import type { ResolvedImport } from "orchestration-kit";
import { MEMBER, type Reference, USE, type Using, withoutArity, words } from "../facts.ts";
import type { Catalog, File, Place } from "./catalog.ts";
import { Extensions } from "./extensions.ts";
import { type Meaning, Names } from "./names.ts";
import type { Projects } from "./projects.ts";
import { type Type, Visibility } from "./visibility.ts";

type Found = (place: Place, name: string) => void;

export class Linker {
  readonly names: Names;
  readonly #catalog: Catalog;
  readonly #extensions: Extensions;

  constructor(catalog: Catalog, projects: Projects) {
    const visibility = new Visibility(catalog, projects);
    this.#catalog = catalog;
    this.names = new Names(catalog, visibility);
    this.#extensions = new Extensions(catalog, visibility, this.names);
  }

  importsOf(file: File): ResolvedImport[] {
    const edges = new Map<File, ResolvedImport & { names: string[] }>();
    const found: Found = ({ file: target, namespace }, name) => {
      if (target === file) return;
      const edge = edges.get(target);
      if (!edge) edges.set(target, { specifier: namespace || "global", names: [name], to: "file", path: target.path });
      else if (!edge.names.includes(name)) edge.names.push(name);
    };
    const outside = new Map<string, ResolvedImport>();
    for (const place of this.#catalog.placesOf(file)) {
      for (const using of place.usings) {
        const entry = this.#outside(using, place);
        if (entry) outside.set(entry.specifier, entry);
      }
      for (const use of words(place.uses)) this.#use(use, place, found);
    }
    return [...outside.values(), ...edges.values()];
  }

  /** A using of what the repo does not declare. */
  #outside({ target, alias, isStatic }: Using, place: Place): ResolvedImport | undefined {
    const specifier = target.replace(/^\.|`\d+/g, "");
    if (!specifier || (!alias && !isStatic && this.#catalog.filesIn(specifier).length > 0)) return undefined;
    if (specifier === "System" || specifier.startsWith("System.")) return { specifier, to: "builtin" };
    if (this.names.meaningOf(target, place, 2, true)) return undefined;
    const segments = specifier.split(".");
    const namesType = (isStatic && segments.length > 1) || (alias && segments.length > 2);
    const name = namesType ? segments.slice(0, -1).join(".") : specifier;
    return this.#catalog.filesIn(name).length > 0 ? undefined : { specifier, to: "package", name };
  }

  #use(use: string, place: Place, found: Found): void {
    const kind = use[0];
    if (kind === USE.access) {
      const name = use.slice(1, use.indexOf("/"));
      if (!this.#catalog.hasExtension(name)) return;
      const [, call = "", receiver = ""] = use.split("/");
      for (const owner of this.#extensions.ownersOf(name, call, receiver, place)) found(owner, name);
    } else if (kind === USE.attribute) {
      const written = use.slice(1);
      const long = written.replace(/(?:`\d+)?$/, "Attribute$&");
      const isLong = this.names.meaningOf(long, place) !== undefined;
      const meanings = this.names.resolve(isLong ? long : written, place);
      // `[Route]` is some package's, even if the repo has a class of that name which is no attribute.
      const type = meanings.at(-1)?.type;
      if (isLong || !type || this.names.lineageOf(type).foreign.some((base) => base.includes("Attribute"))) {
        this.#report(meanings, found);
      }
    } else if (kind === USE.type) this.#report(this.names.resolve(use.slice(1), place), found);
    else this.#value(use.slice(1), place, kind === USE.either, found);
  }

  #value(reference: Reference, place: Place, mayBeType: boolean, found: Found): void {
    const segments = reference.split(".");
    const head = withoutArity(segments[0] ?? "");
    const meanings = mayBeType || segments.length > 1 ? this.names.resolve(reference, place) : [];
    const usings = this.names.usingsAround(place);
    const mayBeElsewhere = isWithinPartial(place) || usings.some(({ statics }) => statics.length > 0);
    if (meanings.length === 0 && !mayBeElsewhere) return;

    const own = this.names.memberAt(head, place);
    if (own && isAround(own.part, place)) found(own.part, head);
    if (own && !(own.member.flags & MEMBER.namedAsType && segments.length > 1)) return;
    const next = segments[meanings.length];
    const type = meanings.at(-1)?.type;
    const leadsOn =
      mayBeType || meanings.length > 1 || !type || (next && this.#mayHaveStatic(type, withoutArity(next), place));
    if (meanings.length > 0 && leadsOn) this.#report(meanings, found);
    else if (!own) {
      for (const part of usings.flatMap(({ statics }) => statics.flat())) {
        const flags = this.#catalog.membersOf(part).get(head)?.flags ?? 0;
        if (flags & MEMBER.static && !(flags & MEMBER.private)) found(part, head);
      }
    }
  }

  /** If it has not, `User.Name` is about a property that some package's base class declares, not about the type. */
  #mayHaveStatic(type: Type, name: string, place: Place): boolean {
    const { parts, foreign } = this.names.lineageOf(type);
    const members = parts.flatMap((part) => this.#catalog.membersOf(part).get(name) ?? []);
    if (members.length > 0) return members.some(({ flags }) => flags & MEMBER.static);
    if (this.#catalog.hasExtension(name)) {
      return this.#catalog.extensionsNamed(name).some(({ extension }) => extension.isStatic);
    }
    const isOpen = parts.some((part) => part.type?.isPartial) || foreign.some((base) => !/(?:^|\.)I[A-Z]/.test(base));
    return isOpen || !place.type || this.names.lineageOf([place]).foreign.length === 0;
  }

  #report(meanings: readonly Meaning[], found: Found): void {
    for (const { type, via } of meanings) {
      for (const part of type ?? []) found(part, withoutArity(part.name));
      if (!via) continue;
      for (const reference of via.using.within ?? []) {
        const within = this.names.resolve(reference, via.place, 2, true);
        this.#report(
          within.map(({ type }) => ({ type })),
          found,
        );
      }
    }
  }
}

function isWithinPartial(place: Place | undefined): boolean {
  return place?.type !== undefined && (place.type.isPartial || isWithinPartial(place.outer));
}

/** Whether `part` is of a type that `place` is in. */
function isAround(part: Place, place: Place | undefined): boolean {
  return place?.type !== undefined && (place.fullName === part.fullName || isAround(part, place.outer));
}
