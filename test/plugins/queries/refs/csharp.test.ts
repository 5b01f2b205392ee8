import { expect, test } from "vitest";
import { markedUses } from "../../../support/query.ts";

const STOCK = `namespace Shop;
public interface IStock { void Save(int id); }
public class Stock : IStock
{
    public void Save(int id) { }
}
public class Ledger { public void Save(int id) { } }`;
const using = (text) => ({ "Stock.cs": STOCK, "Use.cs": `namespace Shop;\n${text}` });

test.each([
  [
    "fields, parameters, results and patterns",
    "Stock.Save",
    using(`
class Orders(IStock stock, Ledger ledger)
{
    private readonly Dictionary<int, Stock> _byId = new();
    Stock Main { get; }
    async Task<Stock> Load() => null;
    async Task Run(object any, List<Stock> all, dynamic unknown)
    {
        stock.Save(1); ✓
        this.Main?.Save(1); ✓
        (await Load().ConfigureAwait(false)).Save(1); ✓
        if (_byId.TryGetValue(1, out var found)) found.Save(1); ✓
        foreach (var (_, one) in _byId) one.Save(1); ✓
        all.Where(s => s != null).ToList().ForEach(s => s.Save(1)); ✓
        if (any is Stock { } matched) matched.Save(1); ✓
        ((Stock)any).Save(1); ✓
        Action<int> later = Main.Save; ✓
        var text = $"{nameof(Main.Save)}"; ✓
        unknown.Save(1); ?
        ledger.Save(1);
        // stock.Save(1);
    }
}`),
  ],
  [
    "initializers, patterns and partial types",
    "Order.Total",
    {
      "Order.cs": "namespace Shop;\npublic partial class Order\n{\n    public int Total { get; set; }\n}",
      "More.cs":
        "namespace Shop;\npublic partial class Order\n{\n    int Twice() => Total * 2; ✓\n    int Hidden(int Total) => Total;\n}",
      "Use.cs": `using Shop;
Order first = new() { Total = 1 }; ✓
var big = first switch { { Total: > 9 } => true, _ => false }; ✓
var totals = from order in new List<Order>() select order.Total; ✓
var other = new { Total = 1 }.Total;`,
    },
  ],
  [
    "extension methods by their receivers",
    "StockExtensions.Print",
    {
      "Stock.cs": STOCK,
      "A.cs":
        "namespace Shop;\nstatic class StockExtensions\n{\n    public static void Print(this IStock stock) { }\n}",
      "B.cs":
        "namespace Shop;\nstatic class LedgerExtensions\n{\n    public static void Print(this Ledger ledger) { }\n}",
      "Use.cs":
        "namespace Shop;\nclass Use\n{\n    void A(Stock stock) => stock.Print(); ✓\n    void B(Ledger ledger) => ledger.Print();\n}",
    },
  ],
  [
    "a type under an alias, and as a property's name",
    "A.cs:Color",
    {
      "A.cs": "namespace Paint;\npublic enum Color { Red }",
      "B.cs": "namespace Print;\npublic class Color { }",
      "C.cs":
        "using Paint;\nclass Wall\n{\n    Color Color { get; } ✓\n    bool IsRed => Color.Red == 0; ✓\n    object Own => Color;\n}",
      "D.cs": "using Tint = Paint.Color;\nusing Print;\nclass Page\n{\n    Tint tint; ✓\n    Color color;\n}",
    },
  ],
  [
    "an attribute without its suffix",
    "AuditAttribute",
    {
      "A.cs": "class AuditAttribute : Attribute { }",
      "B.cs": "class B\n{\n    [Audit] ✓\n    void Run() { }\n}",
    },
  ],
  [
    "a private field, in each branch of an #if",
    "Clock._ticks",
    {
      "A.cs":
        "class Clock\n{\n    private int _ticks;\n#if DEBUG\n    int A() => _ticks; ✓\n#else\n    int B() => _ticks; ✓\n#endif\n}",
    },
  ],
])("%s", async (_, target, files) => {
  const { found, wanted } = await markedUses(files, target);
  expect(found).toEqual(wanted);
});
