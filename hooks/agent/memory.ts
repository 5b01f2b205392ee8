import type { Location } from "../../core/location.ts";
import type { StateFolder } from "../../core/state.ts";

/** Short texts that one hook leaves for a later one of its session. They expire with the rest of its state. */
export class SessionMemory {
  readonly #folder: StateFolder;
  readonly #session: string;

  constructor(location: Location, session: string) {
    this.#folder = location.state.child("sessions");
    this.#session = session;
  }

  read(name: string): string | undefined {
    return this.#folder.read(`${this.#session}.${name}`)?.toString();
  }

  write(name: string, text: string): void {
    this.#folder.write(`${this.#session}.${name}`, text);
  }

  /** Reads it, and forgets it. */
  take(name: string): string | undefined {
    const text = this.read(name);
    if (text !== undefined) this.#folder.remove(`${this.#session}.${name}`);
    return text;
  }
}
