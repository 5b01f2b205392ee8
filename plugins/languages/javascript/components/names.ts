import { posix } from "node:path";

export const pascalCase = (text: string): string =>
  text.replace(/(?:[^\p{L}\d]+|^)([\p{L}\d]?)/gu, (_, first) => first.toUpperCase());

export const camelCase = (text: string): string => text.replace(/-(\w)/g, (_, first) => first.toUpperCase());

/** `cart-row.vue` is `CartRow`, and so is `cart-row/index.vue`. */
export function componentName(path: string): string {
  const stem = posix.parse(path).name.replace(/\.(?:client|server|global)$/, "");
  return pascalCase(stem === "index" ? posix.basename(posix.dirname(path)) : stem) || "Index";
}

export const kebabCase = (text: string): string => text.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
