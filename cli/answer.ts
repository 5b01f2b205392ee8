// Runs a command for whoever asked, in a terminal, an agent's shell or over MCP.
import { isUserError, UserError } from "../core/errors.ts";
import { withheldNotice } from "../core/pipeline/withheld.ts";
import type { Workspace } from "../core/workspace.ts";
import { readRulesOf } from "../hooks/read-rules.ts";

interface Asker {
  /** The clients whose rules on reading hold. None for a person. */
  clients: readonly string[];
  cwd: string;
}

/** Runs `work` without the files that the asker may not read. Its data, or its error, says how many those were. */
export async function underRules<Data>(project: Workspace, { clients, cwd }: Asker, work: () => Data | Promise<Data>) {
  if (clients.length > 0) project.obey(readRulesOf(clients, project.root, [cwd]));
  try {
    const data = await work();
    const isRecord = typeof data === "object" && data !== null && !Array.isArray(data);
    return project.withheld > 0 && isRecord ? { ...data, withheld: project.withheld } : data;
  } catch (cause) {
    if (project.withheld === 0 || !isUserError(cause)) throw cause;
    throw new UserError(`${cause.problem} ${withheldNotice(project.withheld)}`, cause.remedy, { cause });
  }
}

export const withNotice = (text: string, { withheld }: Workspace): string =>
  withheld > 0 ? `${text}\n${withheldNotice(withheld)}` : text;
