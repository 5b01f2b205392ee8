// Edges for a language in which a file names what it needs, and not the file that holds it.
import type { ExtractedFile, LinkContext, ResolvedImport, Target, Usage } from "orchestration-kit";
import { remembered } from "orchestration-kit";

/** Whole names have dots between their parts: `Billing.Invoice`. */
export interface NameFacts {
  declares: string[];
  /** For each name that the file uses: the whole names that it may mean, the likeliest first, with spaces between. */
  seeks: string[];
}

export interface NameLinker {
  /** Where an import leads. `find` gives the file that declares a whole name. */
  resolve?(specifier: string, from: string, find: (name: string) => string | undefined): Target | undefined;
  /** Whether one file can use what another declares. By default each can. */
  sees?(from: string, path: string): boolean;
  /** The files of another language that declare a whole name. */
  elsewhere?(name: string): readonly string[] | undefined;
}

export const wholeName = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(".");

/** A `data` for the tree-sitter kit: the file's own declarations under their namespaces, and what its rules sought. */
export function nameFacts({ declarations }: Usage, seeks: string[]): NameFacts {
  const declares = declarations.flatMap(({ name, namespace }) =>
    namespace === undefined ? [] : wholeName(namespace, name),
  );
  return { declares: [...new Set(declares)], seeks };
}

/** A `link` for an `incremental` language. Each of `seeks` is the specifier of the edge that it makes. */
export function linkByName(context: LinkContext<NameFacts>, linker: NameLinker = {}): Map<string, ResolvedImport[]> {
  const { files, edits } = context;
  const { sees = () => true } = linker;
  const declarers = new Map<string, ExtractedFile[]>();
  for (const file of files) for (const name of file.data.declares) remembered(declarers, name, () => []).push(file);

  function declarerOf(name: string, from: ExtractedFile): string | undefined {
    // A test may stand in for a library's class, or reopen it. The product never means that one.
    const own = declarers.get(name)?.filter(({ test, path }) => (from.test || !test) && sees(from.path, path));
    const paths = own?.length ? own.map(({ path }) => path) : (linker.elsewhere?.(name) ?? []);
    if (paths.length < 2) return paths[0];
    if (paths.includes(from.path)) return from.path;
    const namesakes = paths.filter((path) => isNamedAfter(path, name));
    return nearestPath(namesakes.length > 0 ? namesakes : paths, from.path);
  }

  function linksOf(file: ExtractedFile<NameFacts>): ResolvedImport[] {
    const find = (name: string) => declarerOf(name, file);
    const links = file.specifiers.flatMap((entry): ResolvedImport[] => {
      const target = linker.resolve?.(entry.specifier, file.path, find);
      return target ? [{ ...entry, ...target }] : [];
    });
    for (const specifier of file.data.seeks) {
      const name = specifier.split(" ").find(find);
      const path = name && find(name);
      if (path) links.push({ specifier, to: "file", path });
    }
    return links;
  }

  // Other files depend only on which names a file declares.
  const isLocal = edits?.every(({ before, after }) => String(before.data.declares) === String(after.data.declares));
  const affected = edits && isLocal ? edits.map(({ after }) => after) : files;
  return new Map(affected.map((file) => [file.path, linksOf(file)]));
}

/** Autoloaders look for `Shop.LineItem` in `line_item.rb` or `LineItem.php`. */
function isNamedAfter(path: string, name: string): boolean {
  const stem = path.replace(/^.*\/|\.\w+$|_/g, "");
  return stem.toLowerCase() === name.replace(/^.*\.|_/g, "").toLowerCase();
}

/** The path that starts most like `from`. Of equals, the first. */
export function nearestPath(paths: readonly string[], from: string): string | undefined {
  let nearest: string | undefined;
  let longest = -1;
  for (const path of paths) {
    let length = 0;
    while (length < path.length && path[length] === from[length]) length++;
    if (length <= longest) continue;
    longest = length;
    nearest = path;
  }
  return nearest;
}
