// Gives a Razor file what its own text does not say: its namespace, and the usings of the `_Imports` files above it.
import { posix } from "node:path";
import { DECLARES, type Facts, qualify, usingText } from "../facts.ts";
import { cached } from "../link/cached.ts";
import type { File } from "../link/catalog.ts";
import type { Projects } from "../link/projects.ts";
import { hashedSummary } from "../name-hashes.ts";
import { identifier, isImportsFile, isRazor, NAMESPACE } from "./files.ts";

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export function razorPlacer(files: readonly File[], projects: Projects): (file: File) => File {
  const importsFiles = files.filter(({ path }) => isRazor(path) && isImportsFile(path));

  const place = cached((file: File): File => {
    const root = projects.rootOf(file.path);
    const above = importsFiles
      .filter(({ path }) => file.path.startsWith(folderOf(path)) && path.startsWith(root.folder))
      .filter(({ path }) => posix.extname(path) === posix.extname(file.path))
      .sort((a, b) => b.path.length - a.path.length);
    const namer = [file, ...above].find((one) => one.kept(NAMESPACE));
    const below = folderOf(file.path).slice(namer ? folderOf(namer.path).length : root.folder.length);
    const base = namer?.kept<string>(NAMESPACE) ?? (file.path.endsWith(".razor") ? root.namespace : "AspNetCore");
    const segments = [...base.split("."), ...below.split("/")].filter(Boolean).map(identifier);

    const [own, ...types] = file.data ?? [];
    const usings = [file, ...above].flatMap(({ data }) => data?.[0]?.usings ?? []);
    const data: Facts = [
      { parent: -1, name: "", ...own, usings },
      ...segments.map((name, parent) => ({ parent, name })),
      ...types.map((scope) => ({ ...scope, parent: scope.parent < 0 ? -1 : scope.parent + segments.length })),
    ];
    const namespaces = segments.map((_, at) => DECLARES.namespace + segments.slice(0, at + 1).reduce(qualify));
    const added = new Map(hashedSummary({ declares: namespaces.join(" "), mentions: usings.map(usingText).join(" ") }));
    const keptBytes = (name: string) => {
      const own = file.keptBytes(name);
      const more = added.get(name);
      return own && more ? Buffer.concat([own, more]) : (own ?? more);
    };
    return { ...file, data, kept: (name) => file.kept(name), keptBytes };
  });
  return (file) => (isRazor(file.path) ? place(file) : file);
}
