const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+| +|./gsu;
/** Real words seldom have these, and a tokenizer breaks whatever it has not seen into scraps. */
const ODD_LETTERS = /[^aeiouy]{3}|[aeiou]{3}|[jqxz]/gi;

/** More than common tokenizers count for the text. None is shipped: each is megabytes, and fits one family of models. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if (piece === " ") tokens += /[A-Za-z]/.test(text[index + 1] ?? "") ? 0 : 0.5;
    else if (piece[0] === " ") tokens += 1;
    else if (/^\d/.test(piece)) tokens += Math.ceil(piece.length / 2);
    else if (/^[A-Z]+$/.test(piece)) tokens += Math.ceil(piece.length / 2);
    else if (/^[A-Za-z]/.test(piece))
      tokens += Math.max(1, piece.length / 5) + (piece.match(ODD_LETTERS)?.length ?? 0) / 2;
    else tokens += Buffer.byteLength(piece);
  }
  return tokens;
}
