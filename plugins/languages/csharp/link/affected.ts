// Which files' links some edits can change: the edited ones, and those that mention a name whose meaning moved.
import type { LinkContext } from "orchestration-kit";
import { type Facts, usingText, withoutArity, words } from "../facts.ts";
import { mentionsAny } from "../name-hashes.ts";
import { addTo } from "./cached.ts";
import type { Catalog, File, FileScope } from "./catalog.ts";
import type { Names } from "./names.ts";
import type { Projects } from "./projects.ts";

type Edits = NonNullable<LinkContext<Facts>["edits"]>;

/** Past this, searching for them costs as much as linking afresh. */
const MAX_NAMES = 400;

/** Names hold nothing that a regex treats specially. An attribute may be written without its suffix. */
const mentionOf = (names: Iterable<string>): RegExp =>
  new RegExp(`(?<!\\w)(?:${[...names].map((name) => name.replace(/(?<=.)Attribute$/, "(?:$&)?")).join("|")})(?!\\w)`);

export function affectedBy(
  edits: Edits,
  files: readonly File[],
  catalog: Catalog,
  names: Names,
  projects: Projects,
): readonly File[] {
  const types = new Set<string>();
  const members = new Set<string>();
  const edited = new Set(edits.map(({ after }) => after.path));
  for (const { before, after } of edits) {
    if (before === after) continue;
    if (globalUsingsOf(before) !== globalUsingsOf(after)) return files;
    const usingsMoved = usingsOf(before) !== usingsOf(after);
    // A namespace that a neighbour declares as well is there with or without this file.
    const isAnyway = ({ type, fullName }: FileScope) =>
      !type && catalog.filesIn(fullName).some(({ path }) => !edited.has(path) && projects.goTogether(path, after.path));
    const [was, is] = [before, after].map((file) => {
      const places = catalog.placesOf(file).filter((place) => !isAnyway(place));
      return declarationsOf(places, names, usingsMoved);
    });
    if (!was || !is) continue;
    for (const name of differences(was.types, is.types)) types.add(name);
    for (const name of differences(was.members, is.members)) members.add(name);
  }

  const affected = new Set(edits.map(({ after }) => after));
  const searched = new Set<string>();
  for (let wanted = [...types, ...members]; wanted.length > 0; ) {
    for (const name of wanted) searched.add(name);
    if (searched.size > MAX_NAMES) return files;
    const mentioning = files.filter(mentionsAny(wanted.flatMap((name) => [name, name.replace(/Attribute$/, "")])));
    for (const file of mentioning) affected.add(file);
    if (types.size === 0) break;

    // What a type means reaches further, through whatever derives from it, extends it or is another name for it.
    const moved = mentionOf(types);
    if (projects.allUsings().some((using) => (using.alias || using.isStatic) && moved.test(using.target))) return files;
    const derived = new Set<string>();
    for (const file of [...mentioning, ...edits.map(({ before }) => before)]) {
      const places = catalog.placesOf(file);
      const usings = places.flatMap(({ usings }) => usings).filter((using) => moved.test(usingText(using)));
      if (usings.some(({ isGlobal, alias, isStatic }) => isGlobal && (alias || isStatic))) return files;
      for (const { name, type } of places) {
        if (type?.bases.some((base) => usings.length > 0 || moved.test(base))) derived.add(withoutArity(name));
        for (const member of words(type?.members)) {
          const [, memberName = "", memberType] = MEMBER_ENTRY.exec(member) ?? [];
          if (memberType && (usings.length > 0 || moved.test(memberType))) members.add(memberName);
        }
        for (const { name, receiver } of type?.extensions ?? [])
          if (usings.length > 0 || moved.test(receiver)) members.add(name);
      }
    }
    const added = [...derived].filter((name) => !types.has(name));
    for (const name of added) types.add(name);
    wanted = [...added, ...[...members].filter((name) => !searched.has(name))];
  }
  return [...affected];
}

const usingsOf = ({ data }: File) => JSON.stringify(data.flatMap(({ usings = [] }) => usings));

/** The name and the type in an entry of `TypeFacts.members`. */
const MEMBER_ENTRY = /^([^:]*):\d+(?:=([^:(]*))?/;

const globalUsingsOf = ({ data }: File) =>
  JSON.stringify(data.flatMap(({ usings = [] }) => usings.filter(({ isGlobal }) => isGlobal)));

/** All that other files can depend on, by the name that they would mention. Namespaces count as types. */
function declarationsOf(places: readonly FileScope[], names: Names, usingsMoved: boolean) {
  const types = new Map<string, string[]>();
  const members = new Map<string, string[]>();
  // With what it resolves to, since a using may have changed that.
  const meaning = (reference: string, place: FileScope) => {
    const found = [0, 1, 2].map((level) => names.meaningOf(reference, place, level as 0 | 1 | 2));
    return [
      reference,
      found.map((one) => [one?.type?.map(({ file, fullName }) => file.path + fullName), one?.via?.using]),
    ];
  };
  for (const place of places) {
    const { name, fullName, type, outer } = place;
    if (!outer) continue;
    const bases = type?.bases.map((base) => meaning(base, outer));
    addTo(
      types,
      withoutArity(name),
      JSON.stringify([fullName, type?.kind, type?.access, type?.isPartial, type?.isConditional, type?.converts, bases]),
    );
    for (const member of words(type?.members)) {
      const [, memberName = "", memberType] = MEMBER_ENTRY.exec(member) ?? [];
      const meant = usingsMoved && memberType ? JSON.stringify(meaning(memberType, place)) : "";
      addTo(members, memberName, `${fullName} ${type?.isConditional} ${member}${meant}`);
    }
    for (const extension of type?.extensions ?? []) {
      addTo(
        members,
        extension.name,
        JSON.stringify([fullName, type?.access, extension, meaning(extension.receiver, place)]),
      );
    }
  }
  return { types, members };
}

function differences(was: ReadonlyMap<string, string[]>, is: ReadonlyMap<string, string[]>): string[] {
  const text = (entries: string[] | undefined) => [...new Set(entries)].sort().join("\n");
  return [...new Set([...was.keys(), ...is.keys()])].filter((name) => text(was.get(name)) !== text(is.get(name)));
}
