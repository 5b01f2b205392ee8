// What a file is for, judged by the conventions of its ecosystem.
import { posix } from "node:path";
import type { CodeMap, MappedFile } from "orchestration-kit";

const TEST_FOLDER = /(?:^|\/)(?:tests|specs?|__tests__|e2e|[^/]+\.\w*Tests?)\//i;
/** A `test` folder below a Python package's root is more often a library for writing tests, as `django/test` is. */
const PLAIN_TEST_FOLDER = /^test\/|\/test\/(?!.*\.pyi?$)/;
const TEST_FILE = /[._-](?:test|spec|cy)(?:-d)?\.\w+$|(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$|Tests?\.cs$/;

export const isTest = (path: string): boolean =>
  TEST_FOLDER.test(path) || PLAIN_TEST_FOLDER.test(path) || TEST_FILE.test(path);

const STARTS_A_PROGRAM = /(?:^|\/)(?:__main__|manage|Program)\.\w+$/;
const HEADS_A_PACKAGE =
  /^(.*?)(?:(?:src|lib)\/)?(?:(?:[^/]+\/)?(?:__init__|main|cli|[aw]sgi)\.py|(?:index|main|cli|app|server)\.\w+)$/;
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.py|setup\.cfg)$/;
const ASIDE = /(?:^|\/)(?:examples?|samples?|docs?|benchmarks?|fixtures?)\//i;

/** Where reading starts: programs, and the front file of each package. The shallowest come first. */
export function entryPoints({ files, repo }: Pick<CodeMap, "files" | "repo">): string[] {
  const manifests = repo.paths.filter((path) => MANIFEST.test(path));
  const packages = new Set(["", ...manifests.map((path) => path.slice(0, path.lastIndexOf("/") + 1))]);
  const declared = new Set(manifests.flatMap((path) => declaredIn(path, repo.read(path))));
  const headsPackage = (path: string) =>
    [...packages].some(
      (folder) => path.startsWith(folder) && HEADS_A_PACKAGE.exec(path.slice(folder.length))?.[1] === "",
    );
  const isEntry = ({ path }: MappedFile) =>
    (declared.has(path) || STARTS_A_PROGRAM.test(path) || (HEADS_A_PACKAGE.test(path) && headsPackage(path))) &&
    !isTest(path) &&
    !ASIDE.test(path);
  const depth = (path: string) => path.split("/").length;
  return files
    .filter(isEntry)
    .map(({ path }) => path)
    .sort((a, b) => depth(a) - depth(b));
}

function declaredIn(manifest: string, text = ""): string[] {
  if (!manifest.endsWith(".json")) return [];
  try {
    const { bin, main, module, source } = JSON.parse(text);
    return [main, module, source, ...(typeof bin === "object" ? Object.values(bin ?? {}) : [bin])]
      .filter((path) => typeof path === "string")
      .map((path) => posix.join(posix.dirname(manifest), path));
  } catch {
    return [];
  }
}
