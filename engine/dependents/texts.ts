// A change to a template, a schema or a migration. No edge leads from such a file, so its name and its words must.

import { posix } from "node:path";
import type { CodeMap } from "orchestration-kit";
import { isProductText, textKindOf } from "../map/unread.ts";
import { References } from "../references/references.ts";
import { identifiersIn, linesHolding } from "../text/whole-word.ts";
import { hashesOf } from "../words/scan.ts";
import type { Reach } from "./spread.ts";

const INTERFACE =
  /\.(?:proto|graphqls?|gql|prisma|sql|ddl|thrift|avsc|xsd|wsdl)$|(?:^|\/)(?:migrat(?:e|ions?)\/|(?:openapi|swagger|schema|routes)[^/]*$)|\.schema\.json$/i;
const DROPPED_COLUMN = /\b(?:drop|rename)\s+(?:column|table)\s+(?:if\s+exists\s+)?["`]?(\w+)/gi;
/** A name that more files hold says nothing of which one is meant. */
const MAX_NAMERS = 20;

/** Whether a file says what other code may rely on: a schema, a migration or the description of an API. */
export const isInterface = (path: string): boolean => INTERFACE.test(path) && isProductText(path);

/** Scripts and schemas are mapped, but code in other languages knows them only by their names and words. */
export const isKnownByName = (path: string): boolean =>
  /\.(?:proto|sql|sh|bash)$|(?:^|\/)db\/(?:migrate\/.*|schema)\.rb$/.test(path);

/** The mapped files that name such a file, as a component does its template. */
export function stepsByName(map: CodeMap, on: string): Reach[] {
  const name = posix.basename(on);
  const [word] = identifiersIn(name);
  if (!word || textKindOf(on) === "doc") return [];
  const namers = References.of(map)
    .holdersOf(word)
    .filter(({ path }) => path !== on && linesHolding(map.repo.read(path) ?? "", name).length > 0);
  if (namers.length > MAX_NAMERS) return [];
  return namers.map(({ path }) => ({ user: path, on, name, how: "may-use", distance: 1 }));
}

/** The names that a change took out of such a file, or that a migration drops. A plain word may be anyone's. */
export function namesGoneFrom(path: string, before: CodeMap, after: CodeMap): string[] {
  if (!isProductText(path)) return [];
  const textIn = (map: CodeMap) => (map.file(path) ? map.repo.read(path) : map.texts.read([path])[0]?.text) ?? "";
  const old = textIn(before);
  const now = textIn(after);
  const kept = new Set(identifiersIn(now));
  const gone = identifiersIn(old).filter((name) => !kept.has(name) && !/\d{2}/.test(name) && hashesOf(name).length > 1);
  const dropped = [...now.matchAll(DROPPED_COLUMN)].flatMap(([statement, name = ""]) =>
    old.includes(statement) ? [] : name,
  );
  return [...new Set([...dropped, ...gone])];
}
