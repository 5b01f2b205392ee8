// Asks a language where its files' imports lead.
import { posix } from "node:path";
import type { Language, LinkContext } from "../../api/language.ts";
import type { ExtractedFile, RepoFiles, ResolvedImport, Target } from "../../api/map.ts";
import { messageOf } from "../../errors.ts";

export type Resolutions = ReadonlyMap<string, readonly ResolvedImport[]>;

/** A plugin that throws is reported through `fail`, and costs only the imports that it was resolving. */
export async function resolveImports(
  language: Language,
  context: LinkContext,
  fail: (message: string) => void,
): Promise<Resolutions> {
  const failed = (error: unknown) => `plugin "${language.name}" failed to link: ${messageOf(error)}`;
  if (language.link) {
    try {
      const resolutions = new Map(await language.link(context));
      for (const [path, imports] of resolutions) {
        try {
          for (const entry of imports ?? []) expectTarget(entry);
        } catch (error) {
          fail(`${path}: ${failed(error)}`);
          resolutions.set(path, Array.from(imports).filter(isTarget));
        }
      }
      return resolutions;
    } catch (error) {
      fail(failed(error));
      return new Map();
    }
  }
  const resolveFile = ({ path, specifiers }: ExtractedFile): ResolvedImport[] =>
    specifiers.flatMap((entry) => {
      try {
        const answer = language.resolve?.(entry.specifier, path, context) ?? byDefault(entry.specifier, path, context);
        return toTargets(answer, context).map((target) => expectTarget({ ...entry, ...target }));
      } catch (error) {
        fail(`${path}: ${failed(error)}`);
        return { ...entry, to: "unresolved" };
      }
    });
  const files = context.edits?.map(({ after }) => after).concat(context.added ?? []) ?? context.files;
  return new Map(files.map((file) => [file.path, resolveFile(file)]));
}

function isTarget(entry: ResolvedImport): boolean {
  switch (entry?.to) {
    case "file":
      return typeof entry.path === "string";
    case "package":
      return typeof entry.name === "string";
    case "unresolved":
      return typeof entry.specifier === "string";
    default:
      return entry?.to === "builtin" || entry?.to === "asset";
  }
}

/** Plugins are run without a check of their types, and a malformed answer would be printed in the maps as `null`. */
export function expectTarget(entry: ResolvedImport): ResolvedImport {
  if (isTarget(entry)) return entry;
  const shapes = '{ specifier, to: "file", path } or { specifier, to: "package", name }';
  throw new Error(`an import must lead to a target, such as ${shapes}, but got ${JSON.stringify(entry)}`);
}

function byDefault(specifier: string, from: string, repo: RepoFiles): string | Target {
  if (!/^\.\.?\//.test(specifier)) return { to: "package", name: specifier };
  const path = posix.join(posix.dirname(from), specifier);
  return repo.has(path) ? path : path + posix.extname(from);
}

function toTargets(answer: string | readonly string[] | Target, repo: RepoFiles): Target[] {
  if (typeof answer === "object" && "to" in answer) return [answer];
  const paths = [answer].flat().filter((path) => repo.has(path));
  return paths.length > 0 ? paths.map((path) => ({ to: "file", path })) : [{ to: "unresolved" }];
}
