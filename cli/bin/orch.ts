#!/usr/bin/env node
import { launch } from "./launch.ts";

const [command = "", , hook] = process.argv.slice(2);
launch("orch", command === "hook" ? `${hook}` : command);
