// Renders only the sections that a change touched, and takes the others from the maps on disk.
import type { SectionedOutput } from "../../api/output.ts";
import type { StateFolder } from "../../state.ts";
import type { Built } from "../build.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import { asBytes, type Draft, type KeptRange } from "./render.ts";

const SAVED = "sections";

interface Saved {
  /** The `input` of the run that wrote the maps. */
  input: string;
  madeFrom: string;
  /** What `link` taps did to each path. */
  tapped: [path: string, key: string][];
  files: string[];
}

/** For one output: where each place's section starts in its body, then where its footer starts, and where that ends. */
type Offsets = Uint32Array;

export class Splicer {
  readonly #built: Built;
  readonly #tapped: Map<string, string>;
  readonly #earlier = new Map<string, Offsets>();
  readonly #offsets = new Map<string, Offsets>();
  /** 1 for each place whose section must be rendered. */
  readonly #isStale: Uint8Array;

  /** @param written The `input` of the run whose maps are on disk, if they are intact and may be used. */
  constructor(built: Built, state: StateFolder, written: string | undefined) {
    this.#built = built;
    this.#tapped = built.taps.keys();
    this.#isStale = new Uint8Array(built.byPlace.length);
    const saved = readChecked<Saved>(state, SAVED);
    if (!saved || !built.changes || saved.json.input !== written || saved.json.madeFrom !== built.changes.since) return;

    for (const [at, file] of saved.json.files.entries()) this.#earlier.set(file, saved.lists[at] as Offsets);
    for (const place of built.changes.touched) this.#isStale[place] = 1;
    const tappedBefore = new Map(saved.json.tapped);
    for (const path of new Set([...this.#tapped.keys(), ...tappedBefore.keys()])) {
      const key = this.#tapped.get(path);
      if (!key || key !== tappedBefore.get(path)) this.#isStale[built.placeOf(path)] = 1;
    }
  }

  readonly bodyOf = (output: SectionedOutput): Draft["body"] => {
    const { map, byPlace, changes } = this.#built;
    const earlier = this.#earlier.get(output.file);
    const offsets: Offsets = new Uint32Array(byPlace.length + 2);
    // Neighbours of one kind are joined, so that a file is written in a few large pieces.
    const pieces: (Uint8Array[] | KeptRange)[] = [];
    let size = 0;
    for (let place = 0; place < byPlace.length; place++) {
      offsets[place] = size;
      const file = byPlace[place];
      if (!file) continue;
      const last = pieces[pieces.length - 1];
      if (!earlier || this.#isStale[place]) {
        const bytes = asBytes(output.section(file));
        if (Array.isArray(last)) last.push(bytes);
        else pieces.push([bytes]);
        size += bytes.length;
        continue;
      }
      const former = changes?.before?.[place] ?? place;
      const start = earlier[former] as number;
      const length = (earlier[former + 1] as number) - start;
      const fromEnd = (earlier[earlier.length - 1] as number) - start;
      if (last && !Array.isArray(last) && last.fromEnd - last.length === fromEnd) last.length += length;
      else pieces.push({ fromEnd, length });
      size += length;
    }
    const footer = asBytes(output.footer?.(map) ?? "");
    offsets.set([size, size + footer.length], byPlace.length);
    this.#offsets.set(output.file, offsets);
    return [...pieces.map((piece) => (Array.isArray(piece) ? Buffer.concat(piece) : piece)), footer];
  };

  /** Once the maps are written. */
  save(state: StateFolder, input: string): void {
    const { madeFrom = "" } = this.#built;
    const saved: Saved = { input, madeFrom, tapped: [...this.#tapped], files: [...this.#offsets.keys()] };
    writeChecked(state, SAVED, saved, [...this.#offsets.values()]);
  }
}
