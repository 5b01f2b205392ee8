import { execFileSync } from "node:child_process";
import { decodeText, printable, shellQuote } from "orchestration-kit";
import { expect, test } from "vitest";

test("a shell reads each quoted text back as one word", () => {
  const texts = ["src/a-b.ts", "", "two words", "it's", "$(exit 1) `x` * ~ #", "line\nbreak", "a=b"];
  const command = `printf '%s\\0' ${texts.map((text) => shellQuote(text)).join(" ")}`;
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(texts);
});

test("a plain word is quoted only on request", () => {
  expect(shellQuote("src/a.ts")).toBe("src/a.ts");
  expect(shellQuote("src/a.ts", { always: true })).toBe("'src/a.ts'");
});

test("printable text keeps its lines and tabs, and loses what would drive a terminal", () => {
  expect(printable("a\r\n\tb\x1b[2J\rc")).toBe("a\n\tb\uFFFD[2J\uFFFDc");
});

test("decoded text has one kind of line end, and UTF-16 is refused even without its mark", () => {
  expect(decodeText(Buffer.from("\uFEFF# é\r\nb\rc\0"), "plan.md")).toBe("# é\nb\nc\0");
  expect(() => decodeText(Buffer.from("# a", "utf16le"), "plan.md")).toThrow("plan.md is not UTF-8");
});
