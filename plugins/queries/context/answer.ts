import { type CommandContext, UserError } from "orchestration-kit";
import { withoutFiles } from "../../../core/pipeline/withheld.ts";
import { type ContextAnswer, contextFor, holding, readPrompt } from "../../../engine/index.ts";

const MIN_BUDGET = 100;

interface Question {
  words: string[];
  budget: number;
  sure: boolean;
  have: string[];
  withhold: string[];
}

export async function answer(question: Question, caller: CommandContext): Promise<ContextAnswer> {
  const { words, budget, sure, have, withhold } = question;
  const prompt = readPrompt(words.join(" "), caller.project);
  if (!prompt.text)
    throw new UserError("There is no question.", "Give a task or a name: `orch context session expiry`.");
  if (budget < MIN_BUDGET) throw new UserError(`A budget of ${budget} holds no code.`, `Give ${MIN_BUDGET} or more.`);
  const map = withoutFiles(await caller.project.map(), withhold);
  return contextFor(map, prompt, { caller, budget, has: holding(have), isUnasked: sure });
}
