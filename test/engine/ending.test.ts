import fc from "fast-check";
import { expect, test } from "vitest";
import { markedUses, projectOf } from "../support/query.ts";

const name = fc.constantFrom("a", "b", "c");

/** Expressions in which few names meet often, so that many are defined by themselves. */
const expressionsOf = (wrappers) =>
  fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      name,
      fc
        .tuple(fc.constantFrom(...wrappers), tie("expression"), name)
        .map(([wrapper, inner, other]) => wrapper.replace("$", inner).replace("@", other)),
    ),
  })).expression;

const LANGUAGES = {
  "a.py": {
    wrappers: [
      "list($)",
      "sorted($)",
      "[$]",
      "$[0]",
      "wrap($)",
      "$.next",
      "$.grow()",
      "[x for x in $]",
      "$ or @",
      "{1: $}",
    ],
    program: (statements) => `from typing import Generic, TypeVar
T = TypeVar("T")
class Order(Generic[T]):
    next: "Order[Order[T]]"
    def grow(self) -> "Order[list[T]]": ...
    def total(self): ...
def wrap(x: list[T]) -> list[T]: ...
def report(a, b: Order, c):
${statements.map(([target, value]) => `    ${target} = ${value}`).join("\n")}
    for x in a: x.total()
    b.total(); c.total()
`,
  },
  "a.ts": {
    wrappers: [
      "[$]",
      "$[0]",
      "wrap($)",
      "$.next",
      "$.grow()",
      "$.map((x) => @)",
      "($ ?? @)",
      "new Order($)",
      "loop($)()",
    ],
    program: (statements) => `type Loop<T> = Loop<T[]> | (() => Loop<T>);
export class Order<T> extends Deep<Order<T>> { next: Order<Order<T>>; constructor(x: T) {} grow(): Order<T[]> {} total() {} }
class Deep<T> extends Order<Deep<T>> {}
function wrap<T>(x: T[]): T[] {}
function loop<T>(x: T): Loop<T> {}
export function report() {
${statements.map(([target, value]) => `  var ${target} = ${value};`).join("\n")}
  for (const x of a) x.total();
  b.total(); c.total();
}
`,
  },
  "A.cs": {
    wrappers: ["$.ToList()", "$[0]", "Wrap($)", "$.next", "$.grow()", "$.Select(x => @)", "($ ?? @)"],
    program: (statements) => `class Order<T> : Order<Order<T>> {
  public Order<Order<T>> next; public Order<List<T>> grow() => null; public void total() {}
  List<U> Wrap<U>(List<U> x) => x;
  void report() {
${statements.map(([target, value]) => `    var ${target} = ${value};`).join("\n")}
    foreach (var x in a) x.total();
    b.total(); c.total();
  }
}
`,
  },
};

test.each(Object.entries(LANGUAGES))(
  "every query ends on generated programs: %s",
  async (path, { wrappers, program }) => {
    const programs = fc.array(fc.tuple(name, expressionsOf(wrappers)), { minLength: 2, maxLength: 8 }).map(program);
    const ends = fc.asyncProperty(programs, async (text) => {
      const project = await projectOf({ [path]: text });
      const { data } = await project.run("refs", { targets: ["Order.total"] });
      for (const use of data.references) expect(use.text).toContain("total()");
      expect((await project.run("trace", { from: "report" })).text()).toContain("report");
      expect((await project.run("impact", { targets: ["Order.total"] })).text()).toContain("Order.total");
      expect((await project.run("context", { words: ["report"] })).text()).toContain("total()");
    });
    await fc.assert(ends, { seed: 21, numRuns: 60 });
  },
);

test("a name that is assigned from itself keeps the type that it had", async () => {
  const source = `class Order:
    def total(self): pass
def report(orders: list[Order], others):
    orders = list(orders)
    orders = sorted(orders)
    others = sorted(list(others))
    others = list(others)
    for order in orders:
        order.total() ✓
    for other in others:
        other.total() ?
`;
  const { found, wanted } = await markedUses({ "shop.py": source }, "Order.total");
  expect(found).toEqual(wanted);
});

test("a use that is too far to follow is uncertain, and not left out", async () => {
  const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
  const project = await projectOf({
    "chain.ts": `export class K0 { run() {} }\n${lines(99, (at) => `class K${at + 1} extends K${at} { run() {} }`)}\nnew K99().run();`,
    "names.ts": `import { K0 } from "./chain";\nconst v0 = new K0();\n${lines(999, (at) => `const v${at + 1} = v${at};`)}\nv999.run();`,
  });
  const { data } = await project.run("refs", { targets: ["K0.run"] });
  expect(data.references.map(({ text, certain }) => [text, certain])).toEqual([
    ["new K99().run();", false],
    ["v999.run();", false],
  ]);
});
