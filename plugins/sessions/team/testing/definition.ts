// Finds where a change alters what the test command runs, and how those files read with that part undone.

import path from "node:path";
import picomatch from "picomatch";
import * as toml from "smol-toml";
import { node, TEST_SETTINGS } from "../../../../engine/ecosystems/index.ts";
import type { Diff } from "./diff.ts";
import { harnessOf } from "./harness.ts";
import { isCalled, type Reach, reachOf } from "./reach.ts";

/** For each file, its text with the change to the tests undone. `undefined` means that it was not there. */
export type Undoing = Map<string, string | undefined>;

type Data = Record<string, unknown>;

const ASSERTION = /\b(?:assert\w*|expect|throw|raise)\b/g;

export async function undoingOf(command: string, diff: Diff): Promise<Undoing> {
  const reach = await reachOf(command, diff);
  const harness = await harnessOf(reach.programs, diff);
  const undoing: Undoing = new Map();
  for (const file of diff.files) {
    const isSetting = ({ files }: { files: string[] }) =>
      files.some((glob) => picomatch.isMatch(file, `**/${glob}`, { dot: true }));
    const settings = TEST_SETTINGS.filter(isSetting);
    const isProgram = harness.has(file);
    if (settings.length === 0 && !isProgram) continue;
    const before = await diff.before(file);
    const after = await diff.after(file);
    // The settings of a new package hold back no test that ran before.
    if (before === undefined && (settings.length === 0 || !diff.hadFolder(path.posix.dirname(file)))) continue;

    const isWhollyChanged =
      settings.some(({ keys, lines }) => (lines ? differsIn(lines, before, after) : !keys)) ||
      (settings.length === 0 && !isLivingTest(before, after));
    const keys = [
      ...settings.flatMap((setting) => setting.keys ?? []).map((key) => key.split(".")),
      ...calledScripts(file, [before, after], reach).map((name) => ["scripts", name]),
    ];
    const undone = isWhollyChanged ? before : withOldValues(file, keys, before, after);
    if (undone !== after) undoing.set(file, undone);
  }
  return undoing;
}

/** A program that is itself the test changes with the behaviour that it tests. That is no weakening while it asserts as much. */
function isLivingTest(before = "", after = ""): boolean {
  const count = (text: string, pattern: RegExp) => text.replace(/^\s*(?:\/\/|#).*/gm, "").match(pattern)?.length ?? 0;
  const exits = /\bexit\b/g;
  const asserted = count(before, ASSERTION);
  return asserted > 0 && count(after, ASSERTION) >= asserted && count(after, exits) <= count(before, exits);
}

function differsIn(lines: RegExp, before = "", after = ""): boolean {
  const deciding = (text: string) => text.split(/\r?\n/).filter((line) => lines.test(line));
  return deciding(before).join("\n") !== deciding(after).join("\n");
}

function calledScripts(file: string, texts: (string | undefined)[], reach: Reach): string[] {
  if (path.posix.basename(file) !== node.scripts?.file) return [];
  const names = texts.flatMap((text) => Object.keys(node.scripts?.read(unmarked(text)) ?? {}));
  return names.filter((name) => isCalled(name, reach));
}

/** The new text with the old values under these keys, so that new dependencies and the like stay. */
function withOldValues(file: string, keys: string[][], before: string | undefined, after: string | undefined) {
  if (keys.length === 0) return after;
  if (after === undefined) return before;
  const format: { parse(text: string): unknown; stringify(data: Data): string } = file.endsWith(".toml") ? toml : JSON;
  try {
    const old = before === undefined ? {} : format.parse(unmarked(before));
    const data = format.parse(unmarked(after)) as Data;
    const changed = keys.filter((key) => JSON.stringify(valueAt(old, key)) !== JSON.stringify(valueAt(data, key)));
    for (const key of changed) put(data, key, valueAt(old, key));
    return changed.length > 0 ? format.stringify(data) : after;
  } catch {
    // A file that does not parse cannot be undone in part.
    return before;
  }
}

const unmarked = (text = "") => text.replace(/^\uFEFF/, "");

const valueAt = (data: unknown, key: string[]): unknown =>
  key.reduce((inner, name) => (inner as Data | undefined)?.[name], data);

function put(data: Data, [name = "", ...rest]: string[], value: unknown): void {
  if (rest.length > 0) {
    data[name] ??= {};
    put(data[name] as Data, rest, value);
  } else if (value === undefined) delete data[name];
  else data[name] = value;
}
