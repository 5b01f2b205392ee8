import { java, kotlin } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";
import { edgesOf, mapOf, signaturesOf } from "./support.ts";

test("signatures hold no value or body, and Spring's routes are whole", async () => {
  const source = `@RequestMapping("/carts")
class Cart(val key: String = "secret", size: Int) : Base("secret") {
  private val token by lazy { "secret" }
  @GetMapping("/{id}")
  fun show(id: Int): String = "secret"
  companion object {
    const val MAX = 1
  }
}
interface Sized { fun size(): Int }`;
  expect(signaturesOf(await mapOf({ "A.kt": source }, [kotlin()]), "A.kt")).toEqual([
    "class Cart(val key: String = …, size: Int) : Base",
    "val Cart.key: String = …",
    "-private val Cart.token",
    "fun Cart.show(id: Int): String",
    "GET /carts/{id} -> show",
    "const val Cart.MAX = …",
    "interface Sized",
    "fun Sized.size(): Int",
  ]);
});

test("what the grammar misreads is mended", async () => {
  const source = `class Bytes
internal constructor(
  val size: Int,
) {
  fun end() {
    final = true
  }
}
@OptIn(Unsafe::class)
actual class Sum {
  private var sum = of(0)
}`;
  const { symbols, problems } = (await mapOf({ "A.kt": source }, [kotlin()])).file("A.kt");
  expect(symbols.map(({ name, line }) => `${name} ${line}`)).toEqual([
    "Bytes 1",
    "size 3",
    "end 5",
    "Sum 10",
    "sum 11",
  ]);
  expect(problems).toEqual([]);
});

const files = {
  "kotlin/a/Order.kt": "package a\nclass Order {\n  fun total(): Int = 1\n}",
  "kotlin/a/Labels.kt": "package a\nfun Order.label() = total() ✓",
  "kotlin/a/Main.kt": `package a
import b.Tax
fun run(orders: List<Order>, tax: Tax) {
  for (order in orders) order.total() ✓
  val made = Order()
  made.total() ✓
  made.label()
  tax.total()
}`,
  "java/b/Tax.java": `package b;
import a.Order;
public class Tax {
  public int total() { return new Order().total(); } ✓
}`,
};

test("edges reach extensions of the same package, and go to and from Java", async () => {
  const plain = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("✓", "")]));
  const map = await mapOf(plain, [java(), kotlin()]);
  expect(edgesOf(map, "kotlin/a/Main.kt")).toEqual(["java/b/Tax.java", "kotlin/a/Labels.kt", "kotlin/a/Order.kt"]);
  expect(edgesOf(map, "java/b/Tax.java")).toEqual(["kotlin/a/Order.kt"]);
});

test("uses follow inferred types, an extension's receiver and Java's calls", async () => {
  const { found, wanted } = await markedUses(files, "Order.total", java(), kotlin());
  expect(found).toEqual(wanted);
});

test("no edge leads to a private declaration, or to the code of another platform", async () => {
  const caller = "fun run(text: String) = text.shout().hide()";
  const map = await mapOf(
    {
      "src/commonMain/Hide.kt": "private fun String.hide() = this",
      "src/jvmMain/Shout.kt": "fun String.shout() = this",
      "src/commonMain/Run.kt": caller,
      "src/jsMain/Run.kt": caller,
      "src/jvmTest/Run.kt": caller,
    },
    [kotlin()],
  );
  const edges = ["commonMain", "jsMain", "jvmTest"].map((set) => edgesOf(map, `src/${set}/Run.kt`));
  expect(edges).toEqual([[], [], ["src/jvmMain/Shout.kt"]]);
});

test("a class that delegates keeps its members, as do bodies nested on one line", async () => {
  const source = `class Cart(list: Items) : Items by list {
    fun total() = 1
}
enum class Tax { LOW { override fun rate() = 1 }; open fun rate() = 0 }`;
  const map = await mapOf({ "Cart.kt": source }, [kotlin()]);
  expect(signaturesOf(map, "Cart.kt")).toEqual([
    "class Cart(list: Items) : Items by …",
    "fun Cart.total()",
    "enum class Tax",
    "Tax.LOW",
    "override fun LOW.rate()",
    "open fun Tax.rate()",
  ]);
});

test("uses are found through `it`, a lambda's receiver, a test of a type and a name in a string", async () => {
  const source = `class Doc(val id: Int) {
    fun label() = "doc $id" ✓
}
class Other(val id: Int)
class Shelf(val docs: List<Doc>, val any: Any) {
    fun run(doc: Doc?, other: Other) {
        docs.forEach { it.id } ✓
        docs.map { one -> one.id } ✓
        doc?.let { it.id } ✓
        with(doc) { id } ✓
        other.also { it.id }
        later { it.id } ?
        if (any is Doc) any.id ?
    }
}`;
  const { found, wanted } = await markedUses({ "Doc.kt": source }, "Doc.id", kotlin());
  expect(found).toEqual(wanted);
});

test("Java finds a file's functions under its JvmName", async () => {
  const map = await mapOf(
    {
      "shop/text.kt": '@file:JvmName("Texts")\npackage shop\nfun shout() = 1',
      "app/Main.java": "package app;\nimport shop.Texts;\nclass Main {}",
    },
    [java(), kotlin()],
  );
  expect(edgesOf(map, "app/Main.java")).toEqual(["shop/text.kt"]);
});
