// Finds what belongs to a type without being written in it: members that stand elsewhere, and implicit interfaces.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import type { Evaluator } from "./evaluator.ts";
import { collect, type ShapeValue } from "./values.ts";

interface Index {
  /** By a type's name, the files that declare members of such a type. */
  holders: Map<string, Set<MappedFile>>;
  interfaces: { file: MappedFile; name: string; members: string[] }[];
}

const indexes = new WeakMap<CodeMap, Map<string, Index>>();

function indexOf(map: CodeMap, plugin: string): Index {
  const byPlugin = remembered(indexes, map, () => new Map<string, Index>());
  const known = byPlugin.get(plugin);
  if (known) return known;
  const index: Index = { holders: new Map(), interfaces: [] };
  for (const file of map.files.filter((one) => one.plugin === plugin)) {
    for (const { name, parent, kind } of file.symbols) {
      const latest = index.interfaces.at(-1);
      if (kind === "interface") index.interfaces.push({ file, name, members: [] });
      else if (latest?.file === file && latest.name === parent) latest.members.push(name);
      if (parent) index.holders.set(parent, (index.holders.get(parent) ?? new Set()).add(file));
    }
  }
  byPlugin.set(plugin, index);
  return index;
}

/** The shapes that add members to a type. Those that implement nothing come first: they win a shared name. */
export async function partsOf(evaluator: Evaluator, type: ShapeValue): Promise<ShapeValue[]> {
  const { name = "", hasParts } = type.term;
  const home = type.context.source.file;
  if (!hasParts || !home) return [];
  const holders = indexOf(evaluator.sources.map, home.plugin).holders.get(name) ?? [];
  const parts = await collect(new Set([home, ...holders]), async (file) => {
    const context = await evaluator.sources.open(file);
    return collect(context.source.usage.shapes, async (term): Promise<ShapeValue[]> => {
      const wholes = term.partOf && term.name === name ? await evaluator.valuesOf(term.partOf, context) : [];
      const isPart = wholes.some((whole) => whole.is === "shape" && whole.term === type.term);
      return isPart ? [{ is: "shape", term, context }] : [];
    });
  });
  return parts.sort((a, b) => a.term.bases.length - b.term.bases.length);
}

/** The interfaces that a part helps its type to satisfy, to judge by the names of their members. */
export async function implicitBasesOf(evaluator: Evaluator, { term, context }: ShapeValue): Promise<ShapeValue[]> {
  const { file, usage } = context.source;
  if (!term.partOf || !usage.hasImplicitInterfaces || !file) return [];
  const wholes = await evaluator.valuesOf(term.partOf, context);
  const parts = await collect(wholes, (whole) => (whole.is === "shape" ? partsOf(evaluator, whole) : []));
  const names = new Set(parts.flatMap((part) => part.term.members.map(({ name }) => name)));
  const satisfied = indexOf(evaluator.sources.map, file.plugin).interfaces.filter(
    ({ members }) => term.members.some(({ name }) => members.includes(name)) && members.every((one) => names.has(one)),
  );
  return collect(satisfied, async ({ file: declarer, name }) => {
    const home = await evaluator.sources.open(declarer);
    const shapes = home.source.usage.shapes.filter((shape) => shape.name === name);
    return shapes.map((shape): ShapeValue => ({ is: "shape", term: shape, context: home }));
  });
}
