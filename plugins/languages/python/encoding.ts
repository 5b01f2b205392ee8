/** On line 1, or on line 2 after a blank line or a comment. */
const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([\w.-]+)/;
const SAMPLE_BYTES = 512;

/** Python's names for encodings, where `TextDecoder` has another. */
const LABELS: [python: RegExp, label: string][] = [
  [/^(?:utf-?8|u8$|(?:us-)?ascii$)/, "utf-8"],
  [/^(?:iso-)?latin-?9$/, "iso-8859-15"],
  [/^(?:iso-)?latin(?:-?(\d))?(?:-.*)?$/, "latin$1"],
  [/^(?:iso-?)?8859-?(\d+).*/, "iso-8859-$1"],
  [/^(?:cp932|ms932|s-?jis|shift-?jis).*/, "shift_jis"],
  [/^(?:euc-?jp|ujis).*/, "euc-jp"],
  [/^(?:cp949|uhc|euc-?kr).*/, "euc-kr"],
  [/^(?:cp936|euc-?cn).*/, "gbk"],
  [/^(?:cp950|big5).*/, "big5"],
  [/^iso-?2022-?jp.*/, "iso-2022-jp"],
  [/^cp874$/, "windows-874"],
  [/^mac-?roman$/, "macintosh"],
  [/^mac-?cyrillic$/, "x-mac-cyrillic"],
];

/** What a coding line declares, as a `TextDecoder` label. */
export function declaredEncoding(bytes: Uint8Array): string | undefined {
  const top = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, SAMPLE_BYTES)).toString("latin1");
  const name = top.includes("coding") && CODING_LINE.exec(top)?.[1]?.toLowerCase().replaceAll("_", "-");
  if (!name) return undefined;
  const [pattern, label] = LABELS.find(([python]) => python.test(name)) ?? [];
  if (!pattern || !label) return name;
  return label.includes("$") ? name.replace(pattern, label).replace(/^latin$/, "latin1") : label;
}
