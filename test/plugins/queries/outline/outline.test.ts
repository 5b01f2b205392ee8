import { expect, test } from "vitest";
import { estimateTokens } from "../../../../engine/text/tokens.ts";
import { connect } from "../../../support/mcp.ts";
import { repoWith } from "../../../support/repo.ts";

const FILES = {
  "package.json": '{ "bin": { "tool": "./web/start.ts" } }',
  "api/Shop.cs":
    "namespace Api;\npublic class Shop\n{\n  public Shop(IClock clock, int size) { }\n  public int Size { get; set; }\n}\n",
  "jobs/queue.py":
    "class Queue:\n    class Item:\n        def run(self, times=3): pass\n    async def pop(self): pass\n",
  "web/all.ts": 'export * from "./start";\n',
  "web/start.ts": "export function start(port: number) {\n  return 'secret';\n}\n",
};
const OUTLINE = `web/start.ts (entry)
1-3 export function start(port: number)
api/Shop.cs
2-6 public class Shop
4  Shop(IClock, int size)
5  int Size
jobs/queue.py
1-4 class Queue
2  class Item
3   run(times=…)
4  async pop()
web/all.ts
re-exports ./start`;

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const LARGE = {
  ...Object.fromEntries(
    many(40, (file) => [
      `lib/m${file}.ts`,
      many(30, (at) => `export function f${file}_${at}(a: string) {}\n`).join(""),
    ]),
  ),
  "lib/index.ts": many(40, (file) => `export * from "./m${file}";\n`).join(""),
  ...Object.fromEntries(many(3, (at) => [`app/user${at}.ts`, 'import { f37_21 } from "../lib";'])),
};

test("holds every symbol, each path once, entry points first", () => {
  expect(repoWith(FILES).sh("orch outline")).toBe(OUTLINE);
});

test("compaction({ grouped: true }) writes the same form", () => {
  const repo = repoWith(FILES);
  repo.sh("orch generate");
  repo.write({ "orchestration.config.json": '{"options":{"compaction":{"grouped":true}}}' });
  expect(repo.sh("orch generate > /dev/null && grep -v '^<!--' .orchestration/compacted_source.md")).toBe(OUTLINE);
});

test("takes paths from the caller's folder, and refuses one that holds nothing", () => {
  const web = repoWith(FILES).at("web");
  const paths = (words) => web.json(`orch outline --json ${words}`).files.map(({ path }) => path);
  expect(paths(". all.ts")).toEqual(["web/start.ts", "web/all.ts"]);
  expect(paths("../jobs/")).toEqual(["jobs/queue.py"]);
  expect(web.try("orch outline ../job")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("there is no job"),
  });
  expect(web.try("orch outline --budget 3")).toMatchObject({ status: 1, stderr: expect.stringContaining("at least") });
});

test.each([60, 200, 3000])(
  "a budget of %i holds, keeps what is used through a barrel, and says that it cut",
  (budget) => {
    const text = repoWith(LARGE).sh(`orch outline lib/m*.ts --budget ${budget}`);
    expect(estimateTokens(`${text}\n`)).toBeLessThanOrEqual(budget);
    expect(estimateTokens(text)).toBeGreaterThan(budget - 45);
    expect(text).toContain("22 export function f37_21(a: string)");
    expect(text).toMatch(/\nCut to the budget: \d+ of 1200 symbols, \d+ of 40 files\.$/);
  },
);

test("has a default budget over MCP, and none on the command line", async () => {
  const repo = repoWith(LARGE);
  expect((await (await connect(repo)).call("outline")).text).toContain("Cut to the budget");
  expect(repo.json("orch outline --json").truncated).toBe(false);
});

// The highest count of o200k_base, cl100k_base and Anthropic's published tokenizer.
test.each([
  ["1204-1320 class CharField(Field)\n", 11],
  ["848  async Task<TimerInfoDto> GetTimer(string id, CancellationToken)\n", 22],
  ["12 export function 获取用户信息(编号: string)\n", 12],
  ["7 export const a9Xk_qzW3vB, _0x4f2a1c, $jq\n", 27],
  ["31  berechneMehrwertsteuerbetrag(rechnungsposition)\n", 20],
  ["3 function получитьПользователя(имя)\n", 14],
])("the estimate for %j is no less than the real %i tokens", (text, real) => {
  expect(estimateTokens(text)).toBeGreaterThanOrEqual(real);
});
