import { expect, test } from "vitest";
import { decode } from "../../core/pipeline/snapshot/decode.ts";
import { repoWith } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";

const utf16be = (text) => Buffer.from(text, "utf16le").swap16();
const FORMS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a BOM": (text) => `\uFEFF${text}`,
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text) => utf16be(`\uFEFF${text}`),
  "UTF-16 with no mark": (text) => Buffer.from(text, "utf16le"),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};

test.each(Object.entries(FORMS))("text saved with %s decodes like clean text", (_, save) => {
  expect(decode(Buffer.from(save("def café():\n  pass\n")))).toBe("def café():\n  pass\n");
});

test("Windows-1252 keeps the signs that Latin-1 lacks, whether it is declared or not", () => {
  const bytes = Buffer.from("\x93Ma\xdf\x93 \x96 5 \x80", "latin1");
  expect(decode(bytes)).toBe("“Maß“ – 5 €");
  expect(decode(bytes, () => "cp1252")).toBe("“Maß“ – 5 €");
});

test("every language maps such files like clean ones", () => {
  const clean = repoWith(SAMPLE).json("orch export").files;
  for (const save of [FORMS.CRLF, FORMS["UTF-16BE"]]) {
    const files = Object.fromEntries(Object.entries(SAMPLE).map(([path, text]) => [path, save(text)]));
    expect(repoWith(files).json("orch export").files).toEqual(clean);
  }
});

test("a checkout with autocrlf is not counted as uncommitted", () => {
  const repo = repoWith(SAMPLE);
  repo.sh("git config core.autocrlf true && rm -r ui && git checkout -q . && orch generate");
  expect(repo.read("ui/prices.ts")).toContain("\r\n");
  expect(repo.map()).toMatch(/^<!-- git-sha: \w+ -->[\s\S]*^total /m);
});

test("one stray byte costs a UTF-8 file only that character", () => {
  const bytes = Buffer.concat([Buffer.from("# caf\xe9\n", "latin1"), Buffer.from('def größe():\n    return "€"\n')]);
  expect(repoWith({ "a.py": bytes }).sh("orch context größe")).toContain('3     return "€"');
});
