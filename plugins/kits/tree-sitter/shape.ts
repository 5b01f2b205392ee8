// Checks the tables that `treeSitter` is given, so that a slip is reported once, and by its key.

import * as v from "valibot";
import { checkShape } from "../../../core/validate.ts";
import type { UsageTable } from "./rules.ts";

const selector = v.string('Expected a selector, such as "arguments/*"');
const optionalSelector = v.optional(selector);
const flag = v.optional(v.boolean());
const strings = v.array(v.string());
const method = v.optional(v.function());

const rule = <Fields extends v.ObjectEntries>(is: string[], fields: Fields) =>
  v.strictObject({ is: v.picklist(is), ...fields });

const RULE = v.variant("is", [
  rule(["name"], { isType: flag }),
  rule(["member"], { of: selector, name: selector, isType: flag, isPath: flag, isField: flag }),
  rule(["call"], { of: selector, name: optionalSelector, arguments: selector }),
  rule(["same"], { as: selector }),
  rule(["generic"], { of: selector, arguments: selector, wrappers: v.optional(strings) }),
  rule(["library"], { name: v.string(), argument: selector }),
  rule(["item"], { of: selector }),
  rule(["self", "super", "scope", "skip"], {}),
  rule(["assignment"], { to: selector }),
  rule(["variable"], { name: selector, type: optionalSelector, value: optionalSelector, isLoop: flag, isScoped: flag }),
  rule(["function"], {
    name: optionalSelector,
    parameters: selector,
    returns: optionalSelector,
    receiver: optionalSelector,
  }),
  rule(["type"], { name: optionalSelector, bases: v.optional(v.array(selector)), partOf: optionalSelector }),
  rule(["type parameter"], { name: selector, bounds: selector }),
]);

const USAGE = v.strictObject({
  rules: v.record(
    v.string(),
    v.lazy((given) => (typeof given === "function" ? v.function() : RULE)),
  ),
  binds: v.optional(strings),
  impliesSelf: flag,
  overloads: v.optional(v.object({ variadic: strings })),
  selfType: v.optional(v.string()),
  hasParts: flag,
  hasFieldsApart: flag,
  library: v.optional(v.object({ path: v.string(), text: v.string() })),
  partOfPattern: method,
  finish: method,
} satisfies Record<keyof UsageTable, unknown>);

const OPTIONS = v.strictObject({
  grammar: v.union([v.string(), v.instance(URL)]),
  query: v.string(),
  symbol: method,
  import: method,
  parent: method,
  prepare: method,
  usage: v.optional(USAGE),
  data: method,
  add: method,
});

export const checkOptions = (options: unknown): void => checkShape(OPTIONS, options, "treeSitter");
