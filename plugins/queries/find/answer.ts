import { type CodeMap, type Project, UserError } from "orchestration-kit";
import { clipped } from "orchestration-kit/kits";
import {
  bestFunctions,
  estimateTokens,
  hitOf,
  leadsFor,
  type Mention,
  type Prompt,
  passagesFor,
  readPrompt,
  routesMatching,
  searchFor,
} from "../../../engine/index.ts";
import { pack } from "./budget.ts";
import { type Answer, DEFAULT_BUDGET, formatTexts, UNROUTED_NOTE } from "./format.ts";

const MIN_BUDGET = 50;
const TOKENS_PER_HIT = 20;
/** Settings and docs get this much of the budget beside code. */
const SHARE_FOR_TEXTS = 0.15;
const MAX_TEXT = 80;
const REQUEST = /^(?:GET|POST|PUT|PATCH|DELETE) +\S*\/\S*$/;

interface Question {
  words: string[];
  budget: number;
  leads: number | undefined;
  functions: number | undefined;
}

export async function answer(project: Project, { words, budget, leads, functions }: Question): Promise<Answer> {
  const text = words.join(" ");
  if (!text.trim())
    throw new UserError("There is nothing to find.", "Give a name or a task: `orch find session expiry`.");
  if (functions !== undefined && !(functions >= 1))
    throw new UserError(`--functions ${functions} asks for nothing.`, "Give 1 or more.");
  if (budget < MIN_BUDGET) throw new UserError(`A budget of ${budget} holds no answer.`, `Give ${MIN_BUDGET} or more.`);
  const map = await project.map();
  const prompt = readPrompt(text, project);
  if (functions !== undefined) return { hits: bestFunctions(map, prompt, functions), truncated: false };
  if (leads !== undefined) return { hits: leadsFor(map, prompt, leads), truncated: false };
  return find(map, text, budget, prompt);
}

export function find(map: CodeMap, text: string, budget: number, prompt = readPrompt(text)): Answer {
  const routes = routesMatching(map, text).map(({ file, symbol }) => () => ({
    hits: [hitOf(file, symbol)],
    isNamed: true,
  }));
  if (routes.length > 0) return pack(routes, budget, false);
  if (!REQUEST.test(text)) return byWords(map, prompt, budget);
  return { ...byWords(map, prompt, budget - estimateTokens(UNROUTED_NOTE)), isUnrouted: true };
}

function byWords(map: CodeMap, prompt: Prompt, budget: number): Answer {
  const breadth = { files: Math.ceil(budget / TOKENS_PER_HIT), widening: budget / DEFAULT_BUDGET };
  const { groups, hasMore } = searchFor(map, prompt, breadth);
  const forTexts = groups[0]?.().isNamed ? 0 : budget * (groups.length > 0 ? SHARE_FOR_TEXTS : 1);
  const mentions = inTexts(map, prompt, forTexts);
  if (mentions.length === 0) return pack(groups, budget, hasMore);
  return { ...pack(groups, budget - estimateTokens(formatTexts(mentions)), hasMore), mentions };
}

/** The best lines of the files that are not mapped, as far as they fit. */
function inTexts(map: CodeMap, prompt: Prompt, tokens: number): Mention[] {
  const most = Math.floor(tokens / TOKENS_PER_HIT);
  const mentions = (most > 0 ? passagesFor(map, prompt, most) : []).map(({ path, line }) => {
    const text = clipped(map.show(path).lines[line - 1]?.trim() ?? "", MAX_TEXT);
    return { path, line, text };
  });
  while (mentions.length > 0 && estimateTokens(formatTexts(mentions)) > tokens) mentions.pop();
  return mentions;
}
