// Runs a language and its refinements on one file, and in the same way any language that it embeds.
import type { Embedded, EmbedOptions, Extraction, Skip } from "../../api/language.ts";
import type { Part } from "../../cache/entry.ts";
import { messageOf } from "../../errors.ts";
import type { ActiveLanguage } from "../registries.ts";
import { normalise, withoutFaults } from "./normalise.ts";
import { looksGenerated } from "./skip-rules.ts";

/** Ends a language that embeds itself without end, which would otherwise hang the commit. */
const MAX_DEPTH = 8;

export const failureOf = (plugin: string, error: unknown): string => `plugin "${plugin}" failed: ${messageOf(error)}`;

/** Collects all that is cached with one file besides its result. */
export class FileReader {
  /** A line for each refinement that threw. */
  readonly failures: string[] = [];
  readonly kept = new Map<string, Part>();
  /** The languages that have a part in the file, each with the `data` of its parts. */
  readonly embedded = new Map<ActiveLanguage, unknown>();
  readonly #path: string;

  readonly #rehearse: () => void;

  constructor(path: string, rehearse: () => void) {
    this.#rehearse = rehearse;
    this.#path = path;
  }

  readonly keep = (name: string, data: unknown): void => {
    this.kept.set(`kept:${name}`, JSON.stringify(data ?? null));
  };

  readonly keepBytes = (name: string, data: Uint8Array): void => {
    this.kept.set(`bytes:${name}`, data);
  };

  async read(active: ActiveLanguage, text: string, path = this.#path, depth = 0): Promise<Extraction | Skip> {
    const embed = async <Ast>(name: string, part: string, options: EmbedOptions = {}) =>
      (await this.#embed(this.enlist(active, name), part, options, depth + 1)) as Embedded<Ast>;
    const { keep, keepBytes } = this;
    const extracted = await active.language.extract({ path, text, embed, keep, keepBytes, rehearse: this.#rehearse });
    if (extracted && "skip" in extracted) return { skip: String(extracted.skip) };

    let result = normalise(extracted);
    result.generated ??= looksGenerated(text);
    for (const { refinement, matches } of active.refinements) {
      // An embedded part is seen as `Cart.vue.ts`, but a glob is written for the file: `**/*.vue`.
      if (!matches(path) && !matches(this.#path)) continue;
      try {
        const refined = await refinement.refine({ path, text, ast: extracted.ast, result });
        result = normalise({ ...result, ...refined });
      } catch (error) {
        this.failures.push(failureOf(refinement.name, error));
        result = withoutFaults(result);
      }
    }
    return result;
  }

  /** Finds a language by name, and notes that it has a part in the file. */
  enlist({ peers }: ActiveLanguage, name: string): ActiveLanguage {
    const guest = peers.get(name);
    if (!guest) throw new Error(`it embeds "${name}", but the languages in use are ${[...peers.keys()].join(", ")}`);
    if (!this.embedded.has(guest)) this.embedded.set(guest, undefined);
    return guest;
  }

  async #embed(guest: ActiveLanguage, text: string, options: EmbedOptions, depth: number): Promise<Embedded> {
    const { line = 1, dialect } = options;
    if (!Number.isInteger(line) || line < 1) throw new Error(`\`embed\` needs a line from 1, but got ${line}`);
    if (depth > MAX_DEPTH) throw new Error(`languages are embedded in each other more than ${MAX_DEPTH} deep`);
    const result = await this.read(guest, text, dialect ? `${this.#path}.${dialect}` : this.#path, depth);
    if ("skip" in result) return { symbols: [], imports: [], problems: [{ message: result.skip, line }] };

    this.#addData(guest, result.data);
    const { symbols, imports = [], problems = [], ast } = result;
    const shift = line - 1;
    // In place, because an `ast` may use the symbols as keys.
    for (const symbol of symbols) {
      symbol.endLine = (symbol.endLine ?? symbol.line) + shift;
      symbol.line += shift;
    }
    return {
      symbols,
      imports: imports.map((entry) => ({ ...entry, language: entry.language ?? guest.language.name })),
      problems: problems.map((problem) => ({ ...problem, line: (problem.line ?? 1) + shift })),
      ast,
    };
  }

  #addData(guest: ActiveLanguage, data: unknown): void {
    if (data === undefined) return;
    const { language } = guest;
    const earlier = this.embedded.get(guest);
    if (earlier === undefined) this.embedded.set(guest, data);
    else if (language.mergeData) this.embedded.set(guest, language.mergeData(earlier, data));
    else throw new Error(`"${language.name}" has no \`mergeData\`, so join its parts and embed them as one`);
  }
}
