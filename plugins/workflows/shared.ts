// Protocol and workflow texts that a team keeps in one place for many repos.
import fs from "node:fs/promises";
import path from "node:path";
import { decodeText, messageOf, type Project } from "orchestration-kit";

const STORED = "shared-texts.json";
const TIME_LIMIT_MS = 2000;
const MAX_BYTES = 64 * 1024;
/** Markdown only, so that a manifest can never bring in code. */
const TEXT_NAME = /^(?:protocol|workflows\/[\w-]+(?:\.[\w-]+)?)\.md$/;

type Stored = Record<string, { sha256: string; text: string }>;

const stored = (project: Project): Stored => project.state.readJson<Stored>(STORED) ?? {};

export function storedTexts(project: Project): Record<string, string> {
  return Object.fromEntries(Object.entries(stored(project)).map(([name, { text }]) => [name, text]));
}

/** Fetches the files whose hash has changed. It takes all of them or none, so a failure leaves the old texts. */
export async function updateSharedTexts(project: Project, source: string): Promise<void> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const read = (name: string) => readFrom(source, project.root, name, signal);
  try {
    const { createHash } = await import("node:crypto");
    const { files } = JSON.parse(decodeText(await read("manifest.json"), "manifest.json"));
    if (typeof files !== "object" || files === null) throw new Error('manifest.json has no "files"');
    const before = stored(project);
    const entries = Object.entries(files).map(async ([name, hash]) => {
      if (!TEXT_NAME.test(name)) throw new Error(`${name} is neither protocol.md nor workflows/NAME.md`);
      const sha256 = String(hash).toLowerCase();
      if (before[name]?.sha256 === sha256) return [name, before[name]];
      const bytes = await read(name);
      if (createHash("sha256").update(bytes).digest("hex") !== sha256)
        throw new Error(`${name} does not match its hash`);
      return [name, { sha256, text: decodeText(bytes, name) }];
    });
    project.state.write(STORED, JSON.stringify(Object.fromEntries(await Promise.all(entries))));
  } catch (error) {
    project.warn(`the shared texts at ${source} were not updated, so the old ones stay: ${messageOf(error)}`);
  }
}

async function readFrom(source: string, root: string, name: string, signal: AbortSignal): Promise<Buffer> {
  const tooLarge = new Error(`${name} is over ${MAX_BYTES / 1024} KB`);
  if (!/^https?:\/\//.test(source)) {
    const file = path.resolve(root, source.replace(/manifest\.json$/, ""), name);
    if ((await fs.stat(file)).size > MAX_BYTES) throw tooLarge;
    return fs.readFile(file, { signal });
  }
  const response = await fetch(new URL(name, source.replace(/\/?(?:manifest\.json)?$/, "/")), { signal });
  if (!response.ok) throw new Error(`${name} answered ${response.status}`);
  let bytes = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_BYTES) throw tooLarge;
  }
  return bytes;
}
