// The run's page, on a real team, in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { cleanEnvironment } from "../../../support/repo.ts";
import { executablePath } from "../../queries/graph/browser.ts";
import { commit, spawning, teamRepo, until } from "./scripted.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

async function served(scripts, plan) {
  const team = teamRepo(scripts, plan);
  team.repo.sh("orch team start plan.md --budget 50 --skip-tests");
  const opener = team.client.write({ "xdg-open": '#!/bin/sh\ntouch "$0.ran"' }).path("xdg-open");
  team.repo.sh(`chmod +x ${opener}`);
  team.repo.env.PATH = `${team.client.root}:${team.repo.env.PATH}`;
  const server = spawn("orch", ["team", "page", "--no-open", "--json"], { cwd: team.repo.root, env: team.repo.env });
  onTestFinished(() => void server.kill());
  const [printed] = await once(server.stdout, "data");
  return { ...team, url: JSON.parse(printed).url };
}

test("only the holder of the address can read or act, and no other site can", async () => {
  const { url, store, client } = await served();
  const status = async (address, headers = {}, body = undefined) => {
    const request = http.request(address, { method: body ? "POST" : "GET", headers }).end(body && JSON.stringify(body));
    const [response] = await once(request, "response");
    return response.resume().statusCode;
  };
  const json = { "content-type": "application/json" };
  const stop = { run: 1, action: { kind: "stop" } };
  expect(await status(`${url}run`)).toBe(200);
  expect(await status(new URL("/run", url))).toBe(403);
  expect(await status(new URL(`/${"x".repeat(32)}/act`, url), json, stop)).toBe(403);
  expect(await status(`${url}run`, { host: "other.example" })).toBe(403);
  expect(await status(`${url}act`, { ...json, origin: "http://other.example" }, stop)).toBe(403);
  expect(await status(`${url}act`, { "content-type": "text/plain" }, stop)).toBe(400);
  expect(await status(`${url}act`, json, { ...stop, run: 2 })).toBe(400);
  expect(store().runs.last().state).toBe("running");
  expect(client.has("xdg-open.ran")).toBe(false);
});

test("a diff has its secrets masked", async () => {
  const { url, store } = await served({
    "supervisor.sh": spawning("login"),
    "login.sh": commit("DB_HOST=inner", ".env.production"),
  });
  await until(() => expect(store().seats.last({ address: "login" })?.state).toBe("finished"));
  expect(await (await fetch(`${url}diff?seat=login`)).text()).toContain("+DB_HOST=…");
});

test.skipIf(!executablePath)("a user sees and steers a run at 390 px, and seats' text stays text", async () => {
  const says = JSON.stringify({
    type: "assistant",
    message: { content: [{ type: "text", text: `Reading ${MARKUP}` }] },
  });
  const denial = { tool_name: "Bash", tool_input: { command: "make docs" } };
  const denied = JSON.stringify({ type: "result", subtype: "success", permission_denials: [denial] });
  const scripts = {
    "supervisor.sh": spawning("a b c"),
    "coordinator.sh": `mkdir "$notes/asked" && orch team ask 'Which ${MARKUP}?'`,
    "a.sh": `if mkdir "$notes/a"; then ${commit("hello")}; fi`,
    "b.sh": `echo '${says}'; sleep 600`,
    "c.sh": `mkdir "$notes/c" && echo '${denied}' && exit`,
  };
  const { repo, url, store } = await served(scripts, "# Shop\n## a\n## b\nDepends on: a\n## c");
  const { questions, seats, mail } = store();
  const browser = await chromium.launch({ executablePath, env: cleanEnvironment() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  const open = (task) => page.locator(`.graph button:enabled:has(strong:text-is("${task}"))`).press("Enter");
  const write = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Control+Enter");
  };

  await page.getByRole("article").getByText(`Which ${MARKUP}?`).waitFor();
  await write("Your answer", "The first.");
  await press("Allow");
  await until(() =>
    expect(
      questions
        .all()
        .map(({ answer }) => answer)
        .sort(),
    ).toEqual(["The first.", "yes"]),
  );
  expect(seats.last({ address: "c" }).grants).toEqual(["Bash(make docs)"]);

  await open("b");
  await page.getByRole("dialog").getByText(`Reading ${MARKUP}`).waitFor();
  await write("Mail to b", "Hurry.");
  await page.getByText("Sent to b.").waitFor();
  expect(mail.last({ to: "b" })).toMatchObject({ from: "user", text: "Hurry." });
  await press("Cancel seat");
  await page.getByText("Cancelled b.").waitFor();
  await page.keyboard.press("Escape");

  await open("a");
  await press("Diff");
  await page.locator(".added", { hasText: "+hello" }).waitFor();
  await write("What it should do", "Once more.");
  await page.getByText("Reopened a.").waitFor();
  await page.keyboard.press("Escape");
  expect(await page.evaluate("[document.documentElement.scrollWidth, document.images.length]")).toEqual([390, 0]);

  await press("Stop");
  await page.getByText("Stopped, and ended").waitFor();
  await page.getByLabel("Budget").fill("70");
  await press("Resume");
  await page.getByText("The team is running").waitFor();
  expect(store().runs.last()).toMatchObject({ state: "running", budgetUsd: 70 });

  repo.sh("orch team stop && orch team start plan.md --budget 5 --skip-tests --replace");
  // The first run, as it would be on record had a worker done its task.
  const { runs, turns, workers } = store();
  const worker = workers.add({ key: "k", name: "north:shop", slots: 1, pausedUntil: 0, pauses: 0, outage: null });
  runs.update(runs.reload({ id: 1 }), { origin: "example.com/shop" });
  turns.update(turns.last({ run: 1, seat: "b" }), { worker: worker.id });
  await page.getByLabel("Run", { exact: true }).selectOption("1");
  await page.getByRole("region", { name: "Merges" }).getByText("merged").waitFor();
  await page.getByRole("region", { name: "Seats" }).getByText("on north:shop").waitFor();
  expect(await page.getByRole("button", { name: /^(?:Stop|Resume)$/ }).count()).toBe(0);
  expect(faults).toEqual([]);
});
