import { expect, test } from "vitest";
import { clip } from "../../../plugins/sessions/common/text.ts";

// A hook answers in JSON, which would carry half an emoji into the session as an invalid character.
test.each([4, 5])("a text that is cut at %i keeps its characters whole", (length) => {
  expect(clip("😀".repeat(9), length)).toMatch(/^(?:😀)+…$/u);
});
