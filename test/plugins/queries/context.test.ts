import { estimateCodeTokens } from "orchestration-kit/kits";
import { expect, test } from "vitest";
import { projectOf } from "../../support/query.ts";

const steps = Array.from({ length: 900 }, (_, at) => (at === 700 ? "  applyVoucher(basket);" : `  step${at}();`));
const FILES = {
  "checkout.ts": `import { applyVoucher } from "./vouchers";\nexport function checkout(basket) {\n${steps.join("\n")}\n}\n`,
  "vouchers.ts":
    'import { postEntry } from "./ledger";\nexport function applyVoucher(basket) {\n  postEntry(basket);\n}\n',
  "ledger.ts": "export function postEntry(entry) {\n  return entry;\n}\n",
  "rates.py": 'def vat_rate(country):\n    """The rate.\n\n    Long words.\n    More words.\n    """\n    return 20\n',
};
const project = await projectOf(FILES);
const ask = (text, more = {}) => project.run("context", { words: [text], ...more });

test("a name brings its body, what it calls and all its uses", async () => {
  expect((await ask("applyVoucher")).text()).toBe(`vouchers.ts:2-4 applyVoucher
2 export function applyVoucher(basket) {
3   postEntry(basket);
4 }
Calls: postEntry ledger.ts:1

All uses of applyVoucher (1 outside tests, 0 in tests):
checkout.ts:703 in checkout: applyVoucher(basket);
Imports: checkout.ts:1`);
});

test("a question about a flow brings the chain, with each step cut round its call", async () => {
  const text = (await ask("how does checkout get to postEntry?", { budget: 600 })).text();
  expect(text).toMatch(/^The shortest chain of calls:\ncheckout .*applyVoucher .*postEntry /s);
  expect(text).toMatch(/checkout \(in part\)\n2 export function checkout.*\n…\n.*\n703 {3}applyVoucher/s);
});

test.each([100, 300, 500, 3000])(
  "with a budget of %i, it stays within it, and each range is exactly what is printed",
  async (budget) => {
    const { data, text } = await ask("checkout applies the voucher twice", { budget });
    expect(estimateCodeTokens(text())).toBeLessThanOrEqual(budget);
    const printed =
      text()
        .match(/^\d+(?= |$)/gm)
        ?.map(Number) ?? [];
    expect(
      data.excerpts.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, at) => line + at)),
    ).toEqual(printed);
    if (budget >= 500) expect(text()).toContain("703   applyVoucher(basket);");
  },
);

test("a long docstring is left out", async () => {
  expect((await ask("vat_rate")).text()).toContain('2     """The rate.\n… (a comment)\n7     return 20');
});

test("--have and --withhold leave lines and files out", async () => {
  expect((await ask("applyVoucher", { have: ["vouchers.ts:1-9"] })).text()).toMatch(
    /Shown before: applyVoucher vouchers.ts:2$/,
  );
  const text = (await ask("applyVoucher", { withhold: ["checkout.ts"] })).text();
  expect([text.includes("checkout"), text.includes("1 more use in files that may not be shown")]).toEqual([
    false,
    true,
  ]);
});

test("bad input is an error that says what to give", async () => {
  await expect(ask(" ")).rejects.toThrow("Give a task or a name");
  await expect(ask("checkout", { budget: 5 })).rejects.toThrow("Give 100 or more");
});

test("a field that a question names brings the function that decides by it, and a plain word is no name", async () => {
  const editors = await projectOf({
    "config.ts": "export interface Config {\n  defaultEditor: string;\n  file: string;\n}\n",
    "editor.ts": "export function resolveEditor(config) {\n  return process.env.EDITOR ?? config.defaultEditor;\n}\n",
  });
  for (const text of ["why is defaultEditor ignored when EDITOR is set?", "how does the editor get to the file"]) {
    expect((await editors.run("context", { words: [text] })).data.excerpts[0].name).toBe("resolveEditor");
  }
});
