// The plugin's manifest is written by hand, so these keep it in step with the installer and the package.
import { expect, test } from "vitest";
import manifest from "../../../.claude-plugin/plugin.json" with { type: "json" };
import { groupOf } from "../../../hooks/agent/install/hooks-part.ts";
import { ourHooks } from "../../../hooks/claude/entries.ts";
import packageJson from "../../../package.json" with { type: "json" };

const outline = (group) => ({ matcher: group.matcher, timeout: group.hooks[0].timeout });

test("it has the events, matchers and timeouts that `install claude` registers", () => {
  const inPlugin = Object.entries(manifest.hooks).map(([event, [group]]) => [event, outline(group)]);
  expect(inPlugin).toEqual(Object.entries(ourHooks()).map(([event, hook]) => [event, outline(groupOf(hook))]));
});

test("it has the package's version, by which the client decides whether to update it", () => {
  expect(manifest.version).toBe(packageJson.version);
});
