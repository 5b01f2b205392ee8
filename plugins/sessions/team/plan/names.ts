// What a task is called, and the other ways in which a plan may refer to it.
import { withoutLinks } from "./markdown.ts";

export const RESERVED = ["coordinator", "supervisor", "user", "parent", "orch"];

/** `1.`, `2.1`, `Task 3:`, `Step 4 -` or `Task:`, in front of a title. */
const LABEL =
  /^(?:(?:task|step)\s*(\d+(?:\.\d+)*|\b[a-z](?=:))\s*[.:)–—-]?|(\d+(?:\.\d+)+)\.?|(\d+)[.:)]|task\s*[:–—-])\s+/i;

/** Fit for an address, a branch and a folder. */
export function slug(text: string): string {
  const words = text
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu);
  return (words ?? []).join("-").slice(0, 48).replace(/-$/, "");
}

export function namesOf(heading: string): { name: string; aliases: string[] } {
  const title = withoutLinks(heading)
    .replace(/[*`]/g, "")
    .replace(/^\[[ x]\]\s+/, "");
  const number = LABEL.exec(title)?.slice(1).find(Boolean);
  const unlabelled = title.replace(LABEL, "");
  const [, name = unlabelled, rest = unlabelled] = /^([^\s:]+)(?::|\s[–—-])\s+(.*)/.exec(unlabelled) ?? [];
  const numbered = number ? [number, `task ${number}`, `step ${number}`] : [];
  return { name: slug(name), aliases: [title, unlabelled, rest, ...numbered].map(slug).filter(Boolean) };
}
