// Ties what was on the screen to the browser's history, so that Back and Forward return to exactly that.

export interface VisitEvents<Snapshot> {
  /** Called as a visit is left. */
  save(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** The address is one that was typed, or was visited before the page was last loaded. */
  arrive(): void;
}

export class Visits<Snapshot> {
  readonly #events: VisitEvents<Snapshot>;
  readonly #snapshots = new Map<unknown, Snapshot>();
  #current = this.#name();

  constructor(events: VisitEvents<Snapshot>) {
    this.#events = events;
    addEventListener("popstate", ({ state }) => {
      this.#snapshots.set(this.#current, events.save());
      const snapshot = this.#snapshots.get(state);
      this.#current = snapshot ? state : this.#name();
      if (snapshot) events.restore(snapshot);
      else events.arrive();
    });
  }

  /** Call this before the screen changes. */
  push(address: string): void {
    this.#snapshots.set(this.#current, this.#events.save());
    history.pushState(null, "", address);
    this.#current = this.#name();
  }

  /** Entries outlive a reload and snapshots do not, so a name holds the time of loading. */
  #name(): string {
    const name = `${performance.timeOrigin} ${this.#snapshots.size}`;
    history.replaceState(name, "");
    return name;
  }
}
