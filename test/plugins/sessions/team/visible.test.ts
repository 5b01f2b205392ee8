import { expect, test } from "vitest";
import { visibleText } from "../../../../plugins/sessions/team/github/visible.ts";

test.each([
  "\\`<!-- HIDDEN -->\\`",
  "[//]: # (HIDDEN)",
  '> [note]: <>\n> "HIDDEN `a`\n> HIDDEN"',
  "[HIDDEN]: https://example.com",
  "[a]\n\n[a]: https://example.com 'HIDDEN'",
  "`a\nb` <!-- HIDDEN --> `c`",
  "``a` b`` <!-- HIDDEN --> `c`",
  "<div>\n`<!-- HIDDEN -->`\n</div>",
  "<!-- a --> `<!-- HIDDEN -->`",
  "```a`b\n<!-- HIDDEN -->\n```",
  "~~~\n```\n~~~\n<!-- HIDDEN -->\n```",
  "```js HIDDEN\na\n```",
  "<?HIDDEN ?>",
  "<!-- HIDDEN",
])("what GitHub's page hides is left out: %j", (text) => {
  expect(visibleText(`Shown.\n\n${text}`)).toMatch(/^Shown\.(?!.*HIDDEN)/s);
});

test("code and the addresses of links are kept", () => {
  const text = "Use `<!-- a -->`, as [b] says:\n```html\n<!-- c -->\n[d]: e\n```\n\n[b]: https://example.com";
  expect(visibleText(`<!-- Describe the bug -->\r\n${text}`)).toBe(text);
});
