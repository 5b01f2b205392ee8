import fs from "node:fs";
import { UserError } from "../errors.ts";
import { attempt } from "../files.ts";
import { bufferSource, Segment } from "./segment.ts";

/** Up to this size a file is read whole. A larger one is kept open, so it stays readable if another run deletes it. */
export const SMALL_BYTES = 512 * 1024;
/**
 * Checking a whole file on every run would be slow, so one that was checked is given this modification time, and is then
 * trusted. Any write to it, and most copying, changes the time, and so has it checked again.
 */
const SEAL_SECONDS = 1e9;

const openFiles = new FinalizationRegistry<number>((descriptor) => attempt(() => fs.closeSync(descriptor)));

export const seal = (file: string): void => attempt(() => fs.utimesSync(file, SEAL_SECONDS, SEAL_SECONDS));

/** `undefined` if the file is gone or damaged. */
export function openSegment<Head>(file: string): Segment<Head> | undefined {
  const descriptor = attempt(() => fs.openSync(file, "r"));
  if (descriptor === undefined) return undefined;
  const { size, mtimeMs } = fs.fstatSync(descriptor);
  const read = (into: Uint8Array, offset: number) => void fs.readSync(descriptor, into, 0, into.length, offset);
  const fail = (): never => {
    attempt(() => fs.unlinkSync(file));
    throw new UserError("a file of the cache was damaged, and has been removed.", "Run `orch generate`.");
  };

  const isSealed = mtimeMs === SEAL_SECONDS * 1000;
  const segment = attempt(() => {
    const isSmall = size <= SMALL_BYTES;
    const opened = new Segment<Head>(isSmall ? bufferSource(fs.readFileSync(descriptor), fail) : { size, read, fail });
    if (!isSealed) opened.check();
    return opened;
  });
  if (segment && !isSealed) seal(file);
  if (segment && size > SMALL_BYTES) openFiles.register(segment, descriptor);
  else fs.closeSync(descriptor);
  return segment;
}
