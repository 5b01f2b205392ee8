// Tells the code that runs the tests from the product, which a task is there to change.
import path from "node:path";
import { ECOSYSTEMS } from "../../../../engine/ecosystems/index.ts";
import type { Diff } from "./diff.ts";

const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|app|pkg|internal)\//;
const TOOLING_NAME = /test|spec|check|verify|script|tool|run|config|\bci\b|\.sh$/i;
/** A string that is the path of a test, a glob of tests or their folder. */
const NAMES_TESTS = /["'`](?:[^"'`\s]*[/._*])?(?:tests?|specs?|__tests__)(?:[/._][^"'`\s]*)?["'`]/;
const ENDINGS = ["", ".js", ".cjs", ".mjs", ".ts", ".json", ".py", ".rb", "/index.js", "/index.ts", "/__init__.py"];

/** The programs that the test command names and the files that those load, besides product code and test cases. */
export async function harnessOf(programs: Set<string>, diff: Diff): Promise<Set<string>> {
  const paths = new Set(diff.oldPaths);
  const textOf = async (file: string) => (await diff.before(file)) ?? "";
  const harness = new Set<string>();
  for (const file of programs) {
    if (!PRODUCT_FOLDER.test(file) || TOOLING_NAME.test(file) || NAMES_TESTS.test(await textOf(file)))
      harness.add(file);
  }
  for (const file of harness) {
    const folder = path.posix.dirname(file);
    for (const loaded of filesNamedIn(await textOf(file), folder, paths)) {
      const text = await textOf(loaded);
      const isBeside = folder !== "." && loaded.startsWith(`${folder}/`);
      if (!PRODUCT_FOLDER.test(loaded) && !holdsTests(loaded, text) && (isBeside || NAMES_TESTS.test(text)))
        harness.add(loaded);
    }
  }
  return harness;
}

/** A path in any string counts, since a harness may read or spawn a file as well as import it. */
function filesNamedIn(text: string, folder: string, paths: Set<string>): string[] {
  const strings = [...text.matchAll(/["'`]([\w./-]+)["'`]/g)].map(([, name = ""]) => name);
  const modules = [...text.matchAll(/^\s*(?:from|import) +([\w.]+)(?: +import +(\w+))?/gm)]
    .flatMap(([, module = "", member]) => (member ? [module, `${module}.${member}`] : [module]))
    .map((module) => module.replaceAll(".", "/"));
  return [...strings, ...modules]
    .flatMap((name) => [path.posix.join(folder, name), path.posix.join(".", name)])
    .flatMap((stem) => ENDINGS.map((ending) => stem + ending))
    .filter((file) => paths.has(file) && path.posix.basename(file) !== "package.json");
}

const holdsTests = (file: string, text: string): boolean =>
  ECOSYSTEMS.some(({ testSyntax }) => testSyntax?.files.test(file) && testSyntax.declaration.test(text));
