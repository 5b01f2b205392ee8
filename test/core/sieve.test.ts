import { expect, test } from "vitest";
import { repoWith } from "../support/repo.ts";

test("mentions are found in text of any encoding, and in files that a sparse checkout leaves out", () => {
  const repo = repoWith({
    "a.ts": "export function total() {}\nexport function größe() {}\n",
    "wide.yml": Buffer.from("\uFEFFrun: total\n", "utf16le"),
    "unmarked.yml": Buffer.from("run: total\n", "utf16le"),
    "latin.yml": Buffer.from("run: größe\n", "latin1"),
    "absent/job.yml": "run: total\n",
    "other.yml": "run: nothing\n",
  });
  repo.sh("git sparse-checkout set kept; echo 'run: total' > new.yml");
  const mentioned = (name) => repo.json(`orch refs ${name} --json`).mentions.map(({ path }) => path);
  expect(mentioned("total")).toEqual(["absent/job.yml", "new.yml", "unmarked.yml", "wide.yml"]);
  expect(mentioned("größe")).toEqual(["latin.yml"]);
});
