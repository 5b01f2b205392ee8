const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+| +|./gsu;
/** Real words seldom have these, and a tokenizer breaks whatever it has not seen into scraps. */
const ODD_LETTERS = /[^aeiouy]{3}|[aeiou]{3}|[jqxz]/gi;

/** More than common tokenizers count for the text. None is shipped: each is megabytes, and fits one family of models. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) tokens += costOf(piece, text[index + piece.length] ?? "");
  return tokens;
}

function costOf(piece: string, next: string): number {
  if (piece === " ") return /[A-Za-z]/.test(next) ? 0 : 0.5;
  if (piece[0] === " " || piece === "\n") return 1.25;
  if (/^[\dA-Z]+$/.test(piece)) return Math.ceil(piece.length / 2);
  if (!/^[A-Za-z]/.test(piece)) return Buffer.byteLength(piece);
  // A long word that is not English takes a token for every three letters.
  const byLength = Math.max(1, piece.length / 5) + Math.max(0, piece.length - 8) / 4;
  return byLength + (piece.match(ODD_LETTERS)?.length ?? 0) / 2;
}

/**
 * A few percent more than common tokenizers count for source code, on average. Code has long runs of
 * spaces and of punctuation, which they join, so `estimateTokens` would leave a third of a budget unspent.
 */
export function estimateCodeTokens(text: string): number {
  const pieces = text.match(/[A-Z]?[a-z]{1,9}|[A-Z]{1,4}|\d{1,3}|[!-/:-@[-`{-~]{1,2}|\s{2,}|\n|[^\0-\x7f]/g);
  return Math.ceil((pieces?.length ?? 0) * 0.9);
}
