const EXTENSIONS = ["ts", "mts", "cts", "js", "mjs", "cjs", "json", "yaml", "yml"];

/** Where a config may be, at the root. The first one found is used. */
export const CONFIG_PLACES = [
  ...EXTENSIONS.map((extension) => `orchestration.config.${extension}`),
  ...["", ".json", ".yaml", ".yml"].map((extension) => `.orchestrationrc${extension}`),
  "package.json",
];
