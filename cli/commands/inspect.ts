import fs from "node:fs";
import path from "node:path";
import type { MappedFile } from "orchestration-kit";
import { lineRange, qualifiedName, quoted, References } from "orchestration-kit/kits";
import type { RepoMap, ResolvedImport } from "../../core/api/map.ts";
import { UserError } from "../../core/errors.ts";
import { locate } from "../../core/location.ts";
import { activeLanguages } from "../../core/pipeline/registries.ts";
import { printable } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { siteOf } from "../../engine/index.ts";
import { callingClients, readRulesOf } from "../../hooks/read-rules.ts";
import { openWorkspace } from "../open.ts";
import { ownCommand } from "../own-command.ts";

export const inspect = ownCommand({
  name: "inspect",
  description: "Show which plugin took a file, what it found, and how each import resolved",
  topic: "maps",
  args: {
    file: { type: "string", positional: true, required: true, description: "a source file" },
    uses: { type: "boolean", description: "also each use of a name, and what it is bound to" },
  },
  examples: ["orch inspect src/api.ts", "orch inspect src/api.ts --uses"],
  async run({ file: given, uses }) {
    const project = await openWorkspace(locate(process.cwd()));
    const target = path.relative(project.root, path.resolve(given)).split(path.sep).join("/");
    project.obey(readRulesOf(callingClients(), project.root, [process.cwd()]));
    const map = await project.map();
    const languages = activeLanguages(await project.configuration.host(["languages"]));
    const active = languages.find(({ matches }) => matches(target));
    const file = map.file(target);
    if (!file || !active) throw whyUnmapped(project, map, target, active !== undefined);

    const { language, generated, problems, symbols, importedBy } = file;
    const refinedBy = active.refinements
      .filter(({ matches }) => matches(target))
      .map(({ refinement }) => refinement.name);
    const imports = (await map.resolutions()).get(target) ?? [];
    return {
      path: target,
      plugin: file.plugin,
      refinedBy,
      language,
      generated,
      problems,
      symbols,
      imports,
      importedBy,
      ...(uses && { uses: await usesIn(map, file) }),
    };
  },
  format(file) {
    const section = (title: string, lines: string[]) =>
      lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [];
    const refined = file.refinedBy.length > 0 ? `, refined by ${file.refinedBy.join(", ")}` : "";
    const lines = [
      `${quoted(file.path)}: ${file.generated ? "generated " : ""}${file.language}, taken by ${file.plugin}${refined}`,
      ...section(
        "Problems",
        file.problems.map(({ line, message }) => (line ? `line ${line}: ${message}` : message)),
      ),
      ...section(
        "Symbols",
        file.symbols.map((symbol) => `${lineRange(symbol)} ${symbol.kind} ${symbol.export}: ${symbol.signature}`),
      ),
      ...section("Imports", file.imports.map(describeImport)),
      ...section(
        "Imported by",
        file.importedBy.map((edge) => quoted(edge.path)),
      ),
      ...section(
        "Uses",
        file.uses === null ? ["none can be read: its language has no `usage`"] : (file.uses ?? []).map(describeUse),
      ),
    ];
    return printable(lines.join("\n"));
  },
});

/** `null` where the language does not say how its files use names. */
async function usesIn(map: RepoMap, file: MappedFile) {
  const uses = await References.of(map).from(file, 1, Number.POSITIVE_INFINITY);
  return (
    uses?.map(({ name, line, kind, targets, isUnplaced }) => ({
      name,
      line,
      kind,
      targets: targets.map(siteOf),
      isUnplaced,
    })) ?? null
  );
}

function describeUse(use: NonNullable<Awaited<ReturnType<typeof usesIn>>>[number]): string {
  const targets = use.targets.map((target) => `${qualifiedName(target)} ${quoted(target.path)}:${target.line}`);
  const unbound = use.isUnplaced ? "unknown" : "nothing in the repo";
  return `${use.line} ${use.kind} ${use.name} -> ${targets.join(", ") || unbound}`;
}

function describeImport(entry: ResolvedImport): string {
  const target = entry.to === "file" ? quoted(entry.path) : entry.to === "package" ? `package ${entry.name}` : entry.to;
  return `${quoted(entry.specifier)} -> ${target}${entry.kind && entry.kind !== "static" ? ` (${entry.kind})` : ""}`;
}

function whyUnmapped(project: Workspace, map: RepoMap, file: string, hasLanguage: boolean): UserError {
  const because = (reason: string, remedy: string) =>
    new UserError(`${quoted(file)} is not mapped: ${reason}.`, remedy);
  const skipped = map.skipped.find((entry) => entry.path === file);
  if (skipped) return because(skipped.reason, "Mend that, or add it to `exclude` to silence it.");
  if (!map.repo.has(file)) {
    if (map.withheld > 0) return because("there is no such file, or this agent may not read it", "Check the path.");
    return fs.existsSync(path.join(project.root, file)) && !file.startsWith("../")
      ? because("it is git-ignored, a folder, a symlink or in a submodule", "Name a regular file that git would track.")
      : because("there is no such file in this repo", "Check the path, which is relative to the current folder.");
  }
  return hasLanguage
    ? because("it is excluded, or in a dependency folder", "Check `include` and `exclude` in the config.")
    : because("no language plugin matches it", "Start one with `orch plugin new NAME`.");
}
