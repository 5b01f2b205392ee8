#!/usr/bin/env node
import { launch } from "./launch.ts";

const [command = "", source, hook, event] = process.argv.slice(2);
if (command === "hook" && source && source !== "git") launch("agent-hook", `${source}${event}`, true);
else {
  const purpose = command === "hook" ? `${hook}` : command;
  // A run that parses may change V8's flags, and then cannot save its compiled code. With a cache of its own it might
  // never have any, so most commands share one. These two seldom parse, and are the ones that people wait for.
  const hasOwnCache = purpose === "find" || purpose === "post-commit";
  launch("orch", purpose, hasOwnCache);
}
