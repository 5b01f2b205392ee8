import { javascript } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(javascript());
const read = async (path, source) => (await tester.check({ path, source })).symbols;
const index = async (source, path = "a.ts") =>
  (await read(path, source)).map((s) => `${s.parent ? `${s.parent}.` : ""}${s.name} ${s.kind} ${s.export}`);

test.each([
  [
    "export async function* pages<T>(url: string, ...rest: T[]): AsyncGenerator<T> {}",
    "export async function* pages<T>(url: string, ...rest: T[]): AsyncGenerator<T>",
  ],
  ["const add = (a: number, b = 2): number => a + b;", "function add(a: number, b = …): number"],
  ["export const get: Handler = async (request) => {};", "export const get: Handler = async (request) => …"],
  ["export const limits = { max: 3 } satisfies Limits;", "export const limits: Limits"],
  ["let count: number = 0;", "let count: number"],
  ["export const enum Level { Low = 1, 'very high' = 9 }", "export const enum Level { Low, very high }"],
  ["type Mode =\n  | 'a // b' // first\n  | '( c )';", "type Mode = 'a // b' | '( c )'"],
  [
    "interface Row<T> extends A, B<T> {\n  /** key */\n  id: T\n  run(\n    a: 1,\n  ): void\n}",
    "interface Row<T> extends A, B<T> { id: T; run(a: 1): void }",
  ],
  [
    "export default abstract class Shape<T> extends mix(A, B) implements C<T> {}",
    "export default abstract class Shape<T> extends mix(A, B) implements C<T>",
  ],
  ["export default function (a) {}", "export default function (a)"],
])("signature of %j", async (source, signature) => {
  const unfolded = (await read("a.ts", source)).filter(({ folded }) => !folded);
  expect(unfolded.map((symbol) => symbol.signature)).toEqual([signature]);
});

test("no value reaches a symbol", async () => {
  const symbols = await read(
    "a.ts",
    `export const KEY = "hunter2";
     export function f(a = "hunter2", { b = "hunter2", ["hunter2"]: c, d: [e = "hunter2"] } = { b: "hunter2" }) {}
     enum E { A = "hunter2" }
     @Config({ key: "hunter2" })
     class C extends base("hunter2") { key = "hunter2"; ["hunter2" + 1]() {} constructor(@Use({ a: "hunter2" }) private k = "hunter2") {} }
     export default { key: "hunter2" };`,
  );
  expect(symbols).toHaveLength(9);
  expect(JSON.stringify(symbols)).not.toContain("hunter2");
});

test("a class has its members, with their decorators and ranges", async () => {
  const source = `@Controller("users")
export class Users {
  static readonly limit: number = 3;
  private cache = new Map();
  constructor(@Inject(DB) private readonly db: Db) {}
  @Get(":id")
  async find(@Param("id") id: string): Promise<User> {
    const local = 1;
  }
  get size() { return 1; }
  onSave = (user: User) => {};
  #evict() {}
  *[Symbol.iterator]() {}
}`;
  expect(
    (await read("a.ts", source)).map((s) => `${s.line}-${s.endLine} ${s.kind} ${s.export}: ${s.signature}`),
  ).toEqual([
    '2-14 class named: @Controller("users") export class Users',
    "3-3 property named: static readonly Users.limit: number",
    "5-5 method named: Users.constructor(@Inject(DB) private readonly db: Db)",
    '7-9 method named: @Get(":id") async Users.find(@Param("id") id: string): Promise<User>',
    "7-9 route named: GET /users/:id -> find",
    "10-10 property named: get Users.size()",
    "11-11 method named: Users.onSave(user: User)",
    "12-12 method internal: Users.#evict()",
    "13-13 method named: *Users.[Symbol.iterator]()",
  ]);
});

test("exports count wherever they stand", async () => {
  const source = `export { a, b as c, d as default, type T };
    function a(x: 1): void;
    function a(x) {}
    const { b, rest: [d, e = 1], ...others } = load();
    type T = 1;`;
  expect(await index(source)).toEqual([
    "a function named",
    "a function named",
    "b constant named",
    "d constant default",
    "e constant internal",
    "others constant internal",
    "T type named",
  ]);
  expect((await read("a.ts", source))[2].detail).toBe("exported as c");
});

test.each([
  ["class Page {}\nexport default connect(a)(Page);", ["Page class default"]],
  [
    "function reducer() {}\nexport default createStore(reducer);",
    ["reducer function internal", "default constant default"],
  ],
  ["export default wrap(function handler() {});", ["handler function default"]],
  ["export default class { run() {} }", ["default class default", "default.run method default"]],
  ["function run() {}\nexport = run;", ["run function default"]],
  ["import a from 'a';\nexport default a;", []],
])("default export of %j", async (source, expected) => {
  expect(await index(source)).toEqual(expected);
});

test("a namespace qualifies what it exports, and is no symbol itself", async () => {
  const source = `export namespace Geo.Flat { export function area() {} const hidden = 1; }
    namespace Inner { export const a = 1; }
    declare global { interface Window {} }`;
  expect(await index(source)).toEqual([
    "Geo.Flat.area function named",
    "Inner.a constant internal",
    "Window interface named",
  ]);
});

test("a declaration file exports everything, unless it lists its exports", async () => {
  expect(await index("declare const a: 1;\ndeclare module 'x' { function b(): void }", "a.d.ts")).toEqual([
    "a constant named",
    "b function named",
  ]);
  expect(await index("declare const a: 1;\nexport const b: 2;\nexport {};", "a.d.ts")).toEqual([
    "a constant internal",
    "b constant named",
  ]);
});

test("CommonJS exports and prototypes", async () => {
  const source = `const fs = require("fs"), { join } = require("path"), log = require("debug")("app");
    exports.early = exports.late = void 0;
    function Queue() {}
    Queue.prototype.push = function (item) {};
    function charge() {}
    const shared = (exports.shared = 1);
    if (!fs) return;
    module.exports = { Queue, pay: charge, run() {}, LIMIT: 3, other: require("./other") };
    Object.assign(exports, { extra: () => {} });`;
  expect(await index(source, "a.js")).toEqual([
    "log constant internal",
    "Queue function named",
    "Queue.push method named",
    "charge function named",
    "shared constant named",
    "pay function named",
    "run function named",
    "LIMIT constant named",
    "extra function named",
  ]);
});

test("the extension decides the language, and whether `<` starts JSX", async () => {
  const { files } = await tester.map({
    "a.js": "export const a = <b>it's</b>;",
    "b.mts": "export const b = <T>c;",
    "c.js": "// @flow\nexport function c(a: number) {}",
  });
  expect(files.map((file) => [file.language, file.symbols.length, file.problems])).toEqual([
    ["javascript", 1, []],
    ["typescript", 1, []],
    ["javascript", 1, []],
  ]);
});
