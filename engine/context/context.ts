// Fits the answer to the question: a name brings its body and its uses, a flow its chain of calls, and a symptom the
// functions that match it best.

import type { CodeMap } from "orchestration-kit";
import { excerptsFor, type Room } from "../excerpts/excerpts.ts";
import type { Caller } from "../map/paths.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { estimateCodeTokens } from "../text/tokens.ts";
import type { Asking, ContextAnswer } from "./answer.ts";
import { aboutFile } from "./files.ts";
import { isAboutCode, matchesOf } from "./matches.ts";
import { aboutNames } from "./named.ts";
import { overviewOf } from "./overview.ts";
import { subjectsOf } from "./subjects.ts";
import { aboutTable } from "./tables.ts";
import { textFindings } from "./texts.ts";

/** Where nobody asked, weak evidence gets this much of the budget. */
const SHARE_WHEN_UNSURE = 0.5;
/** Settings and docs get this much of the budget beside code, so that they never crowd it out. */
const SHARE_FOR_TEXTS = 0.15;

export interface ContextRequest extends Room, Asking {
  caller: Caller;
}

export async function contextFor(map: CodeMap, prompt: Prompt, request: ContextRequest): Promise<ContextAnswer> {
  const { budget, has, isUnasked } = request;
  const subjects = await subjectsOf(map, prompt, request.caller);
  const none = { excerpts: [], findings: [], others: [], held: [] };
  const isNameless = prompt.asks.isShort && subjects.named.length === 0;
  if (isNameless && prompt.asks.overview) return { ...none, findings: [await overviewOf(map, budget)] };

  const ofFile = isNameless ? (aboutTable(map, prompt) ?? (await aboutFile(map, prompt, request))) : undefined;
  const { findings, candidates, isAnswered } = ofFile ?? (await aboutNames(map, prompt, subjects, request));
  const found = isAnswered ? [] : matchesOf(map, prompt, request);
  const matches = found.filter(({ symbol }) => !candidates.some((one) => one.symbol === symbol));
  const isDoubtful = isUnasked && !isAnswered && candidates.length === 0 && !matches.some(({ why }) => why === "match");
  const forTexts = budget * (matches.length > 0 ? SHARE_FOR_TEXTS : 1);
  if (isNameless && !isAnswered) findings.push(...textFindings(map, prompt, request, forTexts));
  if (isDoubtful && (matches.length === 0 || !isAboutCode(map, prompt, matches))) return { ...none, findings };
  const spent = findings.reduce((sum, { text }) => sum + estimateCodeTokens(text), 0);
  const left = isDoubtful ? budget * SHARE_WHEN_UNSURE - spent : budget - spent;
  return { ...(await excerptsFor(map, [...candidates, ...matches], { budget: left, has })), findings };
}
