// Markdown without what GitHub's page hides, which whoever approved of the text has not seen.

const COMMENT = /<!--[\s\S]*?(?:-->|(?![\s\S]))|<\?[\s\S]*?\?>|<![A-Za-z[][^>]*>/.source;
/** A link's definition, which is the usual way to write a comment in markdown: `[//]: # (text)`. */
const DEFINITION =
  /^[ \t>*+\d.)-]*\[(?<label>(?:\\.|[^\]\\]){1,999})\]:[\s>]*(?<target><[^>\n]*>|\S+)(?:\s[\s>]*(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\((?:\\.|[^)\\])*\)))?[ \t]*$/
    .source;
const FENCED =
  /^(?<fence>(?<mark>[`~])\k<mark>{2,})(?<language>[\w+#-]{0,20})[^`\n]*(?<code>\n(?:.*\n)*? {0,3}\k<fence>\k<mark>*[ \t]*$)/
    .source;
const SPAN = /(?<ticks>`+)(?!`)[^\n|]*?[^`\n|]\k<ticks>(?!`)/.source;
/** After any of these, only a full parser could tell what GitHub takes for code. */
const DOUBT = /`|~~~|<[A-Za-z/!?]|\]\([^)]*`/.source;

const HIDDEN = new RegExp(`${DEFINITION}|${COMMENT}`, "gm");
const PIECE = new RegExp(
  `${DEFINITION}|(?<comment>${COMMENT})|${FENCED}|\\\\[\\\\\`]|${SPAN}|(?<doubt>${DOUBT})`,
  "gm",
);

/** Code is kept as it is, up to the first place where it is unsure what is code. From there on, nothing counts as code. */
export function visibleText(given: string | null): string {
  const text = (given ?? "").replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(/[\u{E0000}-\u{E007F}]/gu, "");
  let visible = "";
  let done = 0;
  for (const { 0: piece, index, groups = {} } of text.matchAll(PIECE)) {
    const { comment, doubt, label, fence, language, code } = groups;
    const end = index + piece.length;
    const isOnOwnLines = (text[index - 1] ?? "\n") === "\n" && (text[end] ?? "\n") === "\n";
    if (doubt || (comment && !isOnOwnLines) || (label && /`|~~~/.test(piece))) break;
    visible += text.slice(done, index);
    if (fence) visible += `${fence}${language}${code}`;
    else if (label) visible += usedLink(text, groups);
    else if (!comment) visible += piece;
    done = end;
  }
  return (visible + text.slice(done).replace(HIDDEN, (...found) => usedLink(text, found.at(-1)))).trim();
}

/** A definition shows only as the address of a link that uses it. */
function usedLink(text: string, { label, target = "" }: Record<string, string | undefined>): string {
  const isUsed = label && text.split(`[${label}]`).some((after, at) => at > 0 && !after.startsWith(":"));
  return isUsed && /^https?:\/\//.test(target) ? `[${label}]: ${target}` : "";
}
