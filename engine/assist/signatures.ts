// Whether a changed signature concerns its callers.

const flattened = (text: string): string => text.replace(/<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}/g, "");

const withoutTypes = (signature: string): string =>
  flattened(flattened(signature))
    .replace(/\)\s*(?:->|:).*$/, ")")
    .replace(/:[^,=)]*|\s/g, "");

/** In JavaScript no caller can name a parameter. */
const withoutNames = (signature: string): string =>
  signature.replace(/(?<=[(,]\s*(?:\.{3})?)[\w$]+(?=\??\s*[:,)=])/g, "_");

/** It is the old one, or has only gained annotations, or optional parameters at its end. */
export function servesCallers(old: string, now: string, plugin: string): boolean {
  if (plugin === "javascript" && !/[{<]/.test(old) && withoutNames(old) === withoutNames(now)) return true;
  if (old === now || withoutTypes(now) === old.replace(/\s/g, "")) return true;
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const rest = old.slice(shared);
  if (!rest.startsWith(")") || !now.endsWith(rest)) return false;
  const added = flattened(now.slice(shared, -rest.length)).split(",");
  return added.every((one) => /^\s*(?:$|\.\.\.|\*|\w+\?)|=(?!>)/.test(one));
}
