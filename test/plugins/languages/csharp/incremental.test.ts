import fc from "fast-check";
import { expect, test } from "vitest";
import { extract } from "../../../../plugins/languages/csharp/extract/extract.ts";
import { link } from "../../../../plugins/languages/csharp/link/link.ts";
import { hashedSummary } from "../../../../plugins/languages/csharp/name-hashes.ts";
import { repoWith } from "../../../support/repo.ts";
import { project } from "./support.ts";

const PROJECTS = {
  "a/a.csproj": project('<ProjectReference Include="../b/b.csproj" /><Using Include="N.C" Alias="Z" />'),
  "b/b.csproj": project(),
};

/** A file as linking sees it. `decoded` collects the paths whose data was asked for. */
function fileOf(path, text, decoded = new Set()) {
  const { data, ast } = extract(text);
  const kept = new Map(hashedSummary(ast));
  return {
    path,
    keptBytes: (name) => kept.get(name),
    get data() {
      decoded.add(path);
      return data;
    },
  };
}

const manifests = {
  has: (path) => path in PROJECTS,
  read: (path) => PROJECTS[path],
  matching: (pattern) => Object.keys(PROJECTS).filter((path) => pattern.test(path)),
  remember: (_, work) => work(),
};
const linked = (files, changes = undefined) => link({ ...manifests, files, ...changes });

test("a new class relinks the files that mention it, and decodes no stranger", () => {
  const decoded = new Set();
  const texts = {
    "a/Edited.cs": "class E : Base { }",
    "a/Waiting.cs": "class W : Fresh { }",
    "a/Base.cs": "class Base { }",
    "a/Stranger.cs": "class S : E { }",
  };
  const [before, ...others] = Object.entries(texts).map(([path, text]) => fileOf(path, text, decoded));
  const after = fileOf("a/Edited.cs", "using System; class E : Base { } class Fresh { }");
  const answer = linked([after, ...others], { edits: [{ before, after }] });
  expect([...answer.keys()]).toEqual(["a/Edited.cs", "a/Waiting.cs"]);
  expect(answer.get("a/Waiting.cs")).toMatchObject([{ path: "a/Edited.cs" }]);
  expect(decoded).not.toContain("a/Stranger.cs");
});

// Few names, so that they keep hiding and extending each other.
const name = fc.constantFrom("A", "B", "C", "D");
const reference = fc.oneof(name, name, fc.constantFrom("N.A", "M.B", "A.B", "B.C", "Z", "Y", "Foreign"));
const template = (parts, ...values) => fc.tuple(...values).map((chosen) => String.raw(parts, ...chosen));
const some = (item, maxLength) => fc.array(item, { maxLength }).map((items) => items.join(" "));
const base = fc.oneof(fc.constant(""), template`: ${reference}`);
const member = fc.oneof(
  template`public class ${name} ${base} { }`,
  template`public ${fc.constantFrom("", "static")} int ${name};`,
  template`${reference} f;`,
  template`int g = ${reference}.${name} + ${name};`,
  template`void M(${reference} r) => r.Go();`,
  template`public static void Go(this ${reference} r) { }`,
  fc.constant("public void Go() { }"),
  template`public ${name} On() => null;`,
  template`public static ${name} On(this ${name} r) => r;`,
  template`void M(${reference} r) => r.On().Go();`,
);
const type = template`${fc.constantFrom("public", "public partial", "file", "")} class ${name} ${base} { ${some(member, 3)} }`;
const conditional = template`
#if X
${type}
#endif
`;
const using = template`${fc.constantFrom("", "", "", "global")} using ${fc.constantFrom("N", "M", "static A", "static N.B", "Y = A", "Y = M.B")};`;
const source = template`${some(using, 2)} ${fc.constantFrom("", "", "namespace N;", "namespace M;", "namespace N.A;")} ${some(fc.oneof(type, type, type, conditional), 2)}`;
const PATHS = ["a/1.cs", "a/2.cs", "a/3.cs", "b/4.cs", "b/5.cs", "6.cs"];

test("after any files are edited, added and removed, the links that are kept are those of a cold run", () => {
  const textOrNone = fc.option(source);
  const texts = fc.array(textOrNone, { minLength: PATHS.length, maxLength: PATHS.length });
  const changes = fc.dictionary(fc.constantFrom(...PATHS), textOrNone, { minKeys: 1, maxKeys: 2 });
  const fileOrNone = (path, text) => (text === null ? undefined : fileOf(path, text));
  fc.assert(
    fc.property(texts, changes, (texts, changes) => {
      const old = PATHS.map((path, at) => fileOrNone(path, texts[at]));
      const now = PATHS.map((path, at) => (path in changes ? fileOrNone(path, changes[path]) : old[at]));
      const edits = old
        .map((before, at) => ({ before, after: now[at] }))
        .filter(({ before, after }) => before && after && before !== after);
      const added = now.filter((file, at) => file && !old[at]);
      const removed = old.filter((file, at) => file && !now[at]);
      const files = now.filter(Boolean);
      const kept = new Map([...linked(old.filter(Boolean)), ...linked(files, { edits, added, removed })]);
      for (const { path } of removed) kept.delete(path);
      expect(kept).toEqual(linked(files));
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});

test("a series of edits gives the same bytes as a cold run", () => {
  const repo = repoWith({
    ...PROJECTS,
    "a/User.cs": "using N; class User : Child { Pin pin; void M(Child c) => c.Go(); }",
    "a/Pin.cs": "class Pin { }",
    "b/Child.cs": "namespace N; public class Child { }",
    "b/Base.cs": "namespace N; public class Base { }",
    "b/More.cs": "",
  });
  const steps = [
    [{ "b/Base.cs": "namespace N; public class Base { public class Pin { } }" }, "a/Pin.cs, b/Child.cs"],
    [{ "b/Child.cs": "namespace N; public class Child : Base { }" }, "b/Base.cs, b/Child.cs"],
    [
      { "b/More.cs": "namespace N; public static class E { public static void Go(this Base b) { } }" },
      "b/Base.cs, b/Child.cs, b/More.cs",
    ],
    [{ "a/a.csproj": project() }, "a/Pin.cs"],
  ];
  repo.sh("orch generate");
  for (const [files, imports] of steps) {
    repo.write(files).sh("orch generate");
    const warm = repo.map("depgraph.md");
    expect(warm).toContain(`a/User.cs imports ${imports}\n`);
    repo.sh("rm -rf .git/orchestration .orchestration && orch generate");
    expect(repo.map("depgraph.md")).toBe(warm);
  }
});
