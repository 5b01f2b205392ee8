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
      return new Map(await language.link(context));
    } catch (error) {
      fail(failed(error));
      return new Map();
    }
  }
  const resolveFile = ({ path, specifiers }: ExtractedFile): ResolvedImport[] =>
    specifiers.flatMap((entry) => {
      try {
        const answer = language.resolve?.(entry.specifier, path, context) ?? byDefault(entry.specifier, path, context);
        return toTargets(answer, context).map((target) => ({ ...entry, ...target }));
      } catch (error) {
        fail(`${path}: ${failed(error)}`);
        return { ...entry, to: "unresolved" };
      }
    });
  const files = context.edits?.map(({ after }) => after).concat(context.added ?? []) ?? context.files;
  return new Map(files.map((file) => [file.path, resolveFile(file)]));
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
