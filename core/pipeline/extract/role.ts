// What a file is for, judged by its path: by the customs that all languages share, and by its own language's.
import type { Conventions } from "../../api/map.ts";
import type { Settings } from "../../config/saved.ts";
import { pathMatcher } from "../../globs.ts";

export type Role = "test" | "config";

const TEST_FOLDER = /(?:^|\/)(?:tests|specs?|__tests__|e2e|[^/]+\.\w*Tests?)\//i;
const TEST_NAME = /[._-]test\.\w+$|\.spec\.\w+$/;
/** A model is as likely to be called `item-spec.ts` as a test is, so its text decides. */
const MAY_BE_TEST_NAME = /[_-]spec\.\w+$/;
const DECLARES_TESTS =
  /^[ \t]*(?:\w+\.)?(?:describe|context|feature|suite|it|test)\b[\w.]* ?[("'A-Z]|\b(?:def test_|assert)/m;
const CONFIG_NAME = /\.(?:config|conf)\.\w+$|(?:^|\/)\.[^/]+$/;

export function roleOf(path: string, text: string, conventions: Conventions = {}): Role | undefined {
  const { tests, nestedTestFolders = true, configs } = conventions;
  const isInPlainTestFolder = path.startsWith("test/") || (nestedTestFolders && path.includes("/test/"));
  const isNamedAsTest = TEST_NAME.test(path) || (MAY_BE_TEST_NAME.test(path) && DECLARES_TESTS.test(text));
  if (isInPlainTestFolder || TEST_FOLDER.test(path) || isNamedAsTest || tests?.test(path)) return "test";
  return CONFIG_NAME.test(path) || configs?.test(path) ? "config" : undefined;
}

/** What the config says of a path, or `undefined` where it leaves that to the languages. */
export type Overrides = Record<"generated" | "tests", (path: string) => boolean | undefined>;

export const overridesOf = ({ generated, tests }: Pick<Settings, keyof Overrides>): Overrides => ({
  generated: overrideOf(generated),
  tests: overrideOf(tests),
});

function overrideOf(globs: readonly string[] = []): (path: string) => boolean | undefined {
  if (globs.length === 0) return () => undefined;
  const isIn = pathMatcher(globs.filter((glob) => !glob.startsWith("!")));
  const isOut = pathMatcher(globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])));
  return (path) => (isOut(path) ? false : isIn(path) || undefined);
}
