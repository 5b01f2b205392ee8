import { expect, test } from "vitest";
import { repoWith } from "../support/repo.ts";

const asker = (rest) => `import { defineCommand } from "orchestration-kit";
export default { ${rest} plugins: [defineCommand({
  name: "ask",
  description: "",
  async run(_, { project }) {
    const answer = await project.run("find", { words: ["total"] });
    return answer ? [answer.data.hits[0].name, answer.text()] : "absent";
  },
  format: String,
})] };`;

test("a plugin runs another's command with its defaults, and does without one that is disabled", () => {
  const repo = repoWith({ "cart.ts": "export function total() {}\n", "orchestration.config.ts": asker("") });
  expect(repo.json("orch ask --json")).toEqual(["total", "cart.ts:1 export function total()"]);
  repo.write({ "orchestration.config.ts": asker('disable: ["search"],') });
  expect(repo.json("orch ask --json")).toBe("absent");
});

test("a required argument that is left out is named", () => {
  const repo = repoWith({ "orchestration.config.ts": asker("").replace("words:", "word:") });
  expect(repo.sh("orch ask 2>&1 || true")).toContain('project.run("find"): words is missing.');
});

test("arguments are checked as an MCP tool's are, and a string is a list of one", () => {
  const asking = (args) => ({ "orchestration.config.ts": asker("").replace('words: ["total"]', args) });
  const repo = repoWith({ "cart.ts": "export function total() {}\n", ...asking('words: "total"') });
  expect(repo.json("orch ask --json")[0]).toBe("total");
  repo.write(asking('words: ["total"], leads: "few"'));
  expect(repo.sh("orch ask 2>&1 || true")).toContain('project.run("find"): leads cannot be "few".');
});
