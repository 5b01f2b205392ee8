import { launch } from "./launch.ts";

launch("agent-hook", process.argv[2] ?? "", true);
