import { expect, test } from "vitest";
import { keywordsOf } from "../../engine/prompt/keywords.ts";
import { STOP_WORDS } from "../../engine/prompt/vocabulary.ts";
import { classify } from "../../engine/prompt/workflow.ts";
import { PROMPTS } from "./prompts.ts";

test.each([
  ["Fixing the login", "bugfix"],
  ["the test page crashed", "bugfix"],
  ["fix the failing test", "bugfix"],
  ["A config with `tests: [a]` crashes the linter", "bugfix"],
  ["since I added the cache it fails", "bugfix"],
  ["add error handling to the parser", "feature"],
  ["add a test mode", "feature"],
  ["add coupons with tests", "feature"],
  ["please add unit tests for coupons", "test"],
  ["write docs for the API", "docs"],
  ["update the README", "docs"],
  ["make the list faster", "performance"],
  ["fix the slow query", "performance"],
  ["can you review this PR?", "review"],
  ["create a pull request", "pr"],
  ["simplified version of the reducer", "refactor"],
  ["cleaning up the helpers", "refactor"],
  ["QA the checkout", "qa"],
  ["planning the migration", "plan"],
  ["Build fails with TS2345", "bugfix"],
  ["Document upload is broken", "bugfix"],
  ["test that the login fails", "test"],
  ["login doesn't work", "bugfix"],
  ["NullReferenceException in Orders", "bugfix"],
  ["Let's refactor error handling", "refactor"],
  ["I'd like you to add error handling", "feature"],
  ["new feature: show an error toast", "feature"],
  ["open a PR for this fix", "pr"],
  ["update the docs for error codes", "docs"],
  ["PR review please", "review"],
  ["make sure checkout works", "qa"],
  ["explain src/errors.ts", "explain"],
  ["that makes sense", undefined],
  ["where do the prefix, the address and the planes come from?", "explain"],
  ["the prefix, the address and the planes", undefined],
])("%s → %s", (prompt, workflow) => {
  expect(classify(prompt).workflow).toBe(workflow);
});

test.each(Object.entries(PROMPTS))("prompts that call for %s", (workflow, prompts) => {
  const routed = prompts.map((prompt) => `${classify(prompt).workflow ?? "none"}: ${prompt}`);
  expect(routed).toEqual(prompts.map((prompt) => `${workflow}: ${prompt}`));
});

test("a new workflow's name is a signal like any other", () => {
  const route = (prompt) => classify(prompt, {}, ["release"]).workflow;
  expect([route("release 2.0 today"), route("fix the crash in the release build")]).toEqual(["release", "bugfix"]);
});

test("a user's signals win, in any inflection", () => {
  expect(classify("fix it while we're rolling back", { incident: ["roll back"] }).workflow).toBe("incident");
});

test.each([
  ["fix the login bug in TokenRefreshInterceptor", ["login", "tokenrefreshinterceptor"]],
  ["Überprüfe größe, ok? हिन्दी 設定画面 user_id", ["überprüfe", "größe", "हिन्दी", "設定画面", "user_id"]],
  ["yes, continue", []],
  ["Approved, go with the second option", []],
  ["the second option is missing", ["second", "option", "missing"]],
  ["Looks good, don't stop", []],
])("the keywords of %s", (prompt, keywords) => {
  expect(keywordsOf(prompt, [...STOP_WORDS, ...classify(prompt).signals])).toEqual(keywords);
});
