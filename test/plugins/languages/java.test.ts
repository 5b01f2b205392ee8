import { java } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";

const tester = languageTester(java());

test("signatures hold no value, annotation or body", () =>
  tester.check({
    path: "A.java",
    source: `package a;
import java.util.*;
@Named("secret")
public class A<T> extends B {
  private static final String KEY = "secret";
  static { new Runnable() { public void run() {} }; }
  public A(@Value("secret") int size) {}
  enum Level { LOW("secret") { void local() {} } }
  @interface Tag { String value() default "secret"; }
}
`,
    symbols: [
      { name: "A", line: 4, signature: "public class A<T> extends B" },
      { name: "KEY", kind: "constant", export: "internal", signature: "private static final String A.KEY = …" },
      { name: "A", kind: "constructor", signature: "public A.A(int size)" },
      "A.Level",
      { name: "LOW", signature: "Level.LOW" },
      "LOW.local",
      "A.Tag",
      { name: "value", signature: "String Tag.value() default …" },
    ],
    imports: ["java.util.*"],
  }));

test("edges follow imports, wildcards, the package and whole names", async () => {
  const map = await tester.map({
    "app/src/a/Main.java": `package a;
import b.*; import static c.Util.max; import java.util.List; import org.junit.Test; import c.Gone;
class Main { class Own {} Own own; Near near; Wild wild; d.Far far; }`,
    "app/src/a/Near.java": "package a; class Near {}",
    "app/src/a/Own.java": "package a; class Own {}",
    "another/src/a/Near.java": "package a; class Near {}",
    "b/Wild.java": "package b; public class Wild {}",
    "b/Unused.java": "package b; public class Unused {}",
    "c/Util.java": "package c; public class Util {}",
    "d/Far.java": "package d; public class Far {}",
  });
  const main = map.file("app/src/a/Main.java");
  expect(main.imports.map(({ path }) => path)).toEqual([
    "app/src/a/Near.java",
    "b/Wild.java",
    "c/Util.java",
    "d/Far.java",
  ]);
  expect(main).toMatchObject({ packages: ["org.junit"], unresolved: ["c.Gone"] });
});

test("refs tells a method from a field and from another type's, and follows interfaces and lists", async () => {
  const { found, wanted } = await markedUses(
    {
      "a/Sized.java": "package a; public interface Sized { int size(); }",
      "a/Box.java": `package a;
public class Box implements Sized {
  int size;
  public int size() { return size; }
  public static Box make() {}
  int twice(int size) { return size() * 2; } ✓
}`,
      "b/Main.java": `package b;
import a.*;
import java.util.List;
import static a.Box.make;
class Main {
  Box field;
  void run(Sized sized, List<Box> boxes, String text) {
    field.size(); ✓
    this.field.size = 1;
    sized.size(); ✓
    boxes.get(0).size(); ✓
    for (var box : boxes) box.size(); ✓
    make().size(); ✓
    new Box().size(); ✓
    use(Box::size); ✓
    text.size();
    use(one -> one.size()); ?
  }
}`,
    },
    "a/Box.java:4",
    java(),
  );
  expect(found).toEqual(wanted);
});

test("the syntax of Java 25 is no error, and a module is no package", async () => {
  const source = `import module java.base;
class A extends B {
  A(int size) { check(size); super(size); }
  int of(Object o) { return switch (o) { case C(int x), D _ -> 1; default -> 0; }; }
}`;
  const { problems, packages } = (await tester.map({ "A.java": source })).file("A.java");
  expect({ problems, packages }).toEqual({ problems: [], packages: [] });
});
