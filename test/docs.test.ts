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

test("the commands of the start page run, in their order", () => {
  const repo = repoWith(SAMPLE);
  const script = [...read("docs/start.md").matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join("");
  expect(repo.sh(`set -e\n${script}`)).toMatch(/return items\.length.*ui\/Cart\.tsx:6/s);
});
