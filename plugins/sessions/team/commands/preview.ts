import { commandFor } from "../../../../engine/ecosystems/index.ts";
import { thousands } from "../../common/text.ts";
import type { ByRole, Run } from "../../store/team-records.ts";
import { backgroundOf, stagesOf } from "../plan/plan.ts";
import { dollars } from "../team.ts";
import { columns } from "./screen.ts";

const byRole = (value: ByRole | undefined) =>
  typeof value === "object"
    ? Object.entries(value)
        .map(([role, each]) => `${role}: ${each}`)
        .join(", ")
    : value;

/** What `start` would do. */
export function preview(run: Pick<Run, "root" | "plan" | "levels" | "settings" | "origin"> & { budgetUsd?: number }) {
  const { root, plan, levels, settings, budgetUsd, origin } = run;
  const { thresholds, concurrency, checkEveryMinutes, command, permissionMode, allowedTools, walk } = settings;
  const stages = stagesOf(plan);
  const tasks = (levels === 3 ? [] : plan.tasks)
    .map(({ name, needs }) => ({ name, needs, stage: stages.get(name) ?? 1 }))
    .sort((a, b) => a.stage - b.stage);

  const handsOver = (tokens: number) => `hands over at ${thousands(tokens)}`;
  const seats = [
    [
      "coordinator",
      handsOver(thresholds.coordinator),
      settings.decisionNotes ? "has your notes" : "has no notes of yours",
    ],
    ["└─ supervisor", handsOver(thresholds.supervisor), levels === 3 ? "delivers the plan as one task" : ""],
    ...tasks.map(({ name, needs, stage }, at) => [
      `   ${at === tasks.length - 1 ? "└─" : "├─"} ${name}`,
      handsOver(thresholds.orchestrator),
      `stage ${stage}${needs.length > 0 ? `, after ${needs.join(", ")}` : ""}`,
    ]),
  ];
  const background = levels === 3 ? [] : backgroundOf(plan);
  const limits = [
    ...(background.length > 0 ? [["Not tasks", `${background.join(", ")}: every task is given these`]] : []),
    ["Budget", budgetUsd === undefined ? "none yet: add --budget USD" : dollars(budgetUsd)],
    [
      "At once",
      `${origin ? `as many as the workers of ${origin} have slots` : `${concurrency} on tasks`}, besides the coordinator and the supervisor`,
    ],
    ["Check-ins", `every ${checkEveryMinutes} minutes`],
    ["Client", [command, byRole(settings.model), byRole(settings.effort)].filter(Boolean).join(", ")],
    ["Permissions", [permissionMode ?? "edits, local git, the project's scripts and orch", ...allowedTools].join(", ")],
    [
      "Set-up",
      settings.setup ?? commandFor("install", root) ?? "no lock file found: set options.team.setup if one is needed",
    ],
    ["Tests", walk.testCommand ?? "none found: set options.walker.testCommand"],
  ];
  const text = [...columns(seats), "", ...columns(limits), "", "This was a dry run: nothing was started."].join("\n");
  return { tasks, budgetUsd, concurrency, thresholds, checkEveryMinutes, text };
}
