import { defineCommand, definePlugin, type MappedFile } from "orchestration-kit";

const command = defineCommand({
  name: "export",
  description: "Print the working tree's map as JSON",
  topic: "maps",
  examples: ["orch export | jq '.cycles'"],
  mcp: false,
  async run(_, { project }) {
    const { commit, uncommitted, files, cycles, skipped } = await project.map();
    return { schemaVersion: 1, commit, uncommitted, files: files.map(exported), cycles, skipped };
  },
  format: (map) => JSON.stringify(map),
  isPiped: () => true,
});

function exported({ path, language, generated, problems, symbols, imports, packages, unresolved }: MappedFile) {
  return {
    path,
    language,
    generated,
    symbols,
    imports,
    packages,
    unresolved,
    ...(problems.length > 0 && { problems }),
  };
}

/** `orch export` */
export const jsonExport = definePlugin({ name: "export", provides: () => [command] });
