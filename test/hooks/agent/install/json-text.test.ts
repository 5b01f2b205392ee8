import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson, removeIn, setIn } from "../../../../hooks/agent/install/json-text.ts";

const read = (text) => readJson(text, "comments and trailing commas");
const commentsIn = (text) => text.match(/\/\/ note.*\S|\/\* note.*?\*\//g) ?? [];

const gap = fc.constantFrom("", " ", "\n", "\r\n\t", " // note, {\n", " /* note, ] */ ", "\n  // note }\n  ");
const member = (name) =>
  fc
    .tuple(gap, fc.constantFrom("1", '"a, // b"', "[]", '{"x":[1]}'), gap)
    .map(([before, value, after]) => `${before}"${name}": ${value}${after}`);
/** An object with these members, and with spaces, comments and a trailing comma wherever they may stand. */
const object = (names) =>
  fc
    .tuple(fc.tuple(...names.map(member)), fc.boolean(), gap)
    .map(([members, hasComma, end]) => `{${members.join(",")}${hasComma && names.length > 0 ? "," : ""}${end}}`);
const anyObject = fc.subarray(["a", "b", "c"]).chain(object);

test("adding a member and removing it again keep every other value and comment", () => {
  fc.assert(
    fc.property(anyObject, (text) => {
      const added = setIn(text, ["hooks", "Stop", 0], { command: "x" });
      expect(read(added)).toEqual({ ...read(text), hooks: { Stop: [{ command: "x" }] } });
      expect(setIn(added, ["hooks", "Stop", 0], { command: "x" })).toBe(added);
      const removed = removeIn(added, ["hooks", "Stop", 0]);
      expect([read(removed), commentsIn(added), commentsIn(removed)]).toEqual([
        read(text),
        commentsIn(text),
        commentsIn(text),
      ]);
    }),
    { numRuns: 1000 },
  );
});

test("removing any member keeps the others, and the comments beside it", () => {
  fc.assert(
    fc.property(object(["a", "b", "c"]), fc.constantFrom("a", "b", "c"), (text, name) => {
      const removed = removeIn(text, [name]);
      expect([read(removed), commentsIn(removed)]).toEqual([{ ...read(text), [name]: undefined }, commentsIn(text)]);
    }),
    { numRuns: 1000 },
  );
});

test("a new member takes the file's layout, and leaves a comment on its line", () => {
  expect(setIn('{\r\n\t"a": 1 // why\r\n}', ["b", "c"], 2)).toBe(
    '{\r\n\t"a": 1, // why\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}',
  );
});

test("of two members with one name, the one that the client reads is edited", () => {
  expect(JSON.parse(setIn('{"a":{},"a":{"b":1}}', ["a", "c"], 2))).toEqual({ a: { b: 1, c: 2 } });
});
