import type { Project } from "orchestration-kit";
import { type Classification, type Prompt, readPrompt } from "../../engine/index.ts";
import { CHECKLISTS, FALLBACK } from "./checklists.ts";
import type { Options } from "./options.ts";
import { Texts } from "./texts.ts";

/** Classifies a prompt by our signals, those of the repo's workflow files, and those of the config. */
export function route(prompt: Prompt, texts: Texts, options: Options): Classification {
  const extra = texts.signals();
  for (const [name, words] of Object.entries(options.signals)) extra[name] = [...words, ...(extra[name] ?? [])];
  const usersOwn = Object.keys(extra).filter((name) => !Object.hasOwn(CHECKLISTS, name));
  return prompt.workflow(extra, usersOwn);
}

/** The answer of `orch workflow`. */
export function routeIn(project: Project, prompt: string, options: Options) {
  const { workflow = FALLBACK, signals } = route(readPrompt(prompt), new Texts(project, options.shared), options);
  return { workflow, signals };
}
