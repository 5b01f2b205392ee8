// The one door through which a file's text leaves: what the reader may not see is held back, and secrets are masked.

import type { CodeMap, RepoFiles, ShownText } from "../api/map.ts";
import { remembered } from "../collections.ts";
import { maskSecrets } from "../secrets/mask.ts";

const NOTHING: ShownText = { lines: [], masked: new Set() };

/** A map's `show`. */
export function shownTexts(repo: RepoFiles): CodeMap["show"] {
  const known = new Map<string, ShownText>();
  return (path) => {
    return remembered(known, path, () => shownText(path, repo.read(path)));
  };
}

function shownText(path: string, text: string | undefined): ShownText {
  if (text === undefined) return NOTHING;
  const safe = maskSecrets(text, path);
  const lines = safe.split("\n");
  const originals = safe === text ? [] : text.split("\n");
  return { lines, masked: new Set(originals.flatMap((line, at) => (line === lines[at] ? [] : at + 1))) };
}
