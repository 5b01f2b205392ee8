import { launch } from "./launch.ts";

launch("claude-hook", process.argv[2] ?? "", true);
