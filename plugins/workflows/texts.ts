// The protocol and the workflows in force: the repo's own, over the team's shared ones, over ours.

import fs from "node:fs";
import path from "node:path";
import { decodeText, messageOf, type Preset, type Project, remembered } from "orchestration-kit";
import { presetsFor } from "orchestration-kit/kits";
import * as v from "valibot";
import type { SignalTable } from "../../engine/index.ts";
import { CHECKLISTS, FALLBACK, PROTOCOL } from "./checklists.ts";
import { storedTexts } from "./shared.ts";

/** What a preset tells this plugin, under `hints.workflows`. */
export interface WorkflowHints {
  /** The language plugins whose files make a prompt this technology's. */
  languages?: string[];
  /** Where an earlier preset claims its first language, that one is chosen in its place, by these words too. */
  givesWay?: boolean;
  /** Where a prompt leads to files, one of their paths must match this. */
  files?: RegExp;
  /** Words that name it outright. */
  words?: string[];
  /** Words that only suggest it. They count where the prompt leads to no file. */
  typical?: string[];
  /** Added to the built-in checklists, by workflow. */
  steps?: Record<string, string[]>;
}

const words = v.optional(v.array(v.string()));
const HINTS = v.strictObject({
  languages: words,
  givesWay: v.optional(v.boolean()),
  files: v.optional(v.instance(RegExp)),
  words,
  typical: words,
  steps: v.optional(v.record(v.picklist(Object.keys(CHECKLISTS)), v.array(v.string()))),
} satisfies Record<keyof WorkflowHints, unknown>);

/** The presets in force, without any hints that `hintsOf` could not rely on. */
export const checkedPresets = (project: Project): Promise<Preset[]> => presetsFor(project, "workflows", HINTS);

export const hintsOf = (preset: Preset | undefined) => preset?.hints?.workflows as WorkflowHints | undefined;

const WORKFLOW_FILE = /^workflows\/([\w-]+)(?:\.[\w-]+)?\.md$/;
const FRONT_MATTER = /^---\n([\s\S]*?)\n---(?:\n|$)/;

export const heading = (name: string, technology: string): string => `Workflow: ${name} (${technology})`;

export class Texts {
  /** By path below the maps' folder, in order of precedence. */
  readonly #layers: Map<string, string>[];

  constructor(project: Project, sharedSource: string | undefined) {
    const layers = [ownTexts(project), Object.entries(sharedSource ? storedTexts(project) : {})];
    const clean = (text: string) =>
      text
        .replace(/^\uFEFF/, "")
        .replaceAll("\r\n", "\n")
        .trim();
    this.#layers = layers.map((layer) => new Map(layer.map(([name, text]) => [name, clean(text)])));
  }

  protocol(): string {
    return this.#find("protocol.md") ?? PROTOCOL;
  }

  checklist(name: string, preset: Preset | undefined): string {
    const own = this.#find(`workflows/${name}.${preset?.name}.md`, `workflows/${name}.md`);
    const body = own?.replace(FRONT_MATTER, "").trim();
    if (body) return body;
    const builtIn = Object.hasOwn(CHECKLISTS, name) ? name : FALLBACK;
    const steps = [...(CHECKLISTS[builtIn] ?? []), ...(hintsOf(preset)?.steps?.[builtIn] ?? [])];
    return steps.map((step, at) => `${at + 1}. ${step}`).join("\n");
  }

  /** Each workflow that has a file, with the `signals:` of its front matter. */
  signals(): SignalTable {
    const table = new Map<string, string[]>();
    for (const [file, text] of this.#layers.flatMap((layer) => [...layer])) {
      const name = WORKFLOW_FILE.exec(file)?.[1];
      if (!name || name.toLowerCase() === "readme") continue;
      const listed = /^signals:(.*(?:\n\s*- .*)*)/m.exec(FRONT_MATTER.exec(text)?.[1] ?? "")?.[1]?.split(/[,\n]/) ?? [];
      remembered(table, name, () => []).push(...listed);
    }
    return Object.fromEntries(table);
  }

  #find(...names: string[]): string | undefined {
    return this.#layers.flatMap((layer) => names.map((name) => layer.get(name))).find(Boolean);
  }
}

/** A symlink counts as missing, since it may lead out of the repo. */
function ownTexts(project: Project): [string, string][] {
  const { folder, root } = project;
  const workflows = path.join(folder, "workflows");
  const names = fs.lstatSync(workflows, { throwIfNoEntry: false })?.isDirectory()
    ? fs.readdirSync(workflows).sort()
    : [];
  return ["protocol.md", ...names.map((name) => `workflows/${name}`)].flatMap((name) => {
    const file = path.join(folder, name);
    if (!name.endsWith(".md") || !fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()) return [];
    try {
      return [[name, decodeText(fs.readFileSync(file), path.relative(root, file))]];
    } catch (error) {
      project.warn(messageOf(error));
      return [];
    }
  });
}
