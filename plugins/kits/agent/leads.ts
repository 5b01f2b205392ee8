import type { Project } from "orchestration-kit";
import { clipped, quoted } from "../text/lines.ts";
import { lineRange } from "../text/symbols.ts";
import type { Lead } from "./journal.ts";

/** How many places in the code are looked up for a prompt. */
const LEADS = 4;

/** A row of `orch find --json`. */
export interface Hit {
  path: string;
  line: number;
  endLine: number;
  /** This and the signature are empty where the words stand outside any symbol. */
  name: string;
  parent?: string;
  signature: string;
}

/** A row of `orch find --functions N --json`. */
export interface FunctionHit extends Hit {
  /** From 0 to 1: how likely this is to be wanted, as a share of how likely the first hit is. */
  score: number;
  /** The evidence is strong in itself, and not only the best that there is. */
  sure: boolean;
  /** The lines inside it that match best, best first. */
  lines: number[];
}

/** The places that a prompt is likely to be about, best first. None where the user has switched `orch find` off. */
export async function leadsFor(project: Project, prompt: string): Promise<Hit[]> {
  const answer = await project.run<{ hits: Hit[] }>("find", { words: [prompt], leads: LEADS });
  return answer?.data.hits ?? [];
}

const MAX_LEAD_LENGTH = 170;

export const leadOf = (hit: Hit): Lead => ({
  path: hit.path,
  name: hit.name,
  line: clipped(`${quoted(hit.path)}:${lineRange(hit)} ${hit.signature}`.trim(), MAX_LEAD_LENGTH),
});
