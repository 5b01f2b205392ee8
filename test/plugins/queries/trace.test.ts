import { expect, test } from "vitest";
import { projectOf } from "../../support/query.ts";

const SHOP = {
  "IStock.cs": "namespace Shop;\npublic interface IStock\n{\n    void Save(int id);\n}\n",
  "Stock.cs":
    "namespace Shop;\npublic class Stock(Ledger ledger) : IStock\n{\n    public void Save(int id) => ledger.Append(id);\n}\n",
  "Ledger.cs":
    "namespace Shop;\npublic class Ledger\n{\n    public void Append(int id) { }\n    public void Close() { }\n}\n",
  "Orders.cs": `namespace Shop;
[Route("api/[controller]")]
public class OrdersController(IStock stock, IBus bus)
{
    [HttpPost("{id}/ship")]
    public void Ship(int id)
    {
        stock.Save(id);
        bus.Publish(new Shipped(id));
    }
}
public record Shipped(int Id);`,
  "Mailer.cs": "namespace Shop;\npublic class Mailer\n{\n    public void Handle(Shipped message) { }\n}\n",
};
const trace = async (files, args) => (await (await projectOf(files)).run("trace", args)).text();

test("goes from a URL through an interface, and lists who listens where it hands over", async () => {
  expect(await trace(SHOP, { from: "POST /api/orders/42/ship" })).toBe(`POST /api/Orders/{id}/ship Orders.cs:6-10
  IStock.Save IStock.cs:4 (line 8)
    runs as Stock.Save Stock.cs:4
      Ledger.Append Ledger.cs:4 (line 4)
  Shipped Orders.cs:12 (line 9)
Hands over to whoever else uses:
  Shipped (Orders.cs:9): Mailer.cs:4 in Mailer.Handle`);
});

test("--to gives the shortest chain with each call's line, or says that there is none", async () => {
  expect(await trace(SHOP, { from: "Ship", to: "Ledger.Append" })).toMatch(
    /^OrdersController.Ship .*Stock.Save Stock.cs:4.*\n +Ledger.Append Ledger.cs:4, from line 4: .*ledger.Append\(id\);$/s,
  );
  expect(await trace(SHOP, { from: "Ship", to: "Ledger.Close" })).toMatch(/^No chain of calls.*Mailer.Handle/s);
});

test("follows functions passed as values and recursion, and finds an event by its name", async () => {
  const files = {
    "a.ts":
      'export function start(bus) {\n  [1].forEach(step);\n  bus.emit("job:done");\n}\nfunction step() {\n  start();\n}\n',
    "b.ts": 'export function listen(bus) {\n  bus.on("job:done", () => {});\n}\n',
  };
  expect(await trace(files, { from: "start" })).toBe(`start a.ts:1-4
  step a.ts:5-7 (line 2)
Hands over to whoever else uses:
  "job:done" (a.ts:3): b.ts:2 in listen`);
});

test("a call on an unknown receiver is marked as a guess", async () => {
  const files = {
    "a.py": "def insert(db):\n    db.batch_size()\n    db.get()\n",
    "b.py": "class Ops:\n    def batch_size(self): ...\n    def get(self): ...\n",
  };
  expect(await trace(files, { from: "insert" })).toBe("insert a.py:1-3\n  perhaps Ops.batch_size b.py:2 (line 2)");
});

test("an exception is no step, whatever it is called", async () => {
  const files = {
    "a.py":
      "from b import Denied, Receipt\ndef pay(user):\n    if user:\n        raise Denied()\n    return Receipt()\n",
    "b.py": "class Refusal(Exception): ...\nclass Denied(Refusal): ...\nclass Receipt: ...\n",
  };
  expect(await trace(files, { from: "pay" })).toBe("pay a.py:2-5\n  Receipt b.py:3 (line 5)");
});

test("an override runs only where the receiver could be of its type", async () => {
  const files = {
    "a.py":
      "from b import Repo, Recipes\ndef one(repo: Recipes):\n    repo.drop()\ndef any(repo: Repo):\n    repo.drop()\n",
    "b.py":
      "class Repo:\n    def drop(self): ...\nclass Users(Repo):\n    def drop(self): ...\nclass Recipes(Repo): ...\nclass Soups(Recipes):\n    def drop(self): ...\n",
  };
  expect((await trace(files, { from: "one" })).match(/runs as \S+/g)).toEqual(["runs as Soups.drop"]);
  expect((await trace(files, { from: "any" })).match(/runs as \S+/g)).toEqual([
    "runs as Users.drop",
    "runs as Soups.drop",
  ]);
});

test("an interface's member may run as that of a base class which does not name the interface", async () => {
  const files = {
    "A.cs": `interface IStore { void Drop(); }
interface IUsers : IStore { }
class Store : IStore
{
    public void Drop() { }
}
class Users : Store, IUsers { }
class App
{
    void Run(IUsers users) { users.Drop(); }
}`,
  };
  expect(await trace(files, { from: "App.Run" })).toContain("runs as Store.Drop");
});

test.each(["Log.Say", "log.Say"])(
  "%s with one argument is the overload that takes one, not the one with params",
  async (call) => {
    const first = call === "log.Say" ? "this ILog log, " : "";
    const project = await projectOf({
      "App.cs": `class App {\n  void Run(ILog log) { ${call}("hi"); }\n}\ninterface ILog { }\n`,
      "Log.cs": `static class Log {
  public static void Say(${first}string format, params object[] values) {
    Format();
  }
  public static void Say(${first}string text) { Print(); }
  static void Format() { }
  static void Print() { }
}`,
    });
    const text = (await project.run("trace", { from: "App.Run" })).text();
    expect([text.includes("Log.Print"), text.includes("Log.Format")]).toEqual([true, false]);
  },
);
