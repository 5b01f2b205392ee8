import { python } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(python());
const check = (source, symbols, path = "a.py") => tester.check({ path, source, symbols });
const signatures = async (source) => (await check(source, undefined)).symbols.map(({ signature }) => signature);
const exported = async (source) =>
  (await check(source, undefined)).symbols.filter((symbol) => symbol.export === "named").map(({ name }) => name);

test("a class, its members and their lines", async () => {
  const source = `@dataclass(frozen=True)
class Order(Base[int], metaclass=ABCMeta):
    """def not_a_method(self): ..."""
    LIMIT = 3
    total: Decimal
    _cache = {}
    class Meta:
        table = "orders"
    def __init__(self, total):
        self.total = total
        def local(): ...
        class Local:
            def inside(self): ...
    @property
    def net(self) -> int: return 1
    async def _send(
        self, to,  # an address
    ):
        return """
x"""
    # not part of it

def after(self): ...
`;
  await check(source, [
    { kind: "class", line: 2, endLine: 20, signature: "@dataclass(…) class Order(Base[int], metaclass=ABCMeta)" },
    { kind: "constant", parent: "Order", signature: "Order.LIMIT" },
    { kind: "property", signature: "Order.total: Decimal" },
    { kind: "class", parent: "Order", endLine: 8, signature: "class Order.Meta" },
    { parent: "Meta", signature: "Order.Meta.table" },
    { kind: "method", export: "named", endLine: 13, signature: "def Order.__init__(total)" },
    { kind: "property", line: 15, signature: "@property def Order.net() -> int" },
    { export: "internal", line: 16, endLine: 20, signature: "async def Order._send(to)" },
    { kind: "function", parent: undefined, signature: "def after(self)" },
  ]);
});

test("assignments bind plain names, once per block", async () => {
  const source = `A = b = 1
(c, [d, *e],
 F) = g()
limit: Final[int] = 3; b = 2
a.attribute = items[0] = 1
count += 1
A == 2
h = lambda x=1, y=2: x
print(end="")
for i in range(3):
    step = i
    LAST = i
TABLE = {
    1: 2,
}
`;
  const { symbols } = await check(source, ["A", "b", "c", "d", "e", "F", "limit", "h", "LAST", "TABLE"]);
  expect(symbols.filter(({ kind }) => kind === "constant").map(({ line, endLine }) => [line, endLine])).toEqual([
    [1, 1],
    [3, 3],
    [4, 4],
    [12, 12],
    [13, 15],
  ]);
});

test("every branch declares, except the one that runs only as a script", async () => {
  const source = `try: import fast
except* ImportError: fast = None
finally:
\tdef done(): ...
if (n := size()) > 1: BIG = True
elif lambda: 0:
    class Small: x = 1; y = 2
match sys.platform:
    case "win32": SEP = 1
    case {"a": 1} | [_, *_]:
        def posix(): ...
with a as b, c:
    OPEN = 1
if __name__ == '__main__':
    args = parse()
else:
    IMPORTED = True
`;
  await check(source, ["fast", "done", "BIG", "Small", "Small.x", "Small.y", "SEP", "posix", "OPEN", "IMPORTED"]);
});

test("soft keywords and keywords' prefixes are names", async () => {
  const names = ["type", "match", "case", "lazy", "print", "classes", "define", "important", "if_", "größe", "名前"];
  await check(`${names.map((name) => `${name} = 1\n`).join("")}type(x)\nmatch(y)\ncase(z)\n`, names);
});

test("type statements, type parameters and their defaults", async () => {
  const source = `type Pair[K, V = str] = tuple[K, V]
type Id=int
Old: TypeAlias = "int"
class Box[T: (int, str) = int, *Ts = *tuple[int], **P = [int]](Base): ...
def first[T](items: list[T], /, *rest: *Ts, n=1) -> T: ...
`;
  await check(source, [
    { kind: "type", signature: "type Pair[K, V = str] = tuple[K, V]" },
    { kind: "type", signature: "type Id = int" },
    { kind: "type", name: "Old" },
    { signature: "class Box[T: (int, str) = int, *Ts = *tuple[int], **P = [int]](Base)" },
    { signature: "def first[T](items: list[T], /, *rest: *Ts, n = …) -> T" },
  ]);
});

test("a name after a line continuation is on its own line", async () => {
  await check("def \\\n  f(a) \\\n  -> int: ...\nA, \\\n B = 1, 2\n", [
    { line: 2, signature: "def f(a) -> int" },
    { line: 4 },
    { line: 5 },
  ]);
});

test("no value reaches a signature", async () => {
  const source = `KEY: str = "hunter2"
field: Annotated[str, Field("hunter2")] = "hunter2"
class A(make("hunter2"), key="hunter2"): ...
@login("hunter2", password="hunter2")
@keys["hunter2"]
def f(a="hunter2", b: Annotated[str, Header(default="hunter2")] = g("hunter2"), c=lambda x="hunter2": x): ...
`;
  expect(await signatures(source)).toEqual([
    "KEY: str",
    "field: Annotated[str, Field(…)]",
    "class A(make(…), key = …)",
    "@login(…) @keys[…] def f(a = …, b: Annotated[str, Header(…)] = …, c = …)",
  ]);
});

test("decorators keep routes, flags and names", async () => {
  const source = `@app.route(
    "/users/<id>", methods=["GET", "POST"], strict=False)
def a(): ...
@router.get("")
@receiver(post_save, sender=User)
@click.option("--name", default="x")
@cache()
def b(): ...
`;
  expect(await signatures(source)).toEqual([
    '@app.route("/users/<id>", methods=["GET", "POST"], …) def a()',
    "GET /users/<id> -> a",
    "POST /users/<id> -> a",
    '@router.get("") @receiver(post_save, …) @click.option("--name", …) @cache() def b()',
    "GET / -> b",
  ]);
});

test.each([
  `f"{d["#"]} {d['"']}"`,
  `f"{x:'>10} {y:#x} {z:{w}.{p}f} {{"`,
  `f"{\n  x  # it's a }\n}"`,
  `f'''{f"{'''def no(): ...'''}"}\nclass No: ...'''`,
  String.raw`rf"\{x}\"" t"{a["b"]!r}" f"\N{LEFT CURLY BRACKET}"`,
  String.raw`r"\"" b'\\' "{" '''\'''' """"a" """`,
  `"one \\\ndef no(): ..."`,
  `1 if"{"else 2`,
])("the string %s hides nothing and declares nothing", async (literal) => {
  await check(`A = ${literal}\ndef f():\n    return ${literal}\nB = 1\n`, ["A", "f", "B"]);
});

test.each([
  ["", "a b c"],
  ["__all__ = []", ""],
  ["__all__: list[str] = ['a',  # 'b'\n '_d']", "a _d"],
  ["__all__ = 'a',\n__all__ += ('b',)\n__all__.append('_d')", "a b _d"],
  ["__all__ = ['a']\n__all__.extend(['b', 'c'])\n__all__.remove('a')", "b c"],
  ["__all__ = ['a']\n__all__ = ['b']", "b"],
  ["__all__ = ['a']\n__all__ = __all__ + [b.__name__]", "a b"],
  ["if x:\n  __all__ = ['a']\nelse:\n  __all__ = ['b']", "a b"],
  ["__all__ = sorted([*other.__all__, 'c'])", "c"],
  ["__all__ = 'a c'.split()", "a c"],
  ["__all__ = ['_d'] + [name for name in dir()]", "a b c _d"],
  ["def _e():\n  __all__ = ['a']", "a b c"],
])("with %j, the exports are %j", async (statements, names) => {
  expect((await exported(`a = b = c = _d = 1\n${statements}\n`)).join(" ")).toBe(names);
});

test("a member is exported only with its class", async () => {
  expect(await exported("__all__ = ['A']\nclass A:\n  def f(s): ...\nclass B:\n  def g(s): ...\n")).toEqual(["A", "f"]);
});

test("a stub declares too", async () => {
  await check(
    "size: int\n@overload\ndef f(a: int) -> int: ...\n@overload\ndef f() -> str: ...\n",
    ["size", "f", "f"],
    "a.pyi",
  );
});

test.each([
  ["latin-1", "# -*- coding: latin-1 -*-\n", [0xe9], "é"],
  ["koi8_r", "#!/usr/bin/env python\r\n# vim: set fileencoding=koi8_r :\r\n", [0xd6], "ж"],
  ["cp932, whose second byte may be a backslash", "# coding=cp932\n", [0x95, 0x5c], "表"],
  ["iso8859_7", "\n# coding: iso8859_7\n", [0xe1], "α"],
  ["cp1251", "# coding: cp1251\n", [0xe6], "ж"],
  ["nothing, on a third line", "#\n#\n# coding: cp1251\n", [0xc3, 0xa9], "é"],
  ["nothing, after code", "import a\n# coding: cp1251\n", [0xc3, 0xa9], "é"],
  ["an unknown encoding", "# coding: nonsense\n", [0xc3, 0xa9], "é"],
])("a coding line that declares %s", async (_, top, bytes, name) => {
  const map = await tester.map({ "a.py": Buffer.concat([top, bytes, " = 1\n"].map((part) => Buffer.from(part))) });
  expect(map.file("a.py").symbols).toMatchObject([{ name }]);
});
