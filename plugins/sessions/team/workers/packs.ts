// Commits travel through the database as git's packs, so nothing is pushed, and a worker needs no right to push.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf, UserError } from "orchestration-kit";
import { programPath } from "../../../../core/programs.ts";
import type { Host } from "../host/host.ts";

const MAX_MEGABYTES = 100;
/** Of a history, each of the newest commits is a landmark, and then ever fewer. */
const LANDMARK_SPACING = 1.05;

export async function landmarksOf({ git, root }: Host, tip: string): Promise<string[]> {
  const history = (await git.runIn(root, "rev-list", "--first-parent", tip, "--")).trim().split("\n");
  const landmarks: string[] = [];
  for (let at = 1; at <= history.length; at = Math.floor(at * LANDMARK_SPACING) + 1)
    landmarks.push(history[at - 1] as string);
  return landmarks;
}

/** Those of the commits that this clone has. */
export async function presentOf({ git, root }: Host, commits: string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const listed = await git.runIn(root, "rev-list", "--no-walk", "--ignore-missing", ...commits, "--");
  return listed.split("\n").filter(Boolean);
}

/** All that `tips` need and `known` lack, in base64. */
export async function packOf(host: Host, tips: string[], known: string[]): Promise<string> {
  const revisions = [...tips, ...(await presentOf(host, known)).map((commit) => `^${commit}`), ""].join("\n");
  const pack = await pipe(host, revisions, "pack-objects", "--revs", "--thin", "--stdout", "--quiet").catch((cause) => {
    const remedy = `At most ${MAX_MEGABYTES} MB travel at once. Push large commits, and fetch them on the other side.`;
    throw new UserError(`commits could not be packed: ${messageOf(cause)}.`, remedy, { cause });
  });
  return pack.toString("base64");
}

export async function unpack(host: Host, pack: string): Promise<void> {
  await pipe(host, Buffer.from(pack, "base64"), "unpack-objects", "-q");
}

/** `Git` takes no input, and gives only text. */
async function pipe({ root }: Host, input: string | Buffer, ...args: string[]): Promise<Buffer> {
  const options = { cwd: root, encoding: "buffer", maxBuffer: MAX_MEGABYTES * 1e6 } as const;
  const running = promisify(execFile)(programPath("git"), args, options);
  // If git fails before it has read all, its own error says why.
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}
