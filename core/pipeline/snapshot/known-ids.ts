import type { StateFolder } from "../../state.ts";

const NAME = "disk-ids";

/**
 * The ids of large files that git has not hashed, by fingerprint. Without them, every query would read each untracked
 * bundle again, only to find its id in the cache as one to skip.
 */
export class KnownIds {
  readonly #state: StateFolder;
  #saved: Map<string, string> | undefined;
  readonly #used = new Map<string, string>();
  #hasNew = false;

  constructor(state: StateFolder) {
    this.#state = state;
  }

  get(fingerprint: string): string | undefined {
    this.#saved ??= new Map(Object.entries(this.#state.readJson<Record<string, string>>(NAME) ?? {}));
    const id = this.#saved.get(fingerprint);
    if (id) this.#used.set(fingerprint, id);
    return id;
  }

  set(fingerprint: string, id: string): void {
    this.#used.set(fingerprint, id);
    this.#hasNew = true;
  }

  /** Keeps only those that this run used, so that the file does not grow. */
  save(): void {
    if (this.#hasNew) this.#state.write(NAME, JSON.stringify(Object.fromEntries(this.#used)));
    this.#hasNew = false;
  }
}
