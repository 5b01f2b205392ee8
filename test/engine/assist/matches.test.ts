// Each signal of a search's hits has a case that it alone decides: `second` wins with it, and not once it is 0.
import { expect, test } from "vitest";
import { matchesAmong } from "../../../engine/assist/matches.ts";
import { readPrompt } from "../../../engine/index.ts";
import { WEIGHTS } from "../../../engine/ranking/signals.ts";
import { mapOf } from "../../plugins/queries/find/shop.ts";

const BRANCHES = ["qq", "zz", "secondzz"];
const fn = (name, ...lines) => `export function ${name}() {\n${lines.join("\n")}\n}\n`;
const one = (...parts) => ({ "aa.ts": parts.join("") });
const two = (a, b) => ({ "aa.ts": a, "bb.ts": b });

/** The files, and the weights that are set aside because they would decide the same way. */
const CASES = {
  evidence: [{ "admin/aa.ts": fn("first", "qq()"), "billing/aa.ts": fn("second", "qq()") }],
  fileHasHit: [
    two(fn("first", "// billing", "// billing"), `${fn("second", "// billing", "// billing")}import "qq";`),
    ["evidence", "fileBranches"],
  ],
  fileHits: [two(fn("first", "qq()"), `${fn("second", "qq()")}import "qq";`)],
  fileBranches: [two(`${fn("first", "qq()")}import "qq";`, `${fn("second", "qq()")}import "zz";`)],
  importers: [two(`${fn("first", "qq()")}import "./bb";`, fn("second", "qq()"))],
  hasHit: [one(fn("first", "// billing", "// billing"), fn("second", "qq()")), ["hits", "branches", "words"]],
  hits: [one(fn("first", "qq()"), fn("second", "qq()", "qq()"))],
  branches: [one(fn("first", "qq()", "qq()"), fn("second", "qq()", "zz()"))],
  declares: [one(fn("first", "qq()"), "export function second(qq) {\n\n}\n")],
  named: [one(fn("firstsecondzz"), fn("secondzz"))],
  writes: [one(fn("first", "use(it.qq)"), fn("second", "it.qq = 1"))],
  words: [one(fn("first", "qq()"), fn("second", "qq() // billing"))],
  name: [one(fn("first", "qq() // billing"), fn("secondBilling", "qq()"))],
  isData: [one("export const first = [\nqq,\n];\n", fn("second", "qq()"))],
};

function hitsIn(files) {
  const hitsOf = (text) =>
    text
      .split("\n")
      .map((line, at) => ({ line: at + 1, branches: BRANCHES.filter((branch) => line.includes(branch)) }))
      .filter(({ branches }) => branches.length > 0);
  return new Map(Object.entries(files).flatMap(([path, text]) => (hitsOf(text).length ? [[path, hitsOf(text)]] : [])));
}

test.each(Object.keys(WEIGHTS.hit))("%s", async (name) => {
  const [files, aside = []] = CASES[name];
  const matches = matchesAmong(await mapOf(files), hitsIn(files), readPrompt("it breaks when somebody opens billing"));
  const scoreOf = (start, without) =>
    Object.entries(matches.find(({ symbol }) => symbol?.name.startsWith(start)).signals)
      .filter(([signal]) => !without.includes(signal))
      .reduce((sum, [signal, value]) => sum + WEIGHTS.hit[signal] * value, 0);
  const lead = (without) => scoreOf("second", without) - scoreOf("first", without);
  expect(lead(aside)).toBeGreaterThan(1e-9);
  expect(lead([...aside, name])).toBeLessThan(1e-9);
});
