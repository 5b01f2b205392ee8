// An import names a folder, and a package's files need none for each other. So edges go to the files that declare the
// names that a file uses.

import { posix } from "node:path";
import type { ExtractedFile, LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { Modules } from "./modules.ts";
import type { Facts } from "./syntax.ts";

type File = ExtractedFile<Facts>;

interface Package {
  name: string;
  files: File[];
  /** The files that declare `Name` or `Type Method`. There are several where each platform has its own. */
  declarers: Map<string, File[]>;
  /** By a method's name, the types that have one. */
  receivers: Map<string, string[]>;
}

const isTest = ({ path }: File) => path.endsWith("_test.go");
const missing = (folder: string): Target => ({ to: "unresolved", sought: [folder, posix.join(folder, "*.go")] });

function add<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  remembered(lists, key, () => []).push(value);
}

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const modules = new Modules(context);
  const folders = packagesByFolder(context.files);
  const links = new Map<string, ResolvedImport[]>();
  // A file's links depend only on its own package and those that it imports.
  const edited = context.edits && new Set(context.edits.map(({ after }) => posix.dirname(after.path)));
  for (const own of [...folders.values()].flat()) {
    for (const file of own.files) {
      const places = file.specifiers.map(({ specifier }) => modules.find(specifier, file.path));
      const isEdited = (place: string | Target) => typeof place === "string" && edited?.has(place);
      if (edited && ![posix.dirname(file.path), ...places].some(isEdited)) continue;
      const imported = new Map<string, Package>();
      const resolved: ResolvedImport[] = [];
      for (const [at, entry] of file.specifiers.entries()) {
        const place = places[at] as string | Target;
        const candidates = typeof place === "string" ? folders.get(place) : undefined;
        const found = candidates?.find(({ name, files }) => name !== "main" && !files.every(isTest));
        if (found) imported.set(entry.specifier, found);
        else resolved.push({ ...entry, ...(typeof place === "string" ? missing(place) : place) });
      }
      links.set(file.path, [...resolved, ...edgesOf(file, own, imported)]);
    }
  }
  return links;
}

function packagesByFolder(files: readonly File[]): Map<string, Package[]> {
  const folders = new Map<string, Package[]>();
  for (const file of files) {
    const folder = posix.dirname(file.path);
    let home = folders.get(folder)?.find(({ name }) => name === file.data.package);
    if (!home) {
      home = { name: file.data.package, files: [], declarers: new Map(), receivers: new Map() };
      add(folders, folder, home);
    }
    home.files.push(file);
    for (const name of file.data.names) add(home.declarers, name, file);
    for (const [type, name] of file.data.methods) {
      add(home.declarers, `${type} ${name}`, file);
      add(home.receivers, name, type);
    }
  }
  return folders;
}

function edgesOf(file: File, own: Package, imported: Map<string, Package>): ResolvedImport[] {
  const inSight = new Map([[".", own], ...imported]);
  const used = new Map([...inSight.keys()].map((specifier) => [specifier, new Set<File>()]));
  const declarers = (specifier: string, key: string) => {
    const all = inSight.get(specifier)?.declarers.get(key) ?? [];
    // Only the tests of a folder see what its tests declare.
    const isSeen = (one: File) =>
      !isTest(one) || (isTest(file) && posix.dirname(one.path) === posix.dirname(file.path));
    return all.includes(file) ? [file] : all.filter(isSeen);
  };
  const use = (specifier: string, key: string) => {
    const found = declarers(specifier, key);
    for (const one of found) used.get(specifier)?.add(one);
    return found.length > 0;
  };

  const specifierOf = new Map(
    [...imported].flatMap(([specifier, { name }]) => [
      [name, specifier],
      [specifier, specifier],
    ]),
  );
  const unplaced = new Set<string>();
  for (const mention of file.data.mentions) {
    const [first = "", ...rest] = mention.split(" ");
    // A package need not be called what its path suggests.
    const isOwn = own.declarers.has(first);
    const named = isOwn ? undefined : specifierOf.get(first);
    const names = named ? rest : [first, ...rest];
    const specifiers = named ? [named] : [".", ...file.data.opens];
    const isKnown = specifiers.some((specifier) => use(specifier, names[0] ?? ""));
    const isMethod = names.length === 2 && specifiers.some((specifier) => use(specifier, names.join(" ")));
    if (!isMethod && names.length > 1 && (first === "" || (isKnown && names.length > 2)))
      unplaced.add(names.at(-1) ?? "");
  }

  // The file does not tell the type of every receiver. A method then counts if it is the only one of its name in sight,
  // and its type is in a file that this one uses anyway.
  for (const name of unplaced) {
    const candidates = [...inSight].flatMap(([specifier, { receivers }]) =>
      [...new Set(receivers.get(name))].map((type) => ({ specifier, type })),
    );
    const [only, ...others] = candidates;
    if (!only || others.length > 0) continue;
    const isAtHand = declarers(only.specifier, only.type).some((one) => used.get(only.specifier)?.has(one));
    if (isAtHand) use(only.specifier, `${only.type} ${name}`);
  }

  return [...used].flatMap(([specifier, files]) => {
    // An import that gives no name is there for what the whole package does as it starts.
    const whole = imported.get(specifier)?.files.filter((one) => !isTest(one)) ?? [];
    const targets = files.size > 0 ? [...files] : whole;
    return targets.flatMap(({ path }): ResolvedImport[] =>
      path === file.path ? [] : [{ specifier, to: "file", path }],
    );
  });
}
