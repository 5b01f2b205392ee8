/** Loaded on first use: it takes a third of the time that the gate has, and the gate hashes nothing. */
const createHash = (algorithm: string) => process.getBuiltinModule("node:crypto").createHash(algorithm);

/** A short name for a list of values, for cache keys. */
export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("base64url").slice(0, 22);
}

/** The id that git gives this content. */
export function blobId(bytes: Uint8Array, algorithm: "sha1" | "sha256"): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
