// Whether a changed signature concerns its callers.

const flattened = (text: string): string => text.replace(/<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}/g, "");

const withoutTypes = (signature: string): string =>
  flattened(flattened(signature))
    .replace(/\)\s*(?:->|:).*$/, ")")
    .replace(/:[^,=)]*|\s/g, "");

/** In JavaScript no caller can name a parameter, unless it stands in braces. */
const PARAMETER_NAME = /(?<=[(,]\s*(?:\.{3})?)(?<!\{[^}]*|<[^>]*)[\w$]+(?=\??\s*[:,)=])/g;
const withoutNames = (signature: string): string => signature.replace(PARAMETER_NAME, "_");

/** It is the old one, or has only gained annotations, or optional parameters at its end. */
export function servesCallers(old: string, now: string, plugin: string): boolean {
  if (plugin === "javascript" && withoutNames(old) === withoutNames(now)) return true;
  if (old === now || withoutTypes(now) === old.replace(/\s/g, "")) return true;
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const rest = old.slice(shared);
  if (!rest.startsWith(")") || !now.endsWith(rest)) return false;
  const added = flattened(now.slice(shared, -rest.length)).split(",");
  return added.every((one) => /^\s*(?:$|\.\.\.|\*|\w+\?)|=(?!>)/.test(one));
}
