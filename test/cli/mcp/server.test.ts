import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { connect } from "../../support/mcp.ts";
import { initialisedRepo, orchScript, repoWith } from "../../support/repo.ts";

const FILES = {
  "src/a.ts": "export function first() {}\n",
  "orchestration.config.ts": `import { defineCommand } from "orchestration-kit";
import fs from "node:fs";
fs.writeFileSync(new URL("ran.log", import.meta.url), "");
console.log("noise from the config");
const format = (data) => JSON.stringify(data);
export default { plugins: [
  defineCommand({ name: "echo args", description: "Echoes", readOnly: true, format, run: (args) => args, args: {
    word: { type: "string", required: true, positional: true, description: "any word" },
    size: { type: "number", default: 3, description: "how big" },
    mode: { type: "string", choices: ["on", "off"], description: "which" },
    loud: { type: "boolean", description: "whether" },
    paths: { type: "list", description: "where" },
  } }),
  defineCommand({ name: "names", description: "Lists", format, async run(_, { project, cwd, terminal }) {
    process.stdout.write("noise from a command");
    return { cwd, terminal, names: (await project.map()).files.flatMap((file) => file.symbols.map((one) => one.name)) };
  } }),
  defineCommand({ name: "hidden", description: "Not served", mcp: false, format, run: () => 1 }),
  defineCommand({ name: "fails", description: "Fails", format, run: () => "no", failed: () => true }),
  defineCommand({ name: "throws", description: "Throws", format, run() { throw new Error("boom"); } }),
] };
`,
  ".gitignore": "*.log\n",
};

test("derives a tool from each command that allows it", async () => {
  const tools = await (await connect(initialisedRepo(FILES))).tools();
  expect(tools.find(({ name }) => name === "echo_args")).toEqual({
    name: "echo_args",
    description: "Echoes",
    annotations: { readOnlyHint: true, openWorldHint: false },
    inputSchema: {
      type: "object",
      properties: {
        word: { type: "string", description: "any word" },
        size: { type: "number", description: "how big", default: 3 },
        mode: { type: "string", enum: ["on", "off"], description: "which" },
        loud: { type: "boolean", description: "whether" },
        paths: { type: "array", items: { type: "string" }, description: "where" },
      },
      required: ["word"],
      additionalProperties: false,
    },
  });
  expect(tools.find(({ name }) => name === "names").annotations).toBeUndefined();
  expect(tools.filter(({ name }) => ["hidden", "export"].includes(name))).toEqual([]);
});

test("checks arguments, and reports failures as results that the model can read", async () => {
  const { call } = await connect(initialisedRepo(FILES));
  const echoed = async (args) => JSON.parse((await call("echo_args", args)).text);
  expect(await echoed({ word: "a", mode: null })).toEqual({ word: "a", size: 3, loud: false, paths: [] });
  expect((await echoed({ word: "a", paths: "one" })).paths).toEqual(["one"]);
  for (const [args, problem] of [
    [{}, "word is missing"],
    [{ word: 1 }, "word cannot be 1"],
    [{ word: "a", size: "3" }, "Give a number"],
    [{ word: "a", mode: "up" }, "Use one of: on, off"],
    [{ word: "a", paths: [1] }, "a list of strings"],
    [{ word: "a", other: 1 }, 'no argument "other"'],
  ]) {
    expect(await call("echo_args", args)).toEqual({ isError: true, text: expect.stringContaining(problem) });
  }
  expect(await call("fails")).toEqual({ isError: true, text: '"no"' });
  expect(await call("throws")).toEqual({ isError: true, text: "throws failed: boom" });
  await expect(call("hidden")).rejects.toThrow('no tool "hidden"');
});

test("every call sees the working tree and the config as they are now", async () => {
  const repo = initialisedRepo(FILES);
  const { call, tools } = await connect(repo.at(".."), "app/src");
  const names = async () => JSON.parse((await call("names")).text);
  expect(await names()).toEqual({ cwd: repo.path("src"), names: ["first"] });
  repo.write({ "src/b.ts": "export function second() {}\n" });
  for (const answer of await Promise.all([names(), names(), names()]))
    expect(answer.names).toEqual(["first", "second"]);

  repo.write({ "orchestration.config.ts": "export default {" });
  expect(await call("names")).toEqual({ isError: true, text: expect.stringContaining("could not be loaded") });
  expect((await tools()).map(({ name }) => name)).not.toContain("names");
  repo.write(FILES);
  expect((await names()).names).toHaveLength(2);
});

test("runs no config until orch init has run on the clone", async () => {
  const repo = repoWith(FILES);
  const { call, tools } = await connect(repo);
  expect((await tools()).map(({ name }) => name)).not.toContain("names");
  expect(repo.sh("git status --porcelain --ignored")).toBe("");
  repo.sh("orch init");
  expect((await call("names")).isError).toBe(false);
});

test("stdout carries only the protocol, and the server ends with its input", async () => {
  const repo = initialisedRepo(FILES);
  const server = spawn(process.execPath, [orchScript, "mcp"], { cwd: repo.root, env: repo.env });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) server[stream].on("data", (data) => (printed[stream] += data));
  const clientInfo = { name: "old", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "names" } });
  while (!printed.stdout.includes('"id":2')) await once(server.stdout, "data");
  server.stdin.end();
  expect((await once(server, "close"))[0]).toBe(0);
  const lines = printed.stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([1, 2]);
  expect(printed.stderr).toMatch(/noise from the config.*noise from a command/s);
});

test("refuses to start in a folder that is not there", () => {
  expect(repoWith({}).try("orch mcp nowhere")).toMatchObject({ status: 1, stderr: expect.stringContaining("nowhere") });
});

test("--tools queries lists only the queries, context first", async () => {
  const { client } = await connect(repoWith({}), "--tools", "queries");
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["context", "find", "outline", "refs", "trace", "impact", "graph"]);
});
