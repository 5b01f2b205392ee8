import type { Project } from "orchestration-kit";
import { generateInBackground } from "../../core/pipeline/background.ts";
import { Journal } from "../../engine/index.ts";
import type { Options } from "./options.ts";
import { updateSharedTexts } from "./shared.ts";
import { Texts } from "./texts.ts";

/** How long a session's start waits for the maps. */
const PATIENCE_MS = 2500;
const KEEP_SESSIONS_MS = 7 * 24 * 60 * 60 * 1000;

export async function maintain(project: Project, { shared }: Options): Promise<void> {
  Journal.removeOlderThan(project, KEEP_SESSIONS_MS);
  await Promise.all([regenerate(project), shared && updateSharedTexts(project, shared)]);
  project.writeGenerated("orchestration.md", `${new Texts(project, shared).protocol()}\n`);
}

/** A slow run goes on after the session has started. */
function regenerate({ root }: Project): Promise<void> {
  const child = generateInBackground(root);
  return new Promise((resolve) => {
    const stopWaiting = () => {
      clearTimeout(timer);
      child.unref();
      resolve();
    };
    const timer = setTimeout(stopWaiting, PATIENCE_MS);
    child.on("exit", stopWaiting).on("error", stopWaiting);
  });
}
