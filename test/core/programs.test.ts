import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { writeAtomic } from "../../core/files.ts";
import { programPath } from "../../core/programs.ts";
import { Folder, repoWith } from "../support/repo.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const playWindows = () => vi.spyOn(process, "platform", "get").mockReturnValue("win32");

test("a repo's own git never runs, even where the working folder is searched first", () => {
  const repo = repoWith({ "a.py": "def charge(): pass\n", git: "#!/bin/sh\ntouch ran\n" });
  const commands = "orch init && orch install codex && orch find charge && orch check";
  expect(repo.sh(`chmod +x git && export PATH=".::$PATH" && ${commands}`)).toContain("a.py");
  expect(repo.has("ran")).toBe(false);
});

test("on Windows an .exe is preferred to a script of the same name, and PATH may hold quotes", () => {
  const folder = new Folder().write({ "shims/git": "", "cmd/git.exe": "" });
  folder.sh("chmod +x */git*");
  vi.stubEnv("PATH", `${folder.path("shims")}:"${folder.path("cmd")}"`);
  playWindows();
  expect(programPath("git")).toBe(folder.path("cmd/git.exe"));
  expect(() => programPath("hg")).toThrow("hg is not on PATH");
});

test("status proves the git hooks with no sh on PATH", () => {
  const repo = repoWith({ "a.py": "" });
  repo.sh("orch init && mkdir ../bin && ln -s $(command -v git node orch) ../bin");
  expect(repo.sh('PATH="$PWD/../bin" orch status')).toContain("ok git hooks run through");
});

test("on Windows a file that a scanner holds is written once it lets go", () => {
  const folder = new Folder().write({ map: "old" });
  playWindows();
  vi.spyOn(fs, "renameSync").mockImplementationOnce(() => {
    throw Object.assign(new Error("held"), { code: "EPERM" });
  });
  writeAtomic(folder.path("map"), "new");
  expect(folder.read("map")).toBe("new");
});
