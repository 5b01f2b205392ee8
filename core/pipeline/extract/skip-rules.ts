// What can be told about a file before any language reads it.

const MAX_MEAN_LINE_LENGTH = 500;
const SAMPLE_LENGTH = 2000;
const COMMENT_START = /^[ \t]*(?:\/\/+|\/?\*+|#+|--|<!--|""")[ \t*!=-]*/;
/** How tools announce themselves. All but the tags start the comment, since prose may mention generated files too. */
const GENERATED =
  /@generated\b|<auto-?generated|^(?:(?:warning|note|do not (?:edit|modify)\b[^.!]*)\W+)?(?:(?:this (?:file|code) |code )(?:is |was |has been )?)?(?:(?:auto-?|automatically )generated\b|generated\b.*\bdo not (?:edit|modify)\b)/i;

/** Why a file is not source that anyone would read, if it is not. */
export function reasonToSkip(text: string, hasLongLines = false): string | undefined {
  if (text.startsWith("version https://git-lfs.github.com/spec/")) return "a Git LFS pointer";
  if (isBinary(text.slice(0, SAMPLE_LENGTH))) return "binary";
  if (hasLongLines) return undefined;
  if (text.length > 10 * MAX_MEAN_LINE_LENGTH && !hasLines(text, text.length / MAX_MEAN_LINE_LENGTH)) {
    return `minified or data: its lines average over ${MAX_MEAN_LINE_LENGTH} characters`;
  }
  return undefined;
}

/** Whether a comment near the top says that a tool wrote the file. */
export function looksGenerated(text: string): boolean {
  const top = text.slice(0, SAMPLE_LENGTH);
  if (!/generated/i.test(top)) return false;
  const comments = top.split("\n", 20).filter((line) => COMMENT_START.test(line));
  return comments.some((line) => GENERATED.test(line.slice(0, 300).replace(COMMENT_START, "")));
}

/** One NUL is not enough to tell, since source may have one in a string literal. */
function isBinary(sample: string): boolean {
  if (!sample.includes("\0")) return false;
  return sample.replace(/[^\p{Cc}]|\s/gu, "").length > sample.length / 50;
}

function hasLines(text: string, wanted: number): boolean {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0 && count < wanted; at = text.indexOf("\n", at + 1)) count++;
  return count >= wanted;
}
