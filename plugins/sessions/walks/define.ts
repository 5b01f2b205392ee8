import { type Command, defineCommand, type Plugin, type Project, UserError } from "orchestration-kit";
import type { Step, Walk } from "../store/records.ts";
import { checkWalk, outcomesOf } from "./graph.ts";

type WalkCommand = Command & { walk: Walk };

interface TypedStep<Name extends string> extends Step {
  next?: Name | Record<string, Name | null>;
}

interface WalkDefinition<Name extends string> extends Omit<Walk, "testCommand"> {
  steps: Record<Name, TypedStep<NoInfer<Name>>>;
}

/** Declares a walk, for a config's `plugins`. One named `deliver` replaces the built-in one. */
export function defineWalk<Name extends string>(walk: WalkDefinition<Name>): Plugin {
  checkWalk(walk);
  return walkPlugin(walk);
}

/** A walk is registered as the command that prints it, `orch walk NAME`. That is also how the walker finds it. */
export function walkPlugin(walk: Walk): Plugin {
  const command = {
    name: `walk ${walk.name}`,
    description: walk.description ?? `Print the steps of ${walk.name}`,
    topic: "sessions" as const,
    summary: "Print the steps of a walk, which `orch step` follows",
    mcp: false,
    walk,
    run: () => walk,
    format: () => Object.entries(walk.steps).map(describeStep).join("\n"),
  };
  return defineCommand(command);
}

function describeStep([name, step]: [string, Step]): string {
  const next = [...outcomesOf(step)].map(([outcome, to]) => `${outcome} → ${to ?? "the end"}`).join(", ");
  return `${name}: ${step.instruction}\n  ${step.command ? `runs ${step.command}; ` : ""}${next}`;
}

export async function findWalk(project: Project, name: string): Promise<Walk> {
  const commands = (await project.commands()).filter((command): command is WalkCommand => "walk" in command);
  const found = commands.find(({ walk }) => walk.name === name);
  if (found) return found.walk;
  const known = commands.map(({ walk }) => walk.name).join(", ");
  throw new UserError(
    `there is no walk named "${name}".`,
    known ? `Use one of: ${known}.` : "Enable the walker plugin.",
  );
}
