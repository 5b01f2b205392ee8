import { c } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { prepare } from "../../../plugins/languages/c/prepare.ts";
import { markedUses } from "../../support/query.ts";
import { edgesOf, mapOf, signaturesOf } from "./support.ts";

test("macros and conditions hide no symbol, and signatures hold no value", async () => {
  const source = `#ifndef CART_H
#define CART_H
#define KEY "secret"
class SHOP_API Cart : public Base {
  Q_OBJECT
 public:
  void add(const char *key = "secret") REQUIRES(lock);
  int sum GUARDED_BY(lock);
};
SHOP_API int (*hook)(int), count = 1;
#if WIDE
int open(long size) {
#else
int open(int size) {
#endif
  int local;
}
#if 0
int dead();
#endif
typedef struct { int x; } Point;
#endif`;
  const map = await mapOf({ "cart.h": source }, [c()]);
  expect(signaturesOf(map, "cart.h")).toEqual([
    "#define KEY …",
    "class Cart : public Base",
    "void Cart.add(const char *key = …)",
    "int Cart.sum",
    "int(*hook)(int)",
    "int count = …",
    "int open(long size)",
    "typedef struct Point",
    "int Point.x",
  ]);
  expect(map.file("cart.h").problems).toEqual([]);
});

test("includes are found through compile_commands.json, or else in the usual folders", async () => {
  const files = {
    "src/a.c": '#include "conf.h"\n#include <time.h>\n#include <zlib.h>',
    "include/conf.h": "",
    "ports/arm/conf.h": "",
    "compat/time.h": "",
  };
  const plain = await mapOf(files, [c()]);
  expect(edgesOf(plain, "src/a.c")).toEqual(["include/conf.h"]);
  expect(plain.file("src/a.c").packages).toEqual(["zlib"]);
  const commands = [{ directory: "/ci/repo/build", file: "../src/a.c", command: "cc -I/ci/repo/ports/arm -c a.c" }];
  const built = await mapOf({ ...files, "compile_commands.json": JSON.stringify(commands) }, [c()]);
  expect(edgesOf(built, "src/a.c")).toEqual(["ports/arm/conf.h"]);
});

test("a function's body has the uses of its prototype, through any includes, and none of a static namesake", async () => {
  const files = {
    "queue.h": "int push(int value);",
    "all.h": '#include "queue.h"',
    "queue.c": '#include "queue.h"\nint push(int value) { return 0; }',
    "main.c": '#include "all.h"\nint main() { push(1); } ✓',
    "stats.c": "static void push(int a) {}\nvoid record() { push(1); }",
  };
  const { found, wanted } = await markedUses(files, "queue.c:push", c());
  expect(found).toEqual(wanted);
});

test("a method that is defined apart from its class has that class's uses", async () => {
  const files = {
    "cart.h": "namespace shop { struct Cart { int total(); int twice(); }; }\nstruct Timer { int total(); };",
    "cart.cc": '#include "cart.h"\nint Cart::total() { return 1; }\nint Cart::twice() { return total(); } ✓',
    "main.cc": `#include "cart.h"
void run(std::unique_ptr<shop::Cart> cart, std::vector<shop::Cart> all, Timer &timer) {
  cart->total(); ✓
  for (auto &one : all) one.total(); ✓
  timer.total();
}`,
  };
  const { found, wanted } = await markedUses(files, "cart.cc:total", c());
  expect(found).toEqual(wanted);
});

test.each([
  ["SHOP_PUBLIC(const char *) name(void);", "const char *name(void)"],
  ['SHOP_API DEPRECATED("secret") BOOL ready(void);', "BOOL ready(void)"],
  ["BOOL WINAPI Start(int a) { return 0; }", "BOOL Start(int a)"],
  ["void NORETURN die(int code);", "void die(int code)"],
  ["LUA_API int (top) (State *s);", "int top(State *s)"],
  ["int ZEXPORT deflate OF((int a));", "int deflate(int a)"],
  ["Cart::~Cart() SHOP_NOEXCEPT = default;", "Cart.~Cart() = default"],
  ["SHOP_INLINE Cart::Cart(int a) SHOP_NOEXCEPT : a_(a),\n b_(a) {}", "Cart.Cart(int a)"],
  ["namespace { int hidden(); }", "-int hidden()"],
])("%s is one symbol", async (source, signature) => {
  const map = await mapOf({ "a.cpp": source }, [c()]);
  expect(signaturesOf(map, "a.cpp")).toEqual([signature]);
  expect(map.file("a.cpp").problems).toEqual([]);
});

test("a call into another namespace is never a certain use", async () => {
  const files = {
    "io.h": "namespace net { int open(); }\nnamespace disk { int open(); }",
    "net.cpp": '#include "io.h"\nnamespace net {\nint open() {}\nint a() { return open(); } ✓\n}',
    "main.cpp": '#include "io.h"\nint a() { return net::open(); } ?\nint b() { return disk::open(); } ?',
  };
  const { found, wanted } = await markedUses(files, "net.cpp:open", c());
  expect(found).toEqual(wanted);
});

test("the parameters of lambdas, handlers and templates hide no use", async () => {
  const source = `struct Doc { void save(); };
struct Shelf {
  void run() {
    auto one = [](Doc &doc) { doc.save(); }; ✓
    try {} catch (Doc &doc) { doc.save(); } ✓
    auto [key, other] = pair;
    key.save(); ?
  }
  template <class T> void any(T given) { given.save(); } ?
};`;
  const { found, wanted } = await markedUses({ "a.cpp": source }, "Doc.save", c());
  expect(found).toEqual(wanted);
});

test("a long table of macro calls is prepared in linear time", () => {
  const start = performance.now();
  prepare("OP_CODE(x)\n".repeat(40_000));
  expect(performance.now() - start).toBeLessThan(10_000);
});
