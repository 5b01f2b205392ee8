import { expect, test } from "vitest";
import { maskDiff, maskProse } from "../../../../plugins/sessions/team/masking.ts";

test.each([
  ["Which database?", "postgres://shop:hunter2@db", "postgres://shop:…@db"],
  ["What is the staging password?", "swordfish", "…"],
  ["Which API key?", "Use a1b2c3d4, on port 8080.", "Use …, on port 8080."],
  ["How do I log in?", "The password is swordfish.", "The password is …."],
  ["Is the password optional or required?", "Required", "Required"],
  ["Which database?", "postgres16", "postgres16"],
])("an answer to %j", (text, answer, masked) => {
  expect(maskProse({ questions: () => [{ text, answer }] }, answer)).toBe(masked);
});

test("a diff is masked on both sides, by each file's kind, and keeps its shape", () => {
  const diff = (secret) => `diff --git a/.env b/.env
deleted file mode 100644
--- a/.env
+++ /dev/null
@@ -1 +0,0 @@
-HOST=${secret}
\\ No newline at end of file
diff --git a/a.py b/a.py
--- a/a.py
+++ b/a.py
@@ -5,3 +5,3 @@ API_KEY = "${secret}"
 PASSWORD = (
-    "${secret}"
+    "${secret}"
 )
+HOST="db"
`;
  expect(maskDiff(diff("hunter2"))).toBe(diff("…"));
});
