#!/usr/bin/env node
import { launch } from "./launch.ts";

const [command = "", source, hook, event] = process.argv.slice(2);
if (command === "hook" && source && source !== "git") launch("agent-hook", `${source}${event}`, true);
else {
  const purpose = command === "hook" ? `${hook}` : command;
  // Those that people and agents wait for most. The others share a cache, which keeps the install small.
  const hasOwnCache = ["pre-commit", "statusline", "find", "refs", "context"].includes(purpose);
  launch("orch", purpose, hasOwnCache);
}
