// Finds an include beside its file, through `compile_commands.json`, or by the end of its path.
import { posix } from "node:path";
import type { LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { nearestPath, pathFinder } from "orchestration-kit/kits";

const STANDARD =
  /^(?:[^.]+|(?:sys|arpa|net|netinet|linux)\/.*|(?:assert|ctype|dirent|dlfcn|errno|fcntl|float|inttypes|limits|locale|math|netdb|poll|pthread|setjmp|signal|std\w+|strings?|time|unistd|wchar|windows)\.h)$/;
const USUAL_FOLDER = /(?:^|\/)(?:include|inc|src|lib)\/$|^$/;

interface CompileCommand {
  directory?: string;
  file?: string;
  command?: string;
  arguments?: string[];
}

/** The folders on each source's include path, and under "" those of all, for headers. */
function searchPaths(repo: LinkContext): Record<string, string[]> {
  const text = repo.read("compile_commands.json") ?? repo.read("build/compile_commands.json") ?? "[]";
  const lists: Record<string, string[]> = {};
  try {
    for (const { directory = ".", file = "", command, arguments: words } of JSON.parse(text) as CompileCommand[]) {
      // The paths are those of the machine that built, so the repo's root there is told by a source's own path.
      const parts = posix.resolve("/", directory, file).split("/");
      const depth = parts.findIndex((_, at) => repo.has(parts.slice(at).join("/")));
      if (depth < 0) continue;
      const root = `${parts.slice(0, depth).join("/")}/`;
      const flags = (command ?? words?.join(" ") ?? "").matchAll(/\s-(?:I|iquote|isystem) ?"?([^\s"]+)/g);
      const folders = [...flags].map(([, folder = ""]) => posix.relative(root, posix.resolve("/", directory, folder)));
      lists[parts.slice(depth).join("/")] = folders;
    }
  } catch {
    repo.warn?.("compile_commands.json is not a list of commands, so includes are sought in the usual folders.");
  }
  return { ...lists, "": [...new Set(Object.values(lists).flat())] };
}

export function link(context: LinkContext): Map<string, ResolvedImport[]> {
  const { files, edits } = context;
  const endingIn = pathFinder(files.map(({ path }) => path));
  const folders = context.remember("search paths", () => searchPaths(context));

  function targetOf(specifier: string, from: string): Target {
    const isQuoted = !specifier.startsWith("<");
    const name = specifier.replace(/^<|>$/g, "");
    const searched = [...(isQuoted ? [posix.dirname(from)] : []), ...(folders[from] ?? folders[""] ?? [])];
    const exact = searched.map((folder) => posix.join(folder, name)).find((path) => context.has(path));
    if (exact) return context.isMapped(exact) ? { to: "file", path: exact } : { to: "asset" };
    if (name.startsWith(".")) return { to: "unresolved", sought: [posix.join(from, "..", name)] };
    // A repo's own `time.h` is not what `<time.h>` means.
    if (!isQuoted && STANDARD.test(name)) return { to: "builtin" };
    const paths = endingIn(name).filter((path) => path !== from);
    const usual = paths.filter((path) => {
      const folder = path.slice(0, -name.length);
      return USUAL_FOLDER.test(folder) || from.startsWith(folder);
    });
    const path = nearestPath(usual.length > 0 ? usual : paths, from);
    return path ? { to: "file", path } : { to: "package", name: name.replace(/\/.*|\.\w+$/g, "") };
  }

  return new Map(
    (edits?.map(({ after }) => after) ?? files).map(({ path, specifiers }) => [
      path,
      specifiers.map((entry) => ({ ...entry, ...targetOf(entry.specifier, path) })),
    ]),
  );
}
