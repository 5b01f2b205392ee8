import type { Usage, UsageFile, UsageReader } from "orchestration-kit";
import { either, UNKNOWN } from "orchestration-kit/kits";
import { dialectOf, parseFile, parseVetted } from "../syntax/parse.ts";
import { AUTO_IMPORTS } from "../tools/free-names.ts";
import { readExpression } from "./expressions.ts";
import { LIBRARY } from "./library.ts";
import { Reading } from "./reading.ts";
import { readStatement } from "./statements.ts";

export const reader: UsageReader = { read, library: { path: "library.ts", text: LIBRARY } };

function read({ path, text, symbols, isEmbedded }: UsageFile): Usage {
  const dialect = dialectOf(path);
  const parsed = (isEmbedded ? parseFile : parseVetted)(text, dialect);
  if ("skip" in parsed) throw new Error(parsed.skip);
  const reading = new Reading(parsed.text, { expression: readExpression, statement: readStatement });
  const { top } = reading;
  for (const statement of parsed.program.body)
    readStatement(reading, statement, { scope: top, hoisted: top, self: UNKNOWN });
  const { exports, passesOn, values } = reading;
  return {
    ...reading.finish(symbols),
    // A declaration file exports all that it declares, whether or not it says so.
    exports:
      dialect === "dts"
        ? [
            ...[...top.names.values()].flat().filter(({ name }) => !exports.some((one) => one.name === name)),
            ...exports,
          ]
        : exports,
    passesOn,
    opens: [{ is: "module", specifier: AUTO_IMPORTS }],
    value: values.length > 1 ? either(...values) : values[0],
  };
}
