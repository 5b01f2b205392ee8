import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

export const LANGUAGES = [
  "javascript",
  "python",
  "csharp",
  "go",
  "java",
  "rust",
  "ruby",
  "shell",
  "sql",
  "proto",
  "terraform",
  "kotlin",
  "php",
  "c",
];

export const general: Preset = { name: "general", plugins: [...COMMON_PLUGINS, ...LANGUAGES] };
