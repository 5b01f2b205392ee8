import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkout, repoWith } from "./support/repo.ts";
import { SAMPLE } from "./support/sample.ts";

const read = (file) => fs.readFileSync(path.join(checkout, file), "utf8");
const prose = (file) => read(file).replace(/^(`{3,}).*?^\1$/gms, "");
const PAGES = ["README.md", "CHANGELOG.md"].concat(
  fs
    .readdirSync(path.join(checkout, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
);

const anchorsOf = (file) =>
  [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link of the manual leads to a file and a heading that the package ships", () => {
  const shipped = ["README.md", "LICENSE", ...JSON.parse(read("package.json")).files];
  const dead = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)]*))?\)/g)].flatMap(([link, target, anchor]) => {
      const file = target ? path.posix.join(path.posix.dirname(page), target) : page;
      const isThere = shipped.includes(file.split("/")[0]) && fs.existsSync(path.join(checkout, file));
      return isThere && (!anchor || anchorsOf(file).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(dead).toEqual([]);
});

const scriptOf = (page) => [...read(page).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join("");

test("the commands of the start page run, in their order", () => {
  expect(repoWith(SAMPLE).sh(`set -e\n${scriptOf("docs/start.md")}`)).toMatch(/return items\.length.*ui\/Cart\.tsx:6/s);
});

// The pages on teams and plugins have their commands run by the tests of those parts.
test.each(["agents", "graph", "walks"])("each command of docs/%s.md runs", (page) => {
  const files = { ...SAMPLE, "src/api.ts": "", "src/auth/login.ts": "", "findings.md": "Five tries.\n" };
  const repo = repoWith(files);
  const commands = scriptOf(`docs/${page}.md`)
    .replace(/ \| dot .*/, "")
    .replaceAll("step start", "$& --replace");
  expect(repo.try(commands)).toMatchObject({ status: 0 });
});

test("every command and flag that the manual names is in the help", () => {
  const repo = repoWith(SAMPLE);
  repo.write({ "orchestration.config.json": '{ "options": { "publish": {} } }' });
  const flagsByCommand = new Map();
  for (const page of PAGES) {
    const spans = [...prose(page).matchAll(/`(orch [^`]*)`/g), ...scriptOf(page).matchAll(/^(orch [^#|\n]*)/gm)];
    for (const [, line] of spans) {
      const command = /^orch ((?:team|step|notes|handoff|plugin|install|uninstall) [a-z]+|[a-z]+)/.exec(line)?.[1];
      if (command)
        flagsByCommand.set(command, [...(flagsByCommand.get(command) ?? []), ...(line.match(/--[a-z-]+/g) ?? [])]);
    }
  }
  const unknown = [...flagsByCommand].flatMap(([command, flags]) => {
    const { status, stdout } = repo.try(`orch ${command} --help`);
    return status === 0 ? flags.filter((flag) => !stdout.includes(flag)).map((flag) => `${command} ${flag}`) : command;
  });
  expect(unknown).toEqual([]);
});
