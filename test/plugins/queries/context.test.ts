import { expect, test } from "vitest";
import { estimateCodeTokens } from "../../../engine/text/tokens.ts";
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

test("in a list of names, a plain word is a name too", async () => {
  const text = (await ask("checkout vat_rate")).text();
  expect(text).toMatch(/uses? of checkout/);
  expect(text).not.toContain("a guess");
});

test("a long docstring is left out", async () => {
  expect((await ask("vat_rate")).text()).toContain('2     """The rate.\n… (a comment)\n7     return 20');
});

test("--have and --withhold leave lines and files out", async () => {
  expect((await ask("applyVoucher", { have: ["vouchers.ts:1-9"] })).text()).toMatch(
    /Shown before: applyVoucher vouchers.ts:2$/,
  );
  const text = (await ask("applyVoucher", { withhold: ["checkout.ts"] })).text();
  expect([text.includes("checkout"), text.includes("There may be more in files that may not be shown")]).toEqual([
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

const shop = await projectOf({
  "src/cart.ts":
    'import { Ledger } from "./ledger";\nexport class Cart {\n  pay(books: Ledger) {\n    books.append(1);\n  }\n}\n',
  "src/ledger.ts": "export class Ledger {\n  append(entry) {\n    return entry;\n  }\n}\n",
  "src/log.ts": "export class Log {\n  append(line) {}\n}\nexport function write(log: Log) {\n  log.append(2);\n}\n",
  "src/kinds.ts":
    'import { Ledger as Base } from "./ledger";\nexport class Daily extends Base {}\nexport class Hourly extends Daily {}\n',
  "src/other.ts": "class Ledger {}\nexport class Unrelated extends Ledger {}\n",
});
const askShop = async (text, more = {}) => (await shop.run("context", { words: [text], ...more })).text();

test("the dot in a member's name does not end the question", async () => {
  expect(await askShop("how does Cart.pay get to Ledger.append?")).toMatch(/^The shortest chain of calls:\nCart.pay /);
  expect(await askShop("what does Cart.pay call?")).toMatch(/^What Cart.pay calls:\n.*\n {2}Ledger.append /);
});

test("namesakes each get their own list of uses", async () => {
  const text = await askShop("who calls append");
  expect(text).toContain("All uses of Ledger.append (1 outside tests, 0 in tests):\nsrc/cart.ts:4 ");
  expect(text).toContain("All uses of Log.append (1 outside tests, 0 in tests):\nsrc/log.ts:5 ");
  expect(await askShop("who uses Ledger")).toMatch(
    /All uses of src\/ledger.ts:Ledger .*All uses of src\/other.ts:Ledger /s,
  );
});

test("a member may be named after a variable, as the code writes it", async () => {
  expect((await askShop("where is books.append used")).match(/^All uses of \S+/gm)).toEqual([
    "All uses of Ledger.append",
  ]);
  await expect(shop.run("refs", { targets: ["shelf.append"] })).rejects.toThrow("there is no symbol");
});

test("a question about subclasses brings them, through renames and at any depth", async () => {
  expect(await askShop("find all subclasses of src/ledger.ts:Ledger")).toMatch(
    /\nSubtypes of Ledger \(2\):\nDaily src\/kinds.ts:2\nHourly src\/kinds.ts:3$/,
  );
  expect((await shop.run("refs", { targets: ["Daily"] })).text()).toContain("Subtypes: Hourly (src/kinds.ts:3)");
});

test("a file's name brings its symbols, or what depends on it", async () => {
  expect((await askShop("explain log.ts")).match(/^src.*/gm)).toEqual(["src/log.ts:1-3 Log", "src/log.ts:4-6 write"]);
  expect(await askShop("what depends on src/ledger.ts?")).toMatch(/2 direct.*src\/cart.ts.*src\/kinds.ts/s);
  expect(await askShop("what depends on src/ledger.ts?", { withhold: ["src/cart.ts"] })).not.toContain("cart");
  expect((await ask("explain checkout.ts", { budget: 400 })).text()).toMatch(
    /^Too long to show whole.*checkout \(in part\)/s,
  );
});

test("uses in tests are cut before any other is", async () => {
  const calls = (at) => [`a${at}.test.ts`, 'import { postEntry } from "./ledger";\npostEntry(1);\n'];
  const tested = await projectOf({ ...FILES, ...Object.fromEntries(Array.from({ length: 80 }, (_, at) => calls(at))) });
  expect((await tested.run("context", { words: ["who calls postEntry"], budget: 300 })).text()).toContain(
    "Uses of postEntry (1 outside tests, 80 in tests):\nvouchers.ts:3 in applyVoucher: postEntry(basket);\n… those in tests are cut",
  );
});

test.each(["I'm new here, how is the code organized?", "what are the main components of this repo?"])(
  "%s brings the overview",
  async (text) => {
    expect(await askShop(text)).toMatch(/^Source files: typescript 5/);
  },
);

test("--sure answers a question in the repo's commonest words, and not one about something else", async () => {
  const filler = (at) => [`part${at}.ts`, `export function part${at}(request) {\n  return request;\n}\n`];
  const web = await projectOf({
    ...Object.fromEntries(Array.from({ length: 120 }, (_, at) => filler(at))),
    "app.ts": "export function dispatch(request) {\n  return 1;\n}\n",
    "request.ts": "export function readRequest(request) {\n  return 2;\n}\n",
  });
  const names = async (text) =>
    (await web.run("context", { words: [text], sure: true })).data.excerpts.map(({ name }) => name);
  expect(await names("explain how a request is dispatched")).toContain("dispatch");
  expect(await names("My request got dispatched twice a few days ago, on holiday. Why?")).toContain("dispatch");
  expect(await names("how do I request a holiday")).toEqual([]);
});

test("the words that tell a story do not outrank its subject", async () => {
  const site = await projectOf({
    "lockout.ts": "export function lock(account) {\n  return account;\n}\n",
    "mail.ts": "export function send() {\n  // Sometimes a few got the wrong one, a while ago.\n}\n",
  });
  const { data } = await site.run("context", { words: ["Sometimes a few accounts got locked, which is wrong"] });
  expect(data.excerpts.map(({ name }) => name)).toEqual(["lock"]);
});

test("a member may be named after a type that inherits it", async () => {
  expect((await shop.run("refs", { targets: ["Hourly.append"] })).text()).toMatch(
    /^Ledger.append \(src\/ledger.ts:2\): 1 use/,
  );
});

test("a function does not hide the methods of its name", async () => {
  const method = (name) => [`${name}.py`, `class ${name}:\n    def drop_all(self): ...\n${name}().drop_all()\n`];
  const withMethods = (...names) =>
    projectOf({ "cli.py": "def drop_all(): ...\n", ...Object.fromEntries(names.map(method)) });
  const question = { words: ["is drop_all still used?"] };
  const few = await withMethods("Store");
  expect((await few.run("context", question)).text()).toMatch(
    /All uses of drop_all \(0 .*\nNone. A framework.*\n\nAll uses of Store.drop_all \(1 .*\nStore.py:3: .*$/,
  );
  expect((await few.run("refs", { targets: ["drop_all"] })).text()).toContain(
    "not included: Store.drop_all (Store.py:2)",
  );
  const many = await withMethods("Aa", "Bb", "Cc");
  expect((await many.run("context", question)).text()).toContain(
    "Uses were not looked up for: Aa.drop_all Aa.py:2, Bb.",
  );
});

test("only a symbol that is itself to be deleted brings nothing but its uses", async () => {
  const names = async (text) => new Set((await ask(text)).data.excerpts.map(({ name }) => name));
  expect(await names("delete applyVoucher")).toEqual(new Set(["applyVoucher"]));
  expect(await names("delete the ledger entry when applyVoucher fails")).toContain("postEntry");
});

test("find says when no route serves a request", async () => {
  expect((await shop.run("find", { words: ["GET /ledger/12"] })).text()).toMatch(
    /^No mapped route serves that.*\nsrc\/\w+.ts:/,
  );
});

test("a report that mentions a file is not taken for a question about its dependents", async () => {
  for (const text of [
    "The page which imports the books loses each entry that it appends, so look at src/ledger.ts",
    `${"The entry is lost again. ".repeat(15)} It is the page which uses src/ledger.ts`,
  ])
    expect(await askShop(text)).toContain("append(entry)");
});
