// Which extension members `receiver.Name(…)` may mean. One in scope is ruled out only by what is certain.
import { type Extension, shapeOf, USE } from "../facts.ts";
import type { Catalog, Place } from "./catalog.ts";
import type { Lineage, Names } from "./names.ts";
import type { Type, Visibility } from "./visibility.ts";

/** Nothing is known of a receiver whose `name` is empty. */
interface Receiver {
  name: string;
  type?: Type | undefined;
  /** It is a type's name rather than a value. */
  isStatic?: boolean;
}

const KEYWORDS = new Map(
  `bool:Boolean byte:Byte char:Char decimal:Decimal double:Double float:Single int:Int32 long:Int64 sbyte:SByte
   short:Int16 string:String uint:UInt32 ulong:UInt64 ushort:UInt16 object:Object`
    .split(/\s+/)
    .map((pair) => pair.split(":").reverse() as [string, string]),
);
/** Types from which nothing derives. */
const SEALED = new Set([...KEYWORDS.values(), "[]"].filter((name) => name !== "object"));

function lastName(reference: string): string {
  const name = reference.slice(reference.lastIndexOf(".") + 1);
  return KEYWORDS.get(name) ?? name;
}

const looksLikeInterface = (reference: string) => /^I[A-Z]/.test(lastName(reference));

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
  ownersOf(name: string, call: string, receiverName: string, place: Place): Place[] {
    const count = call ? Number.parseInt(call, 10) : undefined;
    const inScope = this.#catalog
      .extensionsNamed(name)
      .filter(
        ({ owner, extension }) =>
          takes(extension, count, call.endsWith("<")) && this.#visibility.sees(place.file, owner),
      )
      .map(({ owner, extension }) => ({ owner, extension, distance: this.#distance(owner, place) }))
      .filter(({ distance }) => distance >= 0);
    if (inScope.length === 0) return [];

    const receiver = this.#receiver(receiverName, place);
    const lineage = receiver.type && this.#names.lineageOf(receiver.type);
    const members = lineage?.parts.flatMap((part) => this.#catalog.membersOf(part).get(name) ?? []) ?? [];
    const fitting = inScope.filter(({ owner, extension }) => {
      const { parameters, isGeneric, isStatic = false } = extension;
      if (receiver.isStatic ? !isStatic : isStatic && receiver.name) return false;
      const target = this.#typed(extension.receiver, owner);
      if (count === undefined) {
        // Without a call, a method is far more often some type's property of the same name.
        const isSure =
          receiver.name !== "" && (receiver.type ? !lineage?.foreign.some(isClass) : target.name === receiver.name);
        const shape = parameters && shapeOf(parameters);
        const isHidden = members.some(({ shapes }) => !shape || shapes.length === 0 || shapes.includes(shape));
        if (isHidden || (parameters && !isSure)) return false;
      } else {
        const shape = shapeOf(parameters?.slice(0, count) ?? [], isGeneric && call.endsWith("<"));
        if (members.some(({ shapes }) => shapes.includes(shape))) return false;
      }
      return accepts(target, receiver, lineage);
    });
    // Of two that take the same, the nearer hides the other. Type arguments are not known, so generic ones may differ.
    const nearest = new Map<string, number>();
    for (const { extension, distance } of fitting) {
      nearest.set(keyOf(extension), Math.min(distance, nearest.get(keyOf(extension)) ?? distance));
    }
    return fitting
      .filter(
        ({ extension, distance }) =>
          extension.isGeneric || extension.receiver.includes("`") || distance === nearest.get(keyOf(extension)),
      )
      .map(({ owner }) => owner);
  }

  /** How many scopes out a class comes into view, or -1 if it never does. */
  #distance(owner: Place, place: Place): number {
    let distance = 0;
    for (let scope: Place | undefined = place; scope; scope = scope.outer, distance += 2) {
      if (scope.type) continue;
      if (scope.fullName === owner.namespace) return distance;
      const { namespaces, statics } = this.#names.usingsOf(scope);
      if (namespaces.has(owner.namespace) || statics.some((type) => type.includes(owner))) return distance + 1;
    }
    return -1;
  }

  #receiver(written: string, place: Place): Receiver {
    if (written[0] !== USE.value) return this.#typed(written, place);
    const name = written.slice(1);
    if (SEALED.has(name) || name === "object") return { name, isStatic: true };
    if (this.#names.memberAt(name, place)) return { name: "" };
    // Otherwise it is a type, unless it may be a member that the repo does not show.
    for (let scope: Place | undefined = place; scope; scope = scope.outer) {
      if (scope.usings.some(({ isStatic }) => isStatic) || scope.type?.isPartial) return { name: "" };
      if (scope.type && this.#names.lineageOf([scope]).foreign.some(isClass)) return { name: "" };
    }
    if (this.#visibility.globalUsings(place.file).some(({ isStatic }) => isStatic)) return { name: "" };
    return { ...this.#typed(name, place), isStatic: true };
  }

  #typed(reference: string, place: Place): Receiver {
    const meaning = reference ? this.#names.meaningOf(reference, place) : undefined;
    return { name: meaning?.via && !meaning.type ? "" : lastName(reference), type: meaning?.type };
  }
}

const isClass = (reference: string) => !looksLikeInterface(reference);
const keyOf = ({ receiver, parameters }: Extension) => `${receiver}(${parameters}`;

function takes(
  { parameters, least, most, isGeneric }: Extension,
  count: number | undefined,
  hasTypes: boolean,
): boolean {
  if (count === undefined || !parameters) return true;
  return count >= least && count <= most && (isGeneric === true || !hasTypes);
}

/** Whether a receiver may be of the type that an extension is for. */
function accepts(target: Receiver, receiver: Receiver, lineage: Lineage | undefined): boolean {
  if (!target.name || !receiver.name || target.name === "object") return true;
  // A type in `System` is a stand-in for the real one, from which others do derive.
  if (target.type && !/^(?:System|Microsoft)\b/.test(target.type[0]?.namespace ?? "")) {
    return lineage?.parts.some(({ fullName }) => target.type?.some((part) => part.fullName === fullName)) === true;
  }
  if (target.name === receiver.name) return true;
  if (SEALED.has(target.name) || receiver.name === "object") return false;
  if (lineage && !target.type)
    return lineage.foreign.length > 0 || !/^(?:class|interface)$/.test(lineage.parts[0]?.type?.kind ?? "");
  return !SEALED.has(receiver.name) || /^(?:I[A-Z]|(?:ReadOnly)?Span`|ValueType$|Array$)/.test(target.name);
}
