// Finds a repo's entry points, by the conventions of its languages.
import { posix } from "node:path";
import type { CodeMap, MappedFile } from "orchestration-kit";

const FRONT_FILE = /^(?:index|main|cli|app|server)\.\w+$/;
const SOURCE_FOLDER = /^(?:src|lib)\//;
const NOT_THE_PRODUCT = /(?:^|\/)(?:examples?|samples?|docs?|benchmarks?|fixtures?)\//i;

/** Where reading starts: programs, and the front file of each package. The shallowest come first. */
export function entryPoints(map: Pick<CodeMap, "files" | "repo">): string[] {
  const { folders, declared } = readManifests(map);
  const isEntry = (file: MappedFile) =>
    declared.has(file.path) || file.conventions.programs?.test(file.path) || headsPackage(file, folders);
  const depth = (path: string) => path.split("/").length;
  return map.files
    .filter((file) => !file.test && isEntry(file) && !NOT_THE_PRODUCT.test(file.path))
    .map(({ path }) => path)
    .sort((a, b) => depth(a) - depth(b));
}

/** Each package's folder, with its final slash, and the entry points that the manifests name. */
function readManifests({ files, repo }: Pick<CodeMap, "files" | "repo">) {
  const folders = new Set([""]);
  const declared = new Set<string>();
  for (const { manifests = [], declaredEntries } of new Set(files.map((file) => file.conventions))) {
    for (const manifest of repo.paths.filter((path) => manifests.includes(posix.basename(path)))) {
      const folder = manifest.slice(0, manifest.lastIndexOf("/") + 1);
      folders.add(folder);
      for (const entry of declaredEntries?.(repo.read(manifest) ?? "") ?? []) declared.add(posix.join(folder, entry));
    }
  }
  return { folders: [...folders], declared };
}

function headsPackage({ path, conventions }: MappedFile, folders: readonly string[]): boolean {
  return folders.some((folder) => {
    if (!path.startsWith(folder)) return false;
    const inner = path.slice(folder.length).replace(SOURCE_FOLDER, "");
    return FRONT_FILE.test(inner) || conventions.frontFiles?.test(inner);
  });
}
