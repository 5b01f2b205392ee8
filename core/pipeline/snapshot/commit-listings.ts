import { changesBetween, filesOfCommit } from "../../git/listings.ts";
import type { Location } from "../../location.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import { Listing } from "./listing.ts";
import { Overlay } from "./overlay.ts";

const BASE = "listing";
const LATEST = "listing-changes";
/** Each run applies the changes, and each commit rewrites them. Past this many the base moves up, which costs one full link. */
const MAX_CHANGES = 1000;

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

  of(commit: string | null): Overlay {
    if (commit === null) return new Overlay();
    const { root, state } = this.#location;
    const [name, paths, ids] = this.#base ?? [];
    const base = new Overlay(name, new Listing(paths, ids));
    if (name === commit) return base;
    const latest = readChecked<Latest>(state, LATEST)?.json;
    if (latest && latest[0] === name && latest[1] === commit) return base.with(latest[2]);

    const changes = name === undefined ? undefined : changesBetween(root, name, commit);
    if (changes && changes.size <= MAX_CHANGES) {
      writeChecked(state, LATEST, [name, commit, [...changes]]);
      return base.with(changes);
    }
    const whole = changes ? base.base.with(changes) : new Listing().with(filesOfCommit(root, commit));
    writeChecked(state, BASE, [commit, whole.paths, whole.ids]);
    return new Overlay(commit, whole);
  }
}
