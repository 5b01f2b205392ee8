// What of a string in the source may be shown in a map, which users commit and publish.

const MAX_ROUTE = 200;
const NAMED_AS_SECRET = /(?:token|secret|key|password|hash)$/i;
/** `users`, `v1.2` or `:id`. */
const PATH_WORD = /^:?[\p{L}_.*-]{0,30}[\d.]{0,4}$/u;

/** A route without its query string. A whole address is no route, and may hold a password. */
export function routeText(text: string): string | undefined {
  if (text.length > MAX_ROUTE || /:\/\/|^\/\/|:[^/]*@|\s/.test(text)) return undefined;
  return text.replace(/\?[\w.-]+=.*/, "");
}

/** Whether a constant that is joined into a route is a part of its path, and not a token as in `"/bot" + TOKEN`. */
export function isRouteConstant(name: string, value: string): boolean {
  if (value.startsWith("/")) return true;
  return !NAMED_AS_SECRET.test(name) && (value.includes("/") || PATH_WORD.test(value));
}

/** `orders`, `user.created` or `window:resize`. */
export const isPlainName = (text: string): boolean => /^[\p{L}_][\p{L}\d_.:-]{0,59}$/u.test(text);
