// Fits whole blocks of code into what a hook may send.

import { type CodeMap, groupBy, type MappedFile } from "orchestration-kit";
import { maskNotice, numbered } from "../excerpts/excerpt.ts";
import type { HeldLines } from "../session/holdings.ts";
import { quoted } from "../text/lines.ts";
import { lineRange, qualifiedName } from "../text/symbols.ts";
import type { Block } from "./blocks.ts";

/** About the bytes of a heading, besides its path. */
const HEADING = 50;

export type FileBlock = Block & { file: MappedFile };

/** `notes` are lines to print under it. */
export type Shown = FileBlock & { notes: string[] };

export interface Space {
  /** In bytes. */
  room: number;
  /** Whether the agent already has a line. */
  has(path: string, line: number): boolean;
}

/** The blocks that are to be sent, within the room. A block goes whole or not at all. */
export class Page {
  readonly shown: Shown[] = [];
  readonly #map: CodeMap;
  readonly #has: Space["has"];
  #left: number;

  constructor(map: CodeMap, { room, has }: Space) {
    this.#map = map;
    this.#has = has;
    this.#left = room;
  }

  costOf({ file, line, endLine }: FileBlock): number {
    const lines = this.#map.show(file.path).lines.slice(line - 1, endLine);
    return Buffer.byteLength(lines.join("")) + lines.length * (String(endLine).length + 2) + file.path.length + HEADING;
  }

  /** Whether the agent would gain more than a few lines by it. */
  lacks({ file, line, endLine }: FileBlock): boolean {
    const isThere = (at: number) =>
      this.#has(file.path, at) || this.shown.some((one) => one.file === file && one.line <= at && at <= one.endLine);
    const length = endLine - line + 1;
    return Array.from({ length }, (_, at) => line + at).filter(isThere).length < length * 0.7;
  }

  /** @param reserve The room that must be left after it. */
  add(block: FileBlock, reserve = 0): void {
    const cost = this.costOf(block);
    if (!this.lacks(block) || cost > this.#left - reserve) return;
    this.#left -= cost;
    this.shown.push({ ...block, notes: [] });
  }

  /** Returns whether there was room for a line of text. */
  spend(text: string): boolean {
    const cost = Buffer.byteLength(text) + 1;
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }

  get sent(): HeldLines[] {
    return this.shown.map(({ file, line, endLine }) => ({ path: file.path, line, endLine }));
  }

  /** File by file, and within each in the order of its lines, with none twice. */
  text(): string {
    const parts = [...groupBy(this.shown, ({ file }) => file)].flatMap(([file, blocks]) => {
      let done = 0;
      return blocks
        .sort((a, b) => a.line - b.line)
        .flatMap((block) => {
          const line = Math.max(block.line, done + 1);
          done = Math.max(done, block.endLine);
          return line <= block.endLine ? [this.#format(file, { ...block, line }), ...block.notes].join("\n") : [];
        });
    });
    return parts.join("\n\n");
  }

  #format({ path }: MappedFile, { line, endLine, symbol, isPart }: Block): string {
    const { lines, masked } = this.#map.show(path);
    const name = symbol
      ? ` ${isPart ? `in ${qualifiedName(symbol)} (${lineRange(symbol)})` : qualifiedName(symbol)}`
      : "";
    const heading = `${quoted(path)}:${lineRange({ line, endLine })}${name}`;
    const hidden = [...masked].filter((at) => line <= at && at <= endLine);
    return [heading, numbered(lines.slice(line - 1, endLine), line), ...maskNotice(hidden)].join("\n");
  }
}
