// The little that search knows of English. Words of other languages match as they are written.

/** Function words, and words that any request for a change may hold. */
export const FILLER: ReadonlySet<string> = new Set(
  `a about add added also am an and any are as at be been bug but by can chore could declared defined did do does doesn
  don dont feat fix fixed fixes for from had has have he how i if in into is isn it its just let like me my no not of on
  only or our please refactor should so some than thanks that the their them then there these they this those to us use
  want was we were what when where which who why will with would you your`.split(/\s+/),
);

/** Words that tell the story of a fault. They are rare in code, so a comment that has one would rank high for it. */
export const NARRATIVE: ReadonlySet<string> = new Set(
  `ago although another anymore decide decided decides few gets getting got happen happened happening happens keeps
  little really seem seemed seems several somehow sometimes suddenly though told very wrong`.split(/\s+/),
);

/** Words that steer a session. Many repos also have a function of that name. */
const STEERING: ReadonlySet<string> = new Set(
  `abort again ahead apply cancel clear commit continue done exit go help merge more next ok proceed project push quit
  repo resume retry revert run skip start status stop test tests try undo wait yes`.split(/\s+/),
);

/** True of `next` and of `commit and push`. */
export const onlySteers = (text: string): boolean =>
  text
    .toLowerCase()
    .split(/[\s,?!]+|\.$/)
    .every((word) => word === "" || FILLER.has(word) || STEERING.has(word));

const TEST_REQUEST =
  /^(?:(?:please|can you|could you) )*(?:write|add|create) (?:\w+ ){0,3}?(?:tests?|specs?) (?:for|of) (?=\S)/i;

/** Whoever is to write tests for something needs that thing, and not the tests of other things. */
export const withoutTestRequest = (text: string): string => text.replace(TEST_REQUEST, "");

/** What a lowercase word may look like elsewhere: `parsing` gives `parse`, `parser` and more. Non-words do no harm. */
export function otherForms(word: string): string[] {
  if (!/^[a-z]{4,30}$/.test(word)) return [];
  return stemsOf(word).flatMap((stem) => {
    const root = stem.replace(/e$/, "");
    const plural = /(?:s|x|ch|sh)$/.test(stem) ? `${stem}es` : `${stem.replace(/(?<![aeou])y$/, "ie")}s`;
    return [stem, plural, `${root}ed`, `${root}ing`, `${root}er`, `${root}ion`];
  });
}

function stemsOf(word: string): string[] {
  if (/ie[sd]$/.test(word)) return [`${word.slice(0, -3)}y`, word.slice(0, -1)];
  if (/(?:ss|x|ch|sh)es$/.test(word)) return [word.slice(0, -2), word.slice(0, -1)];
  if (/[^su]s$/.test(word)) return [word.slice(0, -1)];
  const root = /^(.{3,})(?:ing|ed|ion)$/.exec(word)?.[1];
  if (!root) return [word];
  return [root, `${root}e`, ...(root.at(-1) === root.at(-2) ? [root.slice(0, -1)] : [])];
}
