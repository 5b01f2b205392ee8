// Whether a value may be of some type, where nothing is known of the types outside the repo but their names.
import { LAMBDA } from "../facts.ts";
import type { Lineage } from "./names.ts";

/** Nothing is known of one whose `name` is empty. One that the repo declares has a `lineage`. */
export interface Typed {
  name: string;
  lineage?: Lineage | undefined;
}

const KEYWORDS = new Map(
  `Boolean:bool Byte:byte Char:char Decimal:decimal Double:double Single:float Int32:int Int64:long SByte:sbyte
   Int16:short String:string UInt32:uint UInt64:ulong UInt16:ushort Object:object`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const BUILT_IN = new Set(KEYWORDS.values());
const SEALED = new Set([..."[] Guid DateTime DateTimeOffset TimeSpan StringBuilder".split(" "), ...BUILT_IN]);
SEALED.delete("object");
/** What a sealed type can be taken as. */
const ABOVE_SEALED = /^(?:I[A-Z]|(?:ReadOnly)?Span`|ValueType$|Array$)/;
const DELEGATE = /^(?:(?:Func|Action|Predicate|Expression)`|Action$)/;

export function lastName(reference: string): string {
  const name = reference.slice(reference.lastIndexOf(".") + 1);
  return KEYWORDS.get(name) ?? name;
}

export const isBuiltIn = (name: string): boolean => BUILT_IN.has(name);

/** By the convention that an interface's name starts with `I`. */
export const isClass = (reference: string): boolean => !/^I[A-Z]/.test(lastName(reference));

/** Whether a receiver may be of the type that an extension is for. */
export function mayExtend(target: Typed, receiver: Typed): boolean {
  if (!target.name || !receiver.name || target.name === "object") return true;
  const [declared] = target.lineage?.parts ?? [];
  const { lineage } = receiver;
  // A type in such a namespace may stand in for the real one, from which types outside the repo do derive.
  if (declared && !/^(?:System|Microsoft)\b/.test(declared.namespace)) {
    return lineage?.parts.some(({ fullName }) => fullName === declared.fullName) === true;
  }
  if (target.name === receiver.name) return true;
  if (SEALED.has(target.name) || receiver.name === "object") return false;
  if (!lineage || declared) return !SEALED.has(receiver.name) || ABOVE_SEALED.test(target.name);
  // A partial type may get a base from generated code.
  if (lineage.parts.some(({ type }) => type?.isPartial)) return true;
  return lineage.foreign.length > 0 || !/^(?:class|interface)$/.test(lineage.parts[0]?.type?.kind ?? "");
}

/** Whether an argument may be passed for a parameter, which is named as in `Extension.first`. */
export function mayPass(parameter: string, argument: Typed): boolean {
  const wanted = lastName(parameter);
  if (argument.name === LAMBDA) return parameter !== "*" && !SEALED.has(wanted);
  const parts = argument.lineage?.parts;
  if (parts?.some(({ name }) => name === wanted)) return true;
  const isPlain =
    parts?.every(({ type }) => !type?.converts && type?.kind !== "delegate") &&
    !argument.lineage?.foreign.some(isClass);
  if (DELEGATE.test(wanted)) return !isPlain && !SEALED.has(argument.name);
  if (wanted === "string") return !isPlain && (argument.name === wanted || !SEALED.has(argument.name));
  return !SEALED.has(wanted) || (!isPlain && argument.name !== "string");
}
