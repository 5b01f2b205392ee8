// Agents grep the maps, and grep returns single lines: each must name its file, stand alone, and stay short.

const MAX_LINE = 500;
/** Left for the text however long the prefix is. */
const MIN_ROOM = 40;
const NEEDS_QUOTES = /[\s,"'\p{Cc}]/u;
const UNESCAPED_BREAKS = /[\u007f-\u009f\u2028\u2029]/g;

/** A path or a name as one word: a JSON string if it holds a space, a comma, a quote or a control character. */
export function quoted(text: string): string {
  if (text && !NEEDS_QUOTES.test(text)) return text;
  return JSON.stringify(text).replace(
    UNESCAPED_BREAKS,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** `prefix text`, continued on further lines with the same prefix and an ellipsis. Ends in a newline. */
export function wrapText(prefix: string, text: string): string {
  const room = Math.max(MAX_LINE - prefix.length - 3, MIN_ROOM);
  let lines = "";
  let start = 0;
  while (text.length - start > room) {
    const end = start + breakIn(text.slice(start, start + room));
    lines += `${prefix} ${start > 0 ? "… " : ""}${text.slice(start, end).trimEnd()}\n`;
    start = end;
  }
  return `${lines}${prefix} ${start > 0 ? "… " : ""}${text.slice(start)}\n`;
}

/** After a list item where possible, else after a word, and never inside a character. */
function breakIn(text: string): number {
  const afterItem = Math.max(text.lastIndexOf(", "), text.lastIndexOf("; ")) + 2;
  if (afterItem > text.length / 2) return afterItem;
  const afterWord = text.lastIndexOf(" ") + 1;
  if (afterWord > text.length / 2) return afterWord;
  return /[\ud800-\udbff]$/.test(text) ? text.length - 1 : text.length;
}

/** `prefix a, b, c`, on as many lines as it takes, with no item split. Empty for no items. */
export function wrapList(prefix: string, items: readonly string[]): string {
  if (items.length === 0) return "";
  const whole = `${prefix} ${items.join(", ")}`;
  if (whole.length <= MAX_LINE) return `${whole}\n`;
  const rows: string[] = [];
  for (const item of items) {
    const row = rows.at(-1);
    if (row === undefined || prefix.length + row.length + item.length + 6 > MAX_LINE) rows.push(item);
    else rows[rows.length - 1] = `${row}, ${item}`;
  }
  return rows.map((row) => wrapText(prefix, row)).join("");
}

/** Cuts a text that must stay on one line. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** The lines under the stamp. They are comments, so that `grep -v '^<!--'` leaves the data. */
export function header(...lines: string[]): string {
  return [...lines, "Generated. Refresh with `orch generate`."].map((line) => `<!-- ${line} -->\n`).join("");
}
