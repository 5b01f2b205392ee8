import { remembered } from "orchestration-kit";

/** Remembers each answer of `compute`. */
export function cached<Key, Value extends object | string | boolean | null>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => remembered(answers, key, () => compute(key));
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  remembered(lists, key, () => []).push(value);
}
