import { expect, test } from "vitest";
import { changesBetween, filesOfCommit } from "../../core/git/listings.ts";
import { locateRepo, plainHead } from "../../core/git/locate.ts";
import { repoWith } from "../support/repo.ts";

// A failure here would go unseen elsewhere: the whole tree is listed instead, which is only slower.
test("the changes between two commits turn one listing into the other", () => {
  const repo = repoWith({ "a/kept.ts": "1", "a/b/edited.ts": "2", "gone é.ts": "3" });
  const first = repo.sh("git rev-parse HEAD");
  repo.write({ "a/b/edited.ts": "4", "c/new.ts": "5" });
  repo.sh("git rm -q 'gone é.ts' && git add -A && git commit -qm next");

  const files = filesOfCommit(repo.root, "HEAD");
  expect(Object.fromEntries(changesBetween(repo.root, first, "HEAD"))).toEqual({
    "a/b/edited.ts": files.get("a/b/edited.ts"),
    "c/new.ts": files.get("c/new.ts"),
    "gone é.ts": null,
  });
  expect(changesBetween(repo.root, "1".repeat(40), "HEAD")).toBeUndefined();
});

test("HEAD is read from plain files where they name it, and never wrongly", () => {
  const repo = repoWith({ "a.ts": "1" });
  const headOf = (folder) => plainHead(locateRepo(folder.root));
  repo.sh("git worktree add -q -b other/branch ../linked && git commit -qm next --allow-empty");
  for (const folder of [repo, repo.at("../linked")]) expect(headOf(folder)).toBe(folder.sh("git rev-parse HEAD"));
  repo.sh("git pack-refs --all");
  expect(headOf(repo)).toBeUndefined();
  repo.sh("git checkout -q --detach HEAD~");
  expect(headOf(repo)).toBe(repo.sh("git rev-parse HEAD"));
  repo.sh("git checkout -q --orphan empty");
  expect(headOf(repo)).toBeUndefined();
});
