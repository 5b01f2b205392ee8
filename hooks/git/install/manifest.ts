const HUSKY_RANGE = "^9.1.7";

interface Manifest {
  scripts?: { prepare?: string };
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** The text of a package.json whose install switches husky on. Text that is no manifest comes back unchanged. */
export function withHusky(text: string): string {
  const manifest = parse(text);
  if (!manifest) return text;
  const prepare = manifest.scripts?.prepare;
  if (!prepare?.includes("husky")) {
    manifest.scripts = { ...manifest.scripts, prepare: prepare ? `${prepare} && husky` : "husky" };
  }
  if (!manifest.dependencies?.husky && !manifest.devDependencies?.husky) {
    manifest.devDependencies = { ...manifest.devDependencies, husky: HUSKY_RANGE };
  }
  if (JSON.stringify(manifest) === JSON.stringify(parse(text))) return text;
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  ";
  return `${JSON.stringify(manifest, null, indent)}\n`.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}

function parse(text: string): Manifest | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, "")) as Manifest;
  } catch {
    return undefined;
  }
}
