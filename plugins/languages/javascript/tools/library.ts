// The standard functions with which configs make aliases out of a list or an object.
import { UNREAD_KEY, type Value } from "./values.ts";

/** What `Object.name(value)` gives. */
export function objectFunction(name: string, value: Value): Value {
  if (name === "fromEntries" && Array.isArray(value)) {
    return new Map(
      value.map((entry): [string, Value] => {
        const [key, target] = Array.isArray(entry) ? entry : [];
        return [typeof key === "string" ? key : UNREAD_KEY, target];
      }),
    );
  }
  if (!(value instanceof Map) || value.has(UNREAD_KEY)) return undefined;
  return name === "entries" ? [...value] : name === "keys" ? [...value.keys()] : undefined;
}

/** What `receiver.name(…values)` gives, for a list or a string. */
export function method(receiver: Value, name: string, values: Value[]): Value {
  const [first, second] = values;
  if (typeof receiver === "string") {
    if (name === "toLowerCase") return receiver.toLowerCase();
    const isPlain = name === "replace" && typeof first === "string" && typeof second === "string";
    return isPlain ? receiver.replace(first, () => second) : undefined;
  }
  if (!Array.isArray(receiver)) return undefined;
  if (name === "concat") return receiver.concat(...values);
  // Conditions are not worked out, so every item stays.
  if (name === "filter") return receiver;
  if (typeof first !== "function") return undefined;
  if (name === "map") return receiver.map((item) => first(item));
  if (name === "flatMap") return receiver.flatMap((item) => first(item));
  return name === "reduce" ? receiver.reduce<Value>((sum, item) => first(sum, item), second) : undefined;
}
