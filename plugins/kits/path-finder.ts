// Finds a file by the end of its path, for imports whose search folders only the build knows.
import { posix } from "node:path";
import { groupBy } from "orchestration-kit";

/** Returns a function that gives the paths which end in some whole folders and a file's name, such as `net/http.h`. */
export function pathFinder(paths: readonly string[]): (ending: string) => string[] {
  const byName = groupBy(paths, (path) => posix.basename(path));
  return (ending) => byName.get(posix.basename(ending))?.filter((path) => `/${path}`.endsWith(`/${ending}`)) ?? [];
}
