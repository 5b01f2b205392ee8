import type { Listing } from "../snapshot/listing.ts";

/** How one listing became another. */
export interface Delta {
  /** `before[i]` is where path i stood in the last listing, or -1 if it is new. */
  before: Int32Array;
  /** `after[i]` is where path i of the last listing stands now, or -1 if it is gone. */
  after: Int32Array;
  /** Some path came or went, so others have new places. */
  hasMoves: boolean;
  /** The places of the paths that are new or have a new id. */
  changed: number[];
  /** The earlier places of the paths that went. */
  gone: number[];
}

export function deltaOf(earlier: Listing, now: Listing): Delta {
  const before = new Int32Array(now.paths.length).fill(-1);
  const after = new Int32Array(earlier.paths.length).fill(-1);
  const [changed, gone]: [number[], number[]] = [[], []];
  let former = 0;
  for (let place = 0; place < before.length; place++) {
    const path = now.paths[place] as string;
    let other = earlier.paths[former];
    for (; other !== undefined && other !== path && other < path; other = earlier.paths[former]) gone.push(former++);
    if (other !== path || earlier.ids[former] !== now.ids[place]) changed.push(place);
    if (other !== path) continue;
    before[place] = former;
    after[former++] = place;
  }
  while (former < after.length) gone.push(former++);
  return { before, after, hasMoves: gone.length > 0 || before.length !== after.length, changed, gone };
}
