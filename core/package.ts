import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

let root: string | undefined;

/** A path inside this package, wherever it is installed and however it was bundled. */
export function packagePath(...parts: string[]): string {
  if (!root) {
    root = import.meta.dirname;
    while (!existsSync(path.join(root, "package.json")) && root !== path.dirname(root)) root = path.dirname(root);
  }
  return path.join(root, ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}

let build: string | undefined;

/** A hash of our own code, so that nothing cached by one build is trusted by another. */
export function buildId(): string {
  build ??= readFileSync(packagePath("dist", "build-id"), "utf8");
  return build;
}
