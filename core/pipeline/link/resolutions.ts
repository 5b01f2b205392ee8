// The saved links hold edges only. A query that needs to know which import leads where has the languages link again.
import type { Language, LinkContext } from "../../api/language.ts";
import type { ResolvedImport } from "../../api/map.ts";
import type { LanguageFiles } from "./link-language.ts";
import { resolveImports } from "./resolve-imports.ts";

type ByPath = ReadonlyMap<string, readonly ResolvedImport[]>;

interface Linker {
  language: Language;
  context: LinkContext;
  whole?: Promise<ByPath>;
}

export class Resolutions {
  readonly #groups: readonly LanguageFiles[];
  readonly #repo: Omit<LinkContext, "files">;
  readonly #added: readonly [from: string, resolved: ResolvedImport][];
  readonly #warn: (message: string) => void;
  readonly #byFile = new Map<string, readonly ResolvedImport[]>();
  #linkers: Linker[] | undefined;

  /** @param added What `link` taps added. */
  constructor(
    groups: readonly LanguageFiles[],
    repo: Omit<LinkContext, "files">,
    added: readonly [string, ResolvedImport][],
    warn: (message: string) => void,
  ) {
    this.#groups = groups;
    this.#repo = repo;
    this.#added = added;
    this.#warn = warn;
  }

  async all(): Promise<ByPath> {
    const all = new Map<string, readonly ResolvedImport[]>();
    const add = (path: string, imports: readonly ResolvedImport[]) =>
      all.set(path, all.get(path)?.concat(imports) ?? imports);
    for (const linker of this.#allLinkers())
      for (const [path, imports] of await this.#whole(linker)) add(path, imports);
    for (const [path, resolved] of this.#added) add(path, [resolved]);
    return all;
  }

  async of(path: string): Promise<readonly ResolvedImport[]> {
    const known = this.#byFile.get(path);
    if (known) return known;
    const imports: ResolvedImport[] = [];
    for (const linker of this.#allLinkers()) {
      const { language, context } = linker;
      const file = context.files.find((one) => one.path === path);
      if (!file) continue;
      // An edit that changes nothing is the way to ask a language about one file.
      const edits = [{ before: file, after: file }];
      const isPartial = !linker.whole && (language.incremental || !language.link);
      const answer = await (isPartial
        ? resolveImports(language, { ...context, edits }, this.#warn)
        : this.#whole(linker));
      imports.push(...(answer.get(path) ?? []));
    }
    for (const [from, resolved] of this.#added) if (from === path) imports.push(resolved);
    this.#byFile.set(path, imports);
    return imports;
  }

  #whole(linker: Linker): Promise<ByPath> {
    linker.whole ??= resolveImports(linker.language, linker.context, this.#warn);
    return linker.whole;
  }

  #allLinkers(): Linker[] {
    this.#linkers ??= this.#groups.map(({ active: { language }, files }) => ({
      language,
      context: { ...this.#repo, files: files.map((record) => record.seenBy(language.name)) },
    }));
    return this.#linkers;
  }
}
