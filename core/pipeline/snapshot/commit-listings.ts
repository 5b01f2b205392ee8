import { changesBetween, filesOfCommit } from "../../git/listings.ts";
import type { Location } from "../../location.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import { Listing } from "./listing.ts";

const BASE = "listing";
const LATEST = "listing-changes";
/** Each run applies the changes, and each commit rewrites them. Past this many, the base moves up. */
const MAX_CHANGES = 500;

type Base = [commit: string, paths: string[], ids: string[]];
type Latest = [base: string, commit: string, changes: [path: string, id: string | null][]];

/**
 * Lists a commit's files without having git walk its whole tree. One commit's listing is kept, with the changes from
 * there to the commit that was last asked for, so a query starts no process and a commit saves only what changed.
 */
export class CommitListings {
  readonly #location: Location;
  readonly #base: Base | undefined;

  constructor(location: Location) {
    this.#location = location;
    this.#base = readChecked<Base>(location.state, BASE)?.json;
  }

  of(commit: string | null): Listing {
    if (commit === null) return new Listing();
    const { root, state } = this.#location;
    const [base, paths, ids] = this.#base ?? [];
    const listing = new Listing(paths, ids);
    if (base === commit) return listing;
    const latest = readChecked<Latest>(state, LATEST)?.json;
    if (latest && latest[0] === base && latest[1] === commit) return listing.with(new Map(latest[2]));

    const changes = base === undefined ? undefined : changesBetween(root, base, commit);
    const whole = changes ? listing.with(changes) : new Listing().with(filesOfCommit(root, commit));
    if (changes && changes.size <= MAX_CHANGES) writeChecked(state, LATEST, [base, commit, [...changes]]);
    else writeChecked(state, BASE, [commit, whole.paths, whole.ids]);
    return whole;
  }
}
