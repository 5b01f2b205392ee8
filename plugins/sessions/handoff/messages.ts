import type { Project } from "orchestration-kit";
import { callerOf } from "../common/caller.ts";
import { thousands } from "../common/text.ts";
import type { Level } from "./gauge.ts";

// The client's permission check refuses some texts in a shell command, such as JSON, whatever the command is.
const BY_TOOL = "Better, give the same text to the tool handoff_write, since the shell is denied for some texts.";
const BY_FILE = "If that is denied for its text, write the note to a file, and run: orch handoff write FILE";

export const warning = ({ tokens, threshold }: Level): string =>
  `Your context holds ${thousands(tokens)} tokens, and this session hands over at ${thousands(threshold)}. Bring the piece in hand to a good stopping place, and start nothing large.`;

export const request = ({ tokens, threshold }: Level, project: Project): string =>
  `Your context holds ${thousands(tokens)} tokens, past the handoff threshold of ${thousands(threshold)}. Write a note now for the fresh session that will continue, which will know nothing else of this one:
orch handoff write <<'EOF'
## Progress
The goal, what is done, and what you decided and why. Name files and commands.
## Remaining
What is left, with the very next action first.
## Questions
## Blockers
EOF
${callerOf(project) ? BY_TOOL : BY_FILE}`;

export function howToContinue(project: Project): string {
  if (callerOf(project)) return "End your turn now. A fresh session takes over your seat, and starts with the note.";
  const clear = project.client?.clearCommand;
  return `End your turn, and tell the user to ${clear ? `type ${clear} or ` : ""}quit and start a fresh session in this folder. It will begin with the note.`;
}
