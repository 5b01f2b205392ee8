import { pipeGit, tryGit } from "./pipe.ts";

/** Each blob's bytes, or only its size where that is over `maxBytes`. Blobs that this clone lacks are left out. */
export function readBlobs(root: string, ids: string[], commit: string | null, maxBytes: number) {
  const blobs = new Map<string, Buffer | number>(sizesOf(root, ids, commit));
  const wanted = [...blobs].filter(([, size]) => Number(size) <= maxBytes);
  if (wanted.length === 0) return blobs;
  const output = pipeGit(root, ["cat-file", "--batch"], { input: lines(wanted.map(([id]) => id)) });
  let at = 0;
  for (const [id, size] of wanted) {
    const start = output.indexOf("\n", at) + 1;
    at = start + Number(size) + 1;
    blobs.set(id, output.subarray(start, at - 1));
  }
  return blobs;
}

function sizesOf(root: string, ids: string[], commit: string | null): [string, number][] {
  const check = ["cat-file", "--batch-check"];
  const forAll = tryGit(root, check, { input: lines(ids) });
  // In a partial clone, older versions of git die at an absent blob rather than report it.
  const output =
    forAll.status === 0 ? forAll.stdout : pipeGit(root, check, { input: lines(present(root, ids, commit)) });
  return [...output.toString().matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]);
}

function present(root: string, ids: string[], commit: string | null): string[] {
  if (commit === null) return ids;
  const listing = pipeGit(root, ["rev-list", "--objects", "--missing=print", "--no-walk", "--quiet", commit]);
  const absent = new Set(listing.toString().split("\n"));
  return ids.filter((id) => !absent.has(`?${id}`));
}

const lines = (ids: string[]): string => ids.map((id) => `${id}\n`).join("");
