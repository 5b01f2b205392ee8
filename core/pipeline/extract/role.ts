// What a file is for, judged by its path: by the customs that all languages share, and by its own language's.
import type { Conventions } from "../../api/map.ts";

export type Role = "test" | "config";

const TEST_FOLDER = /(?:^|\/)(?:tests|specs?|__tests__|e2e|[^/]+\.\w*Tests?)\//i;
const TEST_NAME = /[._-](?:test|spec)\.\w+$/;
const CONFIG_NAME = /\.(?:config|conf)\.\w+$|(?:^|\/)\.[^/]+$/;

export function roleOf(path: string, { tests, nestedTestFolders = true, configs }: Conventions = {}): Role | undefined {
  const isInPlainTestFolder = path.startsWith("test/") || (nestedTestFolders && path.includes("/test/"));
  if (isInPlainTestFolder || TEST_FOLDER.test(path) || TEST_NAME.test(path) || tests?.test(path)) return "test";
  return CONFIG_NAME.test(path) || configs?.test(path) ? "config" : undefined;
}
