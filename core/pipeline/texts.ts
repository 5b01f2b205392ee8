// The files that no language maps, and that are searched all the same: templates, settings, schemas, docs, other code.

import type { CodeMap } from "../api/map.ts";
import type { Settings } from "../config/saved.ts";
import { pathMatcher } from "../globs.ts";
import { escapeRegExp } from "../text.ts";
import { reasonToSkip } from "./extract/skip-rules.ts";
import { decode } from "./snapshot/decode.ts";
import { DEPENDENCY_FOLDERS } from "./snapshot/select.ts";
import { Sieve } from "./snapshot/sieve.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

const MAX_BYTES = 2 ** 20;
/** Pictures, media, fonts, archives, compiled code, data and keys. Their endings spare reading them. */
const NO_TEXT = new Set(
  `png jpg jpeg gif webp avif ico icns bmp tif tiff psd svg pdf mp3 mp4 mov wav ogg webm woff woff2 ttf otf eot zip gz tgz
  bz2 xz 7z tar jar war class dll exe so dylib a o wasm pyc mo bin db sqlite parquet npy pkl map lock lockb sum pem key p12
  pfx jks`.split(/\s+/),
);
const LOCKED_OR_MINIFIED = /(?:[-.]lock\.(?:json|ya?ml|hcl)|npm-shrinkwrap\.json|\.min\.\w+)$/;
const IN_DEPENDENCY = new RegExp(`(?:^|/)(?:${DEPENDENCY_FOLDERS.map(escapeRegExp).join("|")})(?:/|$)`);

export function textsOf(
  snapshot: Snapshot,
  { include = [], exclude }: Pick<Settings, "include" | "exclude">,
  isSelected: (path: string) => boolean,
): CodeMap["texts"] {
  let paths: string[] | undefined;
  const known = new Map<string, string | undefined>();
  const { folder } = snapshot.origin;
  const sieve = folder === undefined ? undefined : new Sieve(folder);
  return {
    mayHold(wanted, words) {
      const present = wanted.filter((path) => snapshot.has(path));
      return sieve?.mayHold(present, words) ?? present;
    },
    get paths() {
      if (paths) return paths;
      const keptOut = include.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
      const isExcluded = pathMatcher([...exclude, ...keptOut]);
      paths = snapshot.paths.filter((path) => !isSelected(path) && mayBeText(path) && !isExcluded(path));
      return paths;
    },
    read(wanted) {
      const listed = new Set(this.paths);
      const unread = wanted.filter((path) => listed.has(path) && !known.has(path));
      const next = snapshot.reader(unread);
      for (const path of unread) {
        const content = next();
        const text = Buffer.isBuffer(content) && content.length <= MAX_BYTES ? decode(content) : undefined;
        known.set(path, text && !reasonToSkip(text) ? text : undefined);
      }
      return wanted.flatMap((path) => {
        const text = known.get(path);
        return text ? { path, text } : [];
      });
    },
  };
}

const mayBeText = (path: string): boolean =>
  !NO_TEXT.has(path.slice(path.lastIndexOf(".") + 1 || path.length).toLowerCase()) &&
  !LOCKED_OR_MINIFIED.test(path) &&
  !IN_DEPENDENCY.test(path);
