import fc from "fast-check";
import { expect, test } from "vitest";
import { hasHit, isTrivial, literalsOf } from "../../../engine/tool-calls/pattern.ts";
import { shellAccesses } from "../../../engine/tool-calls/shell/script.ts";

const described = (command) =>
  shellAccesses(command, "/r", "/root").map(({ does, place, searches = [], words = [], only }) =>
    [does, place && `${place.cwd}:${place.path}`, ...words, ...searches.map((one) => one.pattern), ...(only ?? [])]
      .filter(Boolean)
      .join(" "),
  );

test.each([
  ["head -n 5 a.ts 'b c.ts'", ["look /r:a.ts", "look /r:b c.ts"]],
  ["(cd src; cat a.ts); cat b.ts", ["look /r/src:a.ts", "look /r:b.ts"]],
  ["sed -n -e 1,9p a.ts; sed -i.bak s/a/b/ b.ts", ["look /r:a.ts", "edit /r:b.ts"]],
  ["FOO=1 timeout 5 /bin/cat < a.ts 2>&1", ["look /r:a.ts"]],
  ['for f in a.ts b.ts; do if true; then nl "src/${f}"; fi; done', ["look /r:src/a.ts", "look /r:src/b.ts"]],
  ["m=map.md; grep -A3 -m 1 -e -x $m", ["look /r:map.md -x"]],
  ['echo "$(tail a.ts)" > out.txt', ["look /r:a.ts", "edit /r:out.txt"]],
  ["bash -lc 'rg -g \"*.cs\" Order'", ["look /r:. Order *.cs"]],
  ["cat map.md | rg one | grep two", ["look /r:map.md one"]],
  ["cat > a.ts <<'EOF'\ncat b.ts\nEOF", ["edit /r:a.ts"]],
  ["find src -name node_modules -prune -o -name '*.ts' -print", ["look /r:src *.ts"]],
  ["orch find --budget 9 cart total", ["query find cart total"]],
  ['cd "$(git rev-parse --show-toplevel)"; cd docs; cd -; cat "$(pwd)/a.ts"', ["look /root:/root/a.ts"]],
  ["export F=a.ts; cat $CLAUDE_PROJECT_DIR/$F", ["look /r:/root/a.ts"]],
  ["while read line; do echo; done < a.ts", ["look /r:a.ts"]],
  ["grep -v test map.md | grep login", ["look /r:map.md login"]],
  ["rg -T py x --glob '!src'", ["look /r:. x !src !*.{py,py,pyi}"]],
  ["find . -path '*/workflows/*.yml'; fd '\\.md$'", ["look /r:. workflows/*.yml", "look /r:. *.md"]],
  ["find src -maxdepth 1 -exec cat {} +; find lib | xargs head", ["look /r:src", "look /r:lib"]],
  ["npm exec orch find login", ["query find login"]],
  ["prettier $(find src); find . | xargs prettier; find . | wc -l; find . | xargs sed -i s/a/b/", []],
  ['rg --files | rg README; rg FAIL <<< "$log"; rg -h; find . -mtime -1', []],
  ["git commit -m 'cat a.ts' # cat b.ts", []],
  ["npm test | rg fail | tail -5", []],
  ["find . -type d; find . -name '*.ts' -exec prettier -w {} +", []],
])("%s", (command, accesses) => {
  expect(described(command)).toEqual(accesses);
});

test("no command makes the reader throw", () => {
  const pieces = [
    ..."'\"`$(){}|&;<>\\\n #=*~",
    "cat ",
    "grep ",
    "-e ",
    "cd ",
    "bash -c ",
    "for x in ",
    "do ",
    "done",
    "$x",
    "<<E",
    "find ",
  ];
  const commands = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(commands, (command) => Array.isArray(shellAccesses(command, "/r", "/root"))),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ["nested substitutions", `${"$(".repeat(20_000)}cat a${")".repeat(20_000)}`],
  ["nested groups", `${"{ (".repeat(10_000)}cat a`],
  ["a variable that doubles", `x=ab; ${"x=$x$x; ".repeat(5000)}cat $x`],
  ["many operands", `cat ${"a ".repeat(45_000)}`],
])("%s neither crash nor hang it", (_, command) => {
  expect(shellAccesses(command, "/r", "/root")).toBeInstanceOf(Array);
});

test.each([
  ["export (class|function) Foo", "extended", [["export class foo"], ["export function foo"]]],
  ["a\\|total(", "basic", [["a"], ["total("]]],
  ["^colou?r\\b.*[xy]+\\.ts", "extended", [["colo", "r", ".ts"]]],
  ["(?i)a.b", "fixed", [["(?i)a.b"]]],
  ["(?i)(foo)?bar{2}", "extended", [["bar"]]],
])("the pattern %s needs these literals", (pattern, dialect, literals) => {
  expect(literalsOf(pattern, dialect)).toEqual(literals);
});

test("a pattern that would backtrack for ever is judged at once", () => {
  const literals = literalsOf(`${"(a+|aa)+".repeat(100)}b`, "extended");
  expect([isTrivial(literals, 3), hasHit(literals, "a".repeat(100_000))]).toEqual([false, false]);
});
