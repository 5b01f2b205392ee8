import { type CommandContext, decodeText, UserError } from "orchestration-kit";
import { clipped } from "orchestration-kit/kits";

export const thousands = (tokens: number): string => `${Math.round(tokens / 1000)}k`;

/** The start of a text, and how to get the rest. Clients cap what a hook may say. */
export function clip(text: string, length: number, rest = ""): string {
  if (text.length <= length) return text;
  return `${clipped(text, length)}${rest && `\n[Cut short. For all of it: ${rest}]`}`;
}

export const oneLine = (text: string, length: number): string => clip(text.trim().replace(/\s+/g, " "), length);

export function required(text: string | undefined, what: string): string {
  if (text?.trim()) return text.trim();
  throw new UserError(`${what} is empty.`, "Give it some text, and try again.");
}

/** What was piped in. Over MCP, and at a terminal, there is nothing. */
export async function pipedText({ terminal }: CommandContext): Promise<string> {
  if (!terminal || terminal.input.isTTY) return "";
  return decodeText(Buffer.concat(await terminal.input.toArray()), "what was piped in");
}
