// What of a string in the source may be shown in a map, which users commit and publish.

const MAX_ROUTE = 200;

/** A route without its query string. A whole address is no route, and may hold a password. */
export function routeText(text: string): string | undefined {
  if (text.length > MAX_ROUTE || /:\/\/|^\/\/|:[^/]*@|\s/.test(text)) return undefined;
  return text.replace(/\?[\w.-]+=.*/, "");
}

/** `orders`, `user.created` or `window:resize`. */
export const isPlainName = (text: string): boolean => /^[\p{L}_][\p{L}\d_.:-]{0,59}$/u.test(text);
