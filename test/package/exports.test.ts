// The public API is a promise, so a name comes or goes only on purpose.
import fs from "node:fs";
import * as core from "orchestration-kit";
import * as kits from "orchestration-kit/kits";
import { expect, test } from "vitest";

const KITS = `HTTP_METHODS LineWriter NOTHING NameScope References RouteTable UNKNOWN UNKNOWN_PREFIX UNREAD
UsageBuilder blankOut bytesOfNumbers chainInCycle clipType clipped count dottedName either entryPoints
firstOf header isCallable isClass isPlainName isRouteConstant isTitleCase joinLists joinRoutes joinWords
keepLines keptLines keptNumbers keyName libraryType lineFinder lineRange linkByName loadGrammar lookUpTarget
matchAt memberOf mentionsIn nameFacts nearestPath nesting offsetAfter offsetsOf pathFinder pathOf presetsFor printAnnotation
printCallSignature printDecorators printHeritage printNode printParameter printValueType qualifiedName
quoted resultOf routeSymbol routeText sectionText spliced stringValue syntaxProblems toSections
tokenizer treeSitter tupleOf walkTree wholeName withoutCasts wrapList wrapText`.split(/\s+/);

const page = (name) => fs.readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");
const undocumented = (module, text) => Object.keys(module).filter((name) => !new RegExp(`\`${name}\\b`).test(text));

test("the kits export exactly these names", () => {
  expect(Object.keys(kits).sort()).toEqual(KITS);
});

test("each export is in the docs", () => {
  expect(undocumented(kits, page("kits"))).toEqual([]);
  expect(undocumented(core, page("kits") + page("plugin-api"))).toEqual([]);
});
