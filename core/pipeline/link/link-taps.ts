import type { LinkEvent, Revision } from "../../api/hooks.ts";
import type { ResolvedImport } from "../../api/map.ts";
import { remembered } from "../../collections.ts";
import { messageOf } from "../../errors.ts";
import { attempt } from "../../files.ts";
import type { AroundTap } from "../../host.ts";
import type { FileRecord } from "../extract/file-record.ts";
import { normalise } from "../extract/normalise.ts";
import type { Graph } from "./graph.ts";
import { toLinks } from "./links.ts";
import { expectTarget } from "./resolve-imports.ts";

/** Carries out what `link` taps ask for. They run afresh each time, so it also notes which files they had a say in. */
export class LinkTaps {
  readonly added: [from: string, resolved: ResolvedImport][] = [];
  readonly actions: Pick<LinkEvent, "addImport" | "reviseSymbols">;
  readonly #keys = new Map<string, ((() => string) | undefined)[]>();
  readonly #warn: (message: string) => void;
  /** The plugin whose tap is running. */
  #plugin = "";

  constructor(
    graph: Graph,
    file: (path: string) => FileRecord | undefined,
    sourceAt: (path: string) => number,
    warn: (message: string) => void,
  ) {
    this.#warn = warn;
    this.actions = {
      addImport: (from, resolved) => {
        expectTarget(resolved);
        this.added.push([from, resolved]);
        const place = file(from)?.place;
        if (place === undefined) return;
        graph.add(place, toLinks(from, [resolved], sourceAt));
        const key = () => JSON.stringify([from, resolved, resolved.to === "file" && sourceAt(resolved.path) >= 0]);
        for (const end of resolved.to === "file" ? [from, resolved.path] : [from]) this.#note(end, key);
      },
      reviseSymbols: (path, revision, key) => {
        file(path)?.revise(this.#checked(path, revision));
        this.#note(path, key);
      },
    };
  }

  readonly around: AroundTap = (tap, plugin) => {
    this.#plugin = plugin;
    return tap();
  };

  /** By path, a text that stays the same while the taps do the same to that file. "" where a tap gave no key. */
  keys(): Map<string, string> {
    const joined = (keys: ((() => string) | undefined)[]) =>
      keys.includes(undefined) ? "" : (attempt(() => JSON.stringify(keys.map((key) => key?.()))) ?? "");
    return new Map([...this.#keys].map(([path, keys]) => [path, joined(keys)]));
  }

  /** A revision runs inside whichever output or query first reads the symbols, which must not fail for its mistake. */
  #checked(path: string, revision: Revision): Revision {
    const plugin = this.#plugin;
    return (symbols) => {
      try {
        const revised = revision(symbols);
        if (!Array.isArray(revised)) throw new Error("it must return a list of symbols");
        normalise({ symbols: revised });
        return revised;
      } catch (error) {
        this.#warn(`${path}: plugin "${plugin}" failed to revise its symbols: ${messageOf(error)}`);
        return symbols;
      }
    };
  }

  #note(path: string, key: (() => string) | undefined): void {
    remembered(this.#keys, path, () => []).push(key);
  }
}
