import { type CodeMap, type Project, UserError } from "orchestration-kit";
import {
  bestFunctions,
  estimateTokens,
  hitOf,
  leadsFor,
  readPrompt,
  routesMatching,
  searchFor,
} from "../../../engine/index.ts";
import { pack } from "./budget.ts";
import { type Answer, DEFAULT_BUDGET, UNROUTED_NOTE } from "./format.ts";

const MIN_BUDGET = 50;
const TOKENS_PER_HIT = 20;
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
  if (functions !== undefined) return { hits: bestFunctions(map, readPrompt(text), functions), truncated: false };
  if (leads !== undefined) return { hits: leadsFor(map, readPrompt(text), leads), truncated: false };
  return find(map, text, budget);
}

export function find(map: CodeMap, text: string, budget: number): Answer {
  const routes = routesMatching(map, text).map(({ file, symbol }) => () => ({
    hits: [hitOf(file, symbol)],
    isNamed: true,
  }));
  if (routes.length > 0) return pack(routes, budget, false);
  if (!REQUEST.test(text)) return byWords(map, text, budget);
  return { ...byWords(map, text, budget - estimateTokens(UNROUTED_NOTE)), isUnrouted: true };
}

function byWords(map: CodeMap, text: string, budget: number): Answer {
  const breadth = { files: Math.ceil(budget / TOKENS_PER_HIT), widening: budget / DEFAULT_BUDGET };
  const { groups, hasMore } = searchFor(map, readPrompt(text), breadth);
  return pack(groups, budget, hasMore);
}
