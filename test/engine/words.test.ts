import fc from "fast-check";
import { expect, test } from "vitest";
import { FLAG_BITS, hashesOf, MAX_BREAKS, nameHash, scanWords } from "../../engine/words/scan.ts";

test.each([
  ["parseHTMLText", "parse html text"],
  ["PARSE_HTML_TEXT", "parse-html.text"],
  ["IUserManager", "user manager"],
  ["listURLs", "list urls"],
  ["toUTF8String", "to utf8 string"],
  ["ΟΔΌΣ", "οδός"],
  ["найтиЗаказ", "НАЙТИ заказ"],
  ["用户登录", "用 户 登 录"],
  ["“done”⚠️now", "done now"],
  ["𠮷野now", "𠮷 野 now"],
  ["x = 42 + 404", "404"],
])("%s has the words of %s", (text, words) => {
  expect(hashesOf(text)).toEqual(hashesOf(words));
  expect(new Set(hashesOf(text)).size).toBe(words.split(/[ .-]/).length);
});

test("a name's hash ignores case and underscores, and is not its word's", () => {
  expect(nameHash("MAX_AGE")).toBe(nameHash("maxAge"));
  expect(nameHash("maxAge")).not.toBe(nameHash("ageMax"));
  expect(hashesOf("cache")).not.toContain(nameHash("cache"));
});

test("encoded data is dropped, and a long sentence without spaces is not", () => {
  expect(hashesOf(`before ${"Qm9keQ/".repeat(200)} after`)).toHaveLength(3);
  expect(hashesOf(`${"用户登录".repeat(50)}\n`)).toHaveLength(200);
});

test("whatever comes before it, a word is on its line and within the room promised", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\n".repeat(14), " ", "Ab".repeat(70)));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = `${pieces.join("")} needle`;
      const room = new Int32Array(text.length);
      const end = scanWords(text, room, 0);
      expect(end).toBeLessThanOrEqual(text.length);
      expect([room[end - 1] >>> FLAG_BITS]).toEqual(hashesOf("needle"));
      const line = room.subarray(0, end).reduce((sum, word) => sum + ((word >> 1) & MAX_BREAKS), 1);
      expect(line).toBe(text.split("\n").length);
    }),
  );
});
