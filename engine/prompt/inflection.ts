// The forms of a lowercase English word. Some that come out are no words, which does no harm.

/** `plan` gives `plans`, `planned` and `planning`. Forms are built up, since stemming would take "planes" for "plan". */
export function inflections(word: string): string[] {
  const stem = word.slice(0, -1);
  if (word.endsWith("e")) return [word, `${word}s`, `${word}d`, `${stem}ing`];
  if (/[^aeiou]y$/.test(word)) return [word, `${stem}ies`, `${stem}ied`, `${word}ing`];
  const plural = /(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`;
  const bases = /[^aeiou][aeiou][bdglmnprt]$/.test(word) ? [word, word + word.slice(-1)] : [word];
  return [word, plural, ...bases.flatMap((base) => [`${base}ed`, `${base}ing`])];
}

/** What a word may be a form of: `parsing` gives `pars` and `parse`. */
export function stemsOf(word: string): string[] {
  if (/ie[sd]$/.test(word)) return [`${word.slice(0, -3)}y`, word.slice(0, -1)];
  if (/(?:ss|x|ch|sh)es$/.test(word)) return [word.slice(0, -2), word.slice(0, -1)];
  if (/[^su]s$/.test(word)) return [word.slice(0, -1)];
  const root = /^(.{3,})(?:ing|ed|ion)$/.exec(word)?.[1];
  if (!root) return [word];
  return [root, `${root}e`, ...(root.at(-1) === root.at(-2) ? [root.slice(0, -1)] : [])];
}

/** What a word may look like in code: `parsing` gives `parse`, `parser` and more. */
export function relatedWords(word: string): string[] {
  if (!/^[a-z]{4,30}$/.test(word)) return [];
  return stemsOf(word).flatMap((stem) => {
    const root = stem.replace(/e$/, "");
    return [...inflections(stem), `${root}er`, `${root}ion`];
  });
}
