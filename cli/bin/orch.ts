#!/usr/bin/env node
import { launch } from "./launch.ts";

const [command = "", , hook] = process.argv.slice(2);
const purpose = command === "hook" ? `${hook}` : command;
// A run that parses may be unable to save its code, so such runs use what the others have saved.
launch("orch", purpose, purpose === "find" || purpose === "post-commit");
