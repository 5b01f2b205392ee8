import { defineLanguage } from "orchestration-kit";
import { go } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { markedUses, projectOf } from "../../support/query.ts";

const tester = languageTester(go());
const edges = (map, path) => map.file(path).imports.map((edge) => edge.path);

test("signatures hold no value, tag or body", () =>
  tester.check({
    path: "a.go",
    source: `package a
import "net/http"
const token, Other = "secret", "secret"
type Stack[T any] struct {
	Items []T \`json:"secret"\`
	http.Handler
}
type Store interface { Get(id int) (string, error) }
func (s *Stack[T]) Push(item T) { var local = "secret" }
`,
    symbols: [
      { name: "token", export: "internal", signature: "const token, Other = …" },
      { name: "Other", export: "named" },
      { name: "Stack", kind: "struct", signature: "type Stack[T any] struct" },
      { name: "Items", parent: "Stack", signature: "Stack.Items []T" },
      { name: "Store", signature: "type Store interface" },
      { name: "Get", signature: "Store.Get(id int) (string, error)" },
      { name: "Push", parent: "Stack", signature: "func Stack.Push(item T)" },
    ],
    imports: ["net/http"],
  }));

test.each(["var A int", "type A struct{}"])("a file may end in `%s` with no line end", (last) =>
  tester.check({ path: "a.go", source: `package a\n${last}`, symbols: [{ name: "A", endLine: 2 }] }),
);

test("edges go to the files that declare what is used, across modules", async () => {
  const map = await tester.map({
    "go.work": "go 1.22\nuse (\n\t./app\n\t./lib\n)\n",
    "app/go.mod": "module shop\r\nrequire (\r\n\texample.org/log v1.0.0\r\n)\r\nreplace example.org/old => ../fork\r\n",
    "app/main.go": `package main
import ("fmt"; "example.org/log/level"; "example.com/lib/v2/store"; _ "example.org/old"; "shop/gone")
func main() { for unused := range 3 { use(unused) }; unused := 1; store := store.Open(); store.Close(); fmt.Println(helper(), unused) }`,
    "app/helper.go": "package main\nfunc helper() {}",
    "app/unused.go": "package main\nvar unused int",
    "lib/go.mod": "module example.com/lib/v2",
    "lib/store/open.go": "package store\ntype DB struct{}\nfunc Open() *DB {}",
    "lib/store/close.go": "package store\nfunc (d *DB) Close() {}",
    "lib/store/other.go": "package store\nfunc Other() {}",
    "fork/init.go": "package old\nfunc init() {}",
    "fork/init_test.go": "package old",
  });
  expect(edges(map, "app/main.go")).toEqual([
    "app/helper.go",
    "fork/init.go",
    "lib/store/close.go",
    "lib/store/open.go",
  ]);
  expect(map.file("app/main.go")).toMatchObject({ packages: ["example.org/log"], unresolved: ["shop/gone"] });
});

const shop = {
  "go.mod": "module shop",
  "store/db.go": `package store
type DB struct{ Name string }
type Saver interface{ Save() }
type File struct{}
func (f File) Save(a int) {}
func Open() (*DB, error) {}`,
  "store/save.go": "package store\nfunc (d *DB) Save() {}",
  "main.go": `package main
import "shop/store"
type Wrapper struct{ *store.DB }
func run(all []*store.DB, w Wrapper, s store.Saver, f store.File) {
	db, err := store.Open()
	db.Save() ✓
	w.Save() ✓
	new(store.DB).Save() ✓
	s.Save() ✓
	f.Save(1)
	for _, one := range all {
		one.Save() ✓
	}
	mystery().Save() ?
}`,
};

test("refs follows results, embedding, loops and implicit interfaces to a method in another file", async () => {
  const { found, wanted } = await markedUses(shop, "DB.Save", go());
  expect(found).toEqual(wanted);
});

test("refs finds a field in a literal, and a function from its own package and others", async () => {
  const files = {
    "go.mod": "module shop",
    "a/a.go": "package a\ntype T struct{ Name string }\ntype U struct{ Name string }\nfunc New() T {}",
  };
  const field = await markedUses(
    { ...files, "a/b.go": 'package a\nvar x = []T{{Name: ""}} ✓\nvar y = U{Name: ""}' },
    "T.Name",
    go(),
  );
  expect(field.found).toEqual(field.wanted);
  const main = 'package main\nimport ("errors"; b "shop/a")\nvar x = b.New() ✓\nvar y = errors.New()';
  const made = await markedUses({ ...files, "a/b.go": "package a\nvar x = New() ✓", "main.go": main }, "New", go());
  expect(made.found).toEqual(made.wanted);
});

test("trace goes through an interface, and impact names only tests that run", async () => {
  const project = await projectOf(
    {
      "go.mod": "module shop",
      "a.go": "package a\ntype Saver interface{ Save() }\nfunc Run(s Saver) { s.Save() }",
      "db.go": "package a\ntype DB struct{}\nfunc (d DB) Save() { flush() }\nfunc flush() {}",
      "a_test.go": "package a\nfunc TestRun(t *T) { Run(nil) }",
      "help_test.go": "package a\nfunc help() { Run(nil) }",
    },
    go(),
  );
  const { data } = await project.run("trace", { from: "Run", to: "flush" });
  expect(data.steps.at(-1)).toMatchObject({ path: "db.go", name: "flush" });
  expect((await project.run("impact", { targets: ["a.go"], tests: true })).text().trim()).toBe("a_test.go");
});

test("a user's language of the same name replaces ours, whatever its plugin is called", async () => {
  const own = defineLanguage({ name: "go", files: ["cmd/*.go"], extract: () => ({ symbols: [] }) });
  const map = await languageTester(go(), { ...own, name: "golang" }).map({
    "cmd/a.go": "package a\nfunc A() {}",
    "b.go": "package b\nfunc B() { C() }",
  });
  expect(map.file("cmd/a.go").symbols).toEqual([]);
  expect(map.file("b.go")).toBeUndefined();
});

test("Ginkgo's specs and the tests of a Testify suite can be run", async () => {
  const project = await projectOf(
    {
      "go.mod": "module shop",
      "a.go": "package a\nfunc Run() {}",
      "spec_test.go": 'package a\nvar _ = Describe("a", func() { Run() })',
      "suite_test.go": "package a\nfunc (s *Suite) TestRun() { Run() }",
    },
    go(),
  );
  const { data } = await project.run("impact", { targets: ["a.go"] });
  expect(data.tests.sort()).toEqual(["spec_test.go", "suite_test.go"]);
});
