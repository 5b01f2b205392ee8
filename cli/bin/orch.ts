#!/usr/bin/env node
import { launch } from "./launch.ts";

const [command = "", , hook] = process.argv.slice(2);
const purpose = command === "hook" ? `${hook}` : command;
// A run that parses may change V8's flags, and then cannot save its compiled code. With a cache of its own it might
// never have any, so most commands share one. These two seldom parse, and are the ones that people wait for.
const hasOwnCache = purpose === "find" || purpose === "post-commit";
launch("orch", purpose, hasOwnCache);
