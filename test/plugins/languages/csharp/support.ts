import { languageTester } from "orchestration-kit/testing";
import { csharp } from "../../../../plugins/languages/csharp/index.ts";

export const tester = languageTester(csharp());

export const check = (source, symbols, more = {}) => tester.check({ path: "Code.cs", source, symbols, ...more });

export const signatures = async (source) => (await check(source, undefined)).symbols.map(({ signature }) => signature);

/** The names of the files that `from` imports, without the extension. */
export async function edges(files, from = "User.cs") {
  const { imports, problems } = (await tester.map(files)).file(from);
  if (problems.length > 0) throw new Error(`${from}:${problems[0].line} ${problems[0].message}`);
  return imports.map(({ path }) => path.replace(/\.cs$/, ""));
}

export const project = (items = "", sdk = "Microsoft.NET.Sdk") =>
  `<Project Sdk="${sdk}"><ItemGroup>${items}</ItemGroup></Project>`;
