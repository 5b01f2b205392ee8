// Turns one file's uses into the files that declare them, and its usings into packages.
import type { ResolvedImport } from "orchestration-kit";
import { MEMBER, type Reference, USE, type Using, withoutArity, words } from "../facts.ts";
import { cached } from "./cached.ts";
import type { Catalog, File, FileScope } from "./catalog.ts";
import { isClass } from "./conversions.ts";
import { Extensions } from "./extensions.ts";
import { type Meaning, Names } from "./names.ts";
import type { Projects } from "./projects.ts";
import { type Type, Visibility } from "./visibility.ts";

type Found = (place: FileScope, name: string) => void;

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
      if (place.uses) this.#uses(place, found);
    }
    return [...outside.values(), ...edges.values()];
  }

  /** A using of what the repo does not declare. */
  #outside({ target, alias, isStatic }: Using, place: FileScope): ResolvedImport | undefined {
    const specifier = target.replace(/^\.|`\d+/g, "");
    if (!specifier || (!alias && !isStatic && this.#catalog.filesIn(specifier).length > 0)) return undefined;
    if (specifier === "System" || specifier.startsWith("System.")) return { specifier, to: "builtin" };
    if (this.names.meaningOf(target, place, 2, true)) return undefined;
    const segments = specifier.split(".");
    const namesType = (isStatic && segments.length > 1) || (alias && segments.length > 2);
    const name = namesType ? segments.slice(0, -1).join(".") : specifier;
    return this.#catalog.filesIn(name).length > 0 ? undefined : { specifier, to: "package", name };
  }

  #uses(place: FileScope, found: Found): void {
    const catalog = this.#catalog;
    const usings = this.names.usingsAround(place);
    const hasAliases = usings.some(({ aliases }) => aliases.size > 0);
    const borrowsMembers = isWithinPartial(place) || usings.some(({ statics }) => statics.length > 0);
    for (const use of words(place.uses)) {
      const kind = use[0];
      const end = use.indexOf(kind === USE.access ? "/" : ".", 1);
      const head = end < 0 ? use.slice(1) : use.slice(1, end);
      if (kind === USE.access) {
        if (!catalog.hasExtension(head)) continue;

        for (const owner of this.#extensions.ownersOf(use.slice(1), place)) found(owner, head);
      } else if (kind === USE.attribute) this.#attribute(use.slice(1), place, found);
      else {
        const mayBeType = (kind !== USE.value || end > 0) && (hasAliases || head === "" || catalog.knows(head));
        const meanings = mayBeType ? this.names.resolve(use.slice(1), place) : [];
        if (kind === USE.type && meanings.length > 0) this.#report(meanings, place, found);
        else if (meanings.length > 0 || borrowsMembers)
          this.#value(use.slice(1), meanings, kind === USE.either, place, found);
      }
    }
  }

  #attribute(written: Reference, place: FileScope, found: Found): void {
    const long = written.replace(/(?:`\d+)?$/, "Attribute$&");
    const isLong = this.names.meaningOf(long, place) !== undefined;
    const meanings = this.names.resolve(isLong ? long : written, place);
    // `[Route]` is some package's, even if the repo has a class of that name which is no attribute.
    const type = meanings.at(-1)?.type;
    if (isLong || !type || this.names.lineageOf(type).foreign.some((base) => base.includes("Attribute"))) {
      this.#report(meanings, place, found);
    }
  }

  /** A member of the types around comes first, then what the name means as a type, then a `using static`. */
  #value(reference: Reference, meanings: Meaning[], mayBeType: boolean, place: FileScope, found: Found): void {
    const segments = reference.split(".");
    const head = withoutArity(segments[0] ?? "");
    const isGenericType = meanings.length > 0 && head !== segments[0] && (mayBeType || segments.length > 1);
    const own = isGenericType ? undefined : this.names.memberAt(head, place);
    if (own && isAround(own.part, place)) found(own.part, head);
    if (own && !(own.member.flags & MEMBER.namedAsType && segments.length > 1)) return;
    const next = segments[meanings.length];
    const type = meanings.at(-1)?.type;
    const leadsOn =
      mayBeType || meanings.length > 1 || !type || (next && this.#mayHaveStatic(type, withoutArity(next), place));
    if (meanings.length > 0 && leadsOn) this.#report(meanings, place, found);
    else if (!own) {
      for (const part of this.names.usingsAround(place).flatMap(({ statics }) => statics.flat())) {
        const flags = this.#catalog.membersOf(part).get(head)?.flags ?? 0;
        if (flags & MEMBER.static && !(flags & MEMBER.private)) found(part, head);
      }
    }
  }

  /** If it has not, `User.Name` is about a property that some package's base class declares, not about the type. */
  #mayHaveStatic(type: Type, name: string, place: FileScope): boolean {
    const { parts, donors, foreign } = this.names.lineageOf(type);
    const members = donors.flatMap((part) => this.#catalog.membersOf(part).get(name) ?? []);
    if (members.length > 0) return members.some(({ flags }) => flags & MEMBER.static);
    if (this.#catalog.hasExtension(name)) {
      return this.#catalog.extensionsNamed(name).some(({ extension }) => extension.isStatic);
    }
    const isOpen = parts.some((part) => part.type?.isPartial) || foreign.some(isClass);
    return isOpen || !place.type || this.names.lineageOf([place]).foreign.length === 0;
  }

  #report(meanings: readonly Meaning[], place: FileScope, found: Found): void {
    for (const { type, via } of meanings) {
      if (type) this.#reportParts(type, place.file, found);
      if (!via) continue;
      for (const reference of via.using.within ?? []) {
        for (const within of this.names.resolve(reference, via.place, 2, true)) {
          if (within.type) this.#reportParts(within.type, place.file, found);
        }
      }
    }
  }

  /** A part that only some builds have is no dependency of a file that names none of its members. */
  #reportParts(type: Type, from: File, found: Found): void {
    const hasFixedPart = type.some((part) => !part.type?.isConditional);
    for (const part of type) {
      const isOptional = hasFixedPart && part.type?.isConditional;
      const isUsed = !isOptional || this.#namesMemberOf(from)(part);
      if (isUsed) found(part, withoutArity(part.name));
    }
  }

  readonly #namesMemberOf = cached((file: File) => {
    const used = new Set(file.data.flatMap(({ uses }) => uses?.split(/[ ./`:[~=|(]+/) ?? []));
    return cached(
      (part: FileScope) =>
        [...this.#catalog.membersOf(part).keys()].some((name) => used.has(name)) ||
        part.nested.some(({ name }) => used.has(withoutArity(name))),
    );
  });
}

function isWithinPartial(place: FileScope | undefined): boolean {
  return place?.type !== undefined && (place.type.isPartial || isWithinPartial(place.outer));
}

/** Whether `part` is of a type that `place` is in. */
function isAround(part: FileScope, place: FileScope | undefined): boolean {
  return place?.type !== undefined && (place.fullName === part.fullName || isAround(part, place.outer));
}
