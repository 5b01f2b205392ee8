import { proto, shell, sql, terraform } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses, projectOf } from "../../support/query.ts";
import { edgesOf, mapOf, signaturesOf } from "./support.ts";

test("a script has edges to what it sources and runs, and its calls are bound through them", async () => {
  const files = {
    "ci/lib/log.sh": "TOKEN=secret\nsay() { local a=1; }",
    "lib/log.sh": "say() { :; }",
    "ci/test.sh": '[[ $1 == a* ]] && case "$1" in a|b) : ;; esac',
    "ci/run.sh": 'source "$(dirname "$0")/lib/log.sh"\n./ci/test.sh\nsay hello',
  };
  const map = await mapOf(files, [shell()]);
  expect(signaturesOf(map, "ci/lib/log.sh")).toEqual(["TOKEN=…", "say()"]);
  expect(edgesOf(map, "ci/run.sh")).toEqual(["ci/lib/log.sh", "ci/test.sh lazy"]);
  const { found, wanted } = await markedUses(
    { ...files, "ci/run.sh": `${files["ci/run.sh"]} ✓` },
    "ci/lib/log.sh:say",
    shell(),
  );
  expect(found).toEqual(wanted);
});

test("a table's columns are its members in any dialect, and constraints are not", async () => {
  const map = await mapOf(
    {
      "1.sql": `-- CREATE TABLE old (id int);
CREATE TABLE IF NOT EXISTS \`memo\` (
  \`id\` INT NOT NULL, key varchar(10) DEFAULT 'secret, it\\'s', price numeric(10, 2),
  PRIMARY KEY (id), KEY by_price (price)
);`,
      "2.sql": `ALTER TABLE public."memo" ADD COLUMN pinned boolean, ADD CONSTRAINT c CHECK (true);
CREATE OR REPLACE FUNCTION spend(who text DEFAULT 'secret') RETURNS int AS $$ CREATE TABLE local (a int); $$;`,
    },
    [sql()],
  );
  expect(signaturesOf(map, "1.sql")).toEqual([
    "table memo",
    "memo.id INT",
    "memo.key varchar(10)",
    "memo.price numeric(10, 2)",
  ]);
  expect(signaturesOf(map, "2.sql")).toEqual(["memo.pinned boolean", "function spend(who text)"]);
  expect(edgesOf(map, "2.sql")).toEqual(["1.sql"]);
});

test("a question about columns gets the fullest statement that creates the table", async () => {
  const files = {
    "1.sql": "CREATE TABLE memos (id int);",
    "latest.sql": "CREATE TABLE memos (\n  id int,\n  body text\n);",
    "grid.ts": "export function memoColumns(memo) { return memo.columns; }",
  };
  const answer = await (await projectOf(files, sql())).run("context", { words: ["what columns does memo have?"] });
  expect(answer.text()).toMatch(/^latest\.sql:1-4 memos\n[\s\S]*body text/);
});

const SERVICE = `import "shop/money.proto";
message Order {
  option (a) = { b: 1 };
  map<string, int32> counts = 1 [default = 2];
  oneof payer { string card = 2; }
  enum State { OPEN = 0; }
  reserved 3;
}
service Orders {
  rpc GetOrder(Order) returns (stream Order) { option (http) = { get: "/secret" }; }
}`;

test("a message's fields and a service's rpcs are members", async () => {
  const files = { "api/shop/orders.proto": SERVICE, "api/shop/money.proto": "", "old/shop/money.proto": "" };
  const map = await mapOf(files, [proto()]);
  expect(signaturesOf(map, "api/shop/orders.proto")).toEqual([
    "message Order",
    "map<string, int32> Order.counts",
    "string Order.card",
    "enum Order.State",
    "State.OPEN",
    "service Orders",
    "rpc Orders.GetOrder(Order) returns (stream Order)",
  ]);
  expect(edgesOf(map, "api/shop/orders.proto")).toEqual(["api/shop/money.proto"]);
});

test("an rpc's uses are its handlers and callers in any language", async () => {
  const files = { "a.proto": SERVICE, "a.py": "def GetOrder(request): pass ?", "a.ts": "client.getOrder({}); ?" };
  const { found, wanted } = await markedUses(files, "Orders.GetOrder", proto());
  expect(found).toEqual(wanted);
});

test("Terraform's blocks go by their addresses, which hold within a module", async () => {
  const main = `locals {
  tags = { inner = "}" }
}
resource "aws_vpc" "main" {
  text = <<-EOT
    resource "no" "block" { \${var.region}
  EOT
}
module "net" { source = "./net" }
module "far" { source = "git::https://me:secret@example.com/far.git?ref=1" }`;
  const files = { "main.tf": main, "vars.tf": 'variable "region" {}', "net/vars.tf": 'variable "region" {}' };
  const map = await mapOf(files, [terraform()]);
  expect(signaturesOf(map, "main.tf")).toEqual([
    "local local.tags",
    "resource aws_vpc.main",
    "module module.net",
    "module module.far",
  ]);
  expect(edgesOf(map, "main.tf")).toEqual(["net/vars.tf", "vars.tf"]);
  expect(map.file("main.tf").packages).toEqual(["git::https://example.com/far.git"]);
  const { found } = await markedUses(files, "vars.tf:var.region", terraform());
  expect(found.filter((use) => use.startsWith("main.tf:6 "))).toHaveLength(1);
});

test("a script is run behind options and sudo, and a trap calls its handler", async () => {
  const files = { "a.sh": "", "b.sh": "", "run.sh": "clean() { :; }\nbash -e a.sh\nsudo ./b.sh\ntrap clean EXIT" };
  expect(edgesOf(await mapOf(files, [shell()]), "run.sh")).toEqual(["a.sh lazy", "b.sh lazy"]);
  const { found, wanted } = await markedUses({ "run.sh": `${files["run.sh"]} ✓` }, "clean", shell());
  expect(found).toEqual(wanted);
});

test.each([
  ["-- see `docs`\nCREATE TABLE t (a text DEFAULT 'C:\\', b int);", ["table t", "t.a text", "t.b int"]],
  ["CREATE TABLE `t` (a int, #it's\n b int);", ["table t", "t.a int", "t.b int"]],
  ["ALTER TABLE t ADD (a int, b int), RENAME COLUMN c TO d;", ["t.a int", "t.b int", "t.d"]],
  ['CREATE FUNCTION f(a int[] = ARRAY[1, 2], b text = concat("x", "secret"));', ["function f(a int[], b text)"]],
])("%s has its symbols and no value", async (source, signatures) => {
  expect(signaturesOf(await mapOf({ "a.sql": source }, [sql()]), "a.sql")).toEqual(signatures);
});

test("tables are named in a routine's body and in a list, and under a new name", async () => {
  const map = await mapOf(
    {
      "1.sql": "CREATE TABLE a (id int);",
      "2.sql": "ALTER TABLE old RENAME TO b;",
      "3.sql": "CREATE FUNCTION f() RETURNS int AS $$ SELECT 1 FROM a x, b y $$;",
    },
    [sql()],
  );
  expect(edgesOf(map, "3.sql")).toEqual(["1.sql", "2.sql"]);
});

test("a module's address loses a password that has a slash in it", async () => {
  const map = await mapOf({ "main.tf": 'module "a" { source = "git::https://me:se/cret@host/a.git" }' }, [terraform()]);
  expect(map.file("main.tf").specifiers.map(({ specifier }) => specifier)).toEqual(["git::https://host/a.git"]);
});

test("a shell function with colons in its name is a target", async () => {
  const { found, wanted } = await markedUses(
    { "run.sh": "log::info() { :; }\nlog::info hello ✓" },
    "log::info",
    shell(),
  );
  expect(found).toEqual(wanted);
});
