import { c, java, kotlin, php, proto, ruby, shell, sql, terraform } from "orchestration-kit/plugins";
import { describe, expect, test } from "vitest";
import { mapOf } from "./support.ts";

/** The fault goes in place of the `§`, and `last` is declared on the line with the `✓`. */
const SOURCES = [
  ["A.kt", kotlin, 'class A {\n  fun first() {\n    §\n  }\n\n  fun last() { ✓\n    say("x")\n  }\n}', "A"],
  ["A.java", java, 'class A {\n  void first() {\n    §\n  }\n\n  void last() { ✓\n    say("x");\n  }\n}', "A"],
  [
    "A.php",
    php,
    '<?php\nclass A\n{\n  function first()\n  {\n    §\n  }\n\n  function last() ✓\n  {\n    say("x");\n  }\n}',
    "A",
  ],
  ["a.rb", ruby, 'class A\n  def first\n    §\n  end\n\n  def last ✓\n    say("x")\n  end\nend', "A"],
  ["a.c", c, 'void first(void) {\n  §\n}\n\nvoid last(void) { ✓\n  say("x");\n}'],
  ["a.cc", c, 'namespace n {\n\nvoid A::first() {\n  §\n}\n\nvoid A::last() { ✓\n  say("x");\n}\n\n}', "A"],
  ["a.sh", shell, 'first() {\n  say\n  §\n}\n\nlast() { ✓\n  say "x"\n}'],
  ["a.proto", proto, "message first {\n  §\n}\n\nmessage last { ✓\n}"],
  ["a.sql", sql, "CREATE TABLE first (\n  §\n);\n\nCREATE TABLE last (id int); ✓"],
  ["a.tf", terraform, 'variable "first" {\n  §\n}\n\nvariable "last" { ✓\n  default = "x"\n}'],
];

describe.each(["x = $% ?? ~> y;", "call(1,", 'x = "open', "if (x) {"])("after the line `%s`", (fault) => {
  test.each(SOURCES)("%s keeps what follows", async (path, plugin, source, parent = undefined) => {
    const text = `${source.replace("§", () => fault).replace(" ✓", "")}\n`;
    const { symbols } = (await mapOf({ [path]: text }, [plugin()])).file(path);
    const last = symbols.find(({ name }) => name.endsWith("last"));
    const line = source.split("\n").findIndex((one) => one.includes("✓")) + 1;
    expect({ line: last?.line, parent: last?.parent }).toEqual({ line, parent });
  });
});

test("the line that was passed over is reported, and the rest of its function still makes edges", async () => {
  const files = { "A.kt": "class A {\n  fun first() {\n    if (x) {\n    B()\n  }\n}\n", "B.kt": "class B\n" };
  const { problems, imports } = (await mapOf(files, [kotlin()])).file("A.kt");
  expect(problems).toEqual([{ message: "syntax error", line: 3 }]);
  expect(imports).toMatchObject([{ path: "B.kt" }]);
});
