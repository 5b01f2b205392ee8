// Which extension members `receiver.Name(…)` may mean. One in scope is ruled out only by what is certain.
import { CALL, type Extension, LAMBDA, MEMBER, STEP, shapeOf, USE } from "../facts.ts";
import type { Catalog, FileScope, Member } from "./catalog.ts";
import { isBuiltIn, isClass, lastName, mayExtend, mayPass, type Typed } from "./conversions.ts";
import type { Names } from "./names.ts";
import type { Visibility } from "./visibility.ts";

interface Receiver extends Typed {
  /** It is a type's name rather than a value. */
  isStatic?: boolean;
}

interface Candidate {
  owner: FileScope;
  extension: Extension;
  distance: number;
}

const UNKNOWN = { name: "" };
/** The repo does not declare `string`, and it is the commonest receiver by far. */
const STRING_METHODS = /^(?:Contains|(?:Last)?IndexOf|Split|Replace|(?:Starts|Ends)With|Equals|CopyTo|Insert|Remove)$/;
const STRING_STEPS = /^(?:Trim(?:Start|End)?|Replace|Substring|To(?:Lower|Upper)(?:Invariant)?|Pad(?:Left|Right))\($/;

export class Extensions {
  readonly #catalog: Catalog;
  readonly #visibility: Visibility;
  readonly #names: Names;

  constructor(catalog: Catalog, visibility: Visibility, names: Names) {
    this.#catalog = catalog;
    this.#visibility = visibility;
    this.#names = names;
  }

  /** The classes that declare what a `USE.access` may mean. */
  ownersOf(access: string, place: FileScope): FileScope[] {
    const [name = "", call = "", receiverType = "", argumentType = ""] = access.split("/");
    const count = call ? Number.parseInt(call, 10) : undefined;
    const hasTypes = call.endsWith("<");
    const candidates = this.#inScope(name, place).filter(({ extension }) => takes(extension, count, hasTypes));
    if (candidates.length === 0) return [];

    const receiver = this.#expression(receiverType, place);
    const argument = this.#expression(argumentType, place);
    const members = this.#members(receiver, name);
    const hasMethod = (shape: string) => members.some(({ shapes }) => shapes.includes(shape));
    // A type's own method comes before any extension.
    const passedAs = [argument.name, ...(argument.lineage?.parts.map(({ name }) => name) ?? [])];
    if (count === 1 && passedAs.some((type) => type && hasMethod(shapeOf([type], hasTypes)))) return [];
    const fitting = candidates.filter(({ owner, extension }) => {
      const { parameters, first = "", isStatic = false } = extension;
      if (receiver.isStatic ? !isStatic : isStatic && receiver.name) return false;
      const target = this.#typed(extension.receiver, owner);
      if (!mayExtend(target, receiver)) return false;
      if (receiver.name === "string" && target.name !== "string" && target.name && STRING_METHODS.test(name))
        return false;
      if (!parameters) return members.length === 0;
      if (hasMethod(shapeOf(parameters.slice(0, count), hasTypes))) return false;
      if (count !== undefined) return hasTypes || mayPass(first, argument);
      // Without a call, it is far more often some type's property of the same name than a method group.
      if (!receiver.name || members.some(({ shapes }) => shapes.length === 0)) return false;
      return receiver.lineage ? !receiver.lineage.foreign.some(isClass) : target.name === receiver.name;
    });
    return unhidden(fitting).map(({ owner }) => owner);
  }

  #inScope(name: string, place: FileScope): Candidate[] {
    const candidates: Candidate[] = [];
    for (const { owner, extension } of this.#catalog.extensionsNamed(name)) {
      if (extension.isPrivate && !`${place.fullName}.`.startsWith(`${owner.fullName}.`)) continue;
      const distance = this.#visibility.sees(place.file, owner) ? this.#distance(owner, place) : -1;
      if (distance >= 0) candidates.push({ owner, extension, distance });
    }
    return candidates;
  }

  /** How many scopes out a class comes into view, or -1 if it never does. */
  #distance(owner: FileScope, place: FileScope): number {
    let distance = 0;
    for (let scope: FileScope | undefined = place; scope; scope = scope.outer, distance += 2) {
      if (scope.type) continue;
      if (scope.fullName === owner.namespace) return distance;
      if (scope.outer && scope.usings.length === 0) continue;
      const { namespaces, statics } = this.#names.usingsOf(scope);
      if (namespaces.has(owner.namespace) || statics.some((type) => type.includes(owner))) return distance + 1;
    }
    return -1;
  }

  /** What an expression starts with. */
  #head(written: string, place: FileScope): Receiver {
    if (written === LAMBDA) return { name: LAMBDA };
    if (written[0] !== USE.value) return this.#typed(written, place);
    const name = written.slice(1);
    if (isBuiltIn(name)) return { name, isStatic: true };
    const own = this.#names.memberAt(name.replace(CALL, ""), place);
    // In `Color Color`, the name may mean the member or the type.
    if (own?.member.flags && own.member.flags & MEMBER.namedAsType) return UNKNOWN;
    if (own) return this.#step(this.#typeAt(own.part, place), name, place, false);
    if (name.endsWith(CALL)) return UNKNOWN;
    // Otherwise it is a type, unless it may be a member that the repo does not show.
    for (let scope: FileScope | undefined = place; scope; scope = scope.outer) {
      if (scope.usings.some(({ isStatic }) => isStatic) || scope.type?.isPartial) return UNKNOWN;
      if (scope.type && this.#names.lineageOf([scope]).foreign.some(isClass)) return UNKNOWN;
    }
    if (this.#visibility.globalUsings(place.file).some(({ isStatic }) => isStatic)) return UNKNOWN;
    return { ...this.#typed(name, place), isStatic: true };
  }

  #expression(written: string, place: FileScope): Receiver {
    const [head = "", ...steps] = written.split(STEP);
    return steps.reduce((typed: Receiver, step) => this.#step(typed, step, place), this.#head(head, place));
  }

  /** The type whose member a bare name is: the one at hand, where that inherits it and so may have overloads. */
  #typeAt(part: FileScope, place: FileScope): Typed {
    const lineage = this.#names.lineageOf([place.type ? place : part]);
    return { name: part.name, lineage: lineage.donors.includes(part) ? lineage : this.#names.lineageOf([part]) };
  }

  /** The type of a member, where all that its name may mean agree on one. */
  #step(typed: Receiver, step: string, place: FileScope, mayBeExtension = true): Typed {
    if (step === `ToString${CALL}` || (typed.name === "string" && STRING_STEPS.test(step))) return { name: "string" };
    if (!typed.lineage) return UNKNOWN;
    const isCall = step.endsWith(CALL);
    const name = isCall ? step.slice(0, -1) : step;
    const members = typed.lineage.donors.flatMap((part) => {
      const member = this.#catalog.membersOf(part).get(name);
      return member ? { part, ...member } : [];
    });
    const extensions = (mayBeExtension && !typed.isStatic ? this.#inScope(name, place) : []).filter(
      ({ owner, extension }) => mayExtend(this.#typed(extension.receiver, owner), typed),
    );
    if (extensions.length > 0) {
      const isFluent =
        members.every(({ flags }) => flags & MEMBER.fluent) && extensions.every(({ extension }) => extension.isFluent);
      return isFluent ? typed : UNKNOWN;
    }
    const [first] = members;
    // Calling a property that holds a delegate gives some other type, as does naming a method without a call.
    if (!first || first.type.endsWith(CALL) !== isCall || members.some(({ type }) => type !== first.type))
      return UNKNOWN;
    return this.#typed(first.type.replace(CALL, ""), first.part);
  }

  #typed(reference: string, place: FileScope): Typed {
    const meaning = reference ? this.#names.meaningOf(reference, place) : undefined;
    if (meaning?.via ? !meaning.type : reference.endsWith("Nullable`1")) return UNKNOWN;
    return { name: lastName(reference), lineage: meaning?.type && this.#names.lineageOf(meaning.type) };
  }

  #members({ lineage }: Typed, name: string): Member[] {
    return lineage?.donors.flatMap((part) => this.#catalog.membersOf(part).get(name) ?? []) ?? [];
  }
}

function takes(extension: Extension, count: number | undefined, hasTypes: boolean): boolean {
  if (count === undefined || !extension.parameters) return true;
  return count >= extension.least && count <= extension.most && (extension.isGeneric === true || !hasTypes);
}

/** Of two that take the same, the nearer hides the other. Type arguments are not known, so generic ones may differ. */
function unhidden(candidates: readonly Candidate[]): Candidate[] {
  const keyOf = ({ receiver, parameters }: Extension) => `${receiver}(${parameters}`;
  const nearest = new Map<string, number>();
  for (const { extension, distance } of candidates) {
    nearest.set(keyOf(extension), Math.min(distance, nearest.get(keyOf(extension)) ?? distance));
  }
  return candidates.filter(
    ({ extension, distance }) =>
      extension.isGeneric || extension.receiver.includes("`") || distance === nearest.get(keyOf(extension)),
  );
}
