import path from "node:path";
import ignore from "ignore";
import { readPlainFile } from "../../files.ts";

/** The files of a folder outside git. Its `.gitignore` files still count: it is often an unpacked archive of a repo. */
export async function listFolder(root: string): Promise<string[]> {
  const { default: glob } = await import("fast-glob");
  const files = await glob("**", {
    cwd: root,
    dot: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ["**/.git/**", "**/node_modules/**"],
  });
  const rules = files
    .filter((file) => path.posix.basename(file) === ".gitignore")
    .map((file) => ({
      folder: file.slice(0, -".gitignore".length),
      list: ignore({ ignorecase: false, allowRelativePaths: true }).add(readPlainFile(path.join(root, file)) ?? ""),
    }))
    .sort((a, b) => b.folder.length - a.folder.length);

  return files.filter((file) => {
    for (const { folder, list } of rules) {
      const verdict = file.startsWith(folder) ? list.test(file.slice(folder.length)) : undefined;
      if (verdict?.ignored || verdict?.unignored) return verdict.unignored;
    }
    return true;
  });
}
