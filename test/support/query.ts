// Runs the queries on files in memory, which is much quicker than through the command line.
import { context, csharp, impact, javascript, outline, python, refs, search, trace } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { checkedArguments } from "../../core/arguments.ts";

export async function projectOf(files, ...more) {
  const map = await languageTester(javascript(), python(), csharp(), search(), ...more).map(files);
  const commands = new Map();
  const hooks = {
    commands: { tap: (_, register) => register((command) => commands.set(command.name, command)) },
    extract: { tap() {} },
  };
  for (const plugin of [refs(), trace(), impact(), context(), outline(), search()]) plugin.apply(hooks);
  const project = {
    root: "/repo",
    map: async () => map,
    optionsOf: () => ({}),
    async run(name, given) {
      const command = commands.get(name);
      if (!command) return undefined;
      const args = checkedArguments(command, given);
      const data = await command.run(args, { project, cwd: "/repo" });
      return { data, text: () => command.format(data, args), notices: () => command.notices(data, args) };
    },
  };
  return project;
}

/**
 * Checks `orch refs` against marks in the source. A line that ends in `✓` must be listed as certain, one that ends in
 * `?` as uncertain, and no other at all. Imports are left out.
 */
export async function markedUses(marked, target, ...more) {
  const files = Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace(/ [✓?]$/gm, "")]));
  const wanted = Object.entries(marked).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => (/ [✓?]$/.test(line) ? `${path}:${at + 1} ${line.trim()}` : [])),
  );
  const { data } = await (await projectOf(files, ...more)).run("refs", { targets: [target] });
  const found = data.references
    .filter(({ kind }) => kind !== "import")
    .map(({ path, line, text, certain }) => `${path}:${line} ${text} ${certain ? "✓" : "?"}`);
  return { found: found.sort(), wanted: wanted.sort() };
}
