import { type CommandContext, printable, UserError } from "orchestration-kit";
import { isInitialised, locate } from "../../../../core/location.ts";
import type { Options } from "../options.ts";
import { expectAddress } from "../workers/address.ts";
import { originOf } from "../workers/origin.ts";
import { claimClone } from "../workers/worker/identity.ts";
import { serve } from "../workers/worker/serve.ts";
import { hostOf } from "./loop.ts";
import { expectUser } from "./open.ts";
import { expectRunnable, settingsOf } from "./settings.ts";

export async function worker(args: { slots?: number }, { project, terminal }: CommandContext, options: Options) {
  expectUser(project, "worker");
  const slots = args.slots ?? options.concurrency;
  if (!Number.isInteger(slots) || slots < 1)
    throw new UserError(`a worker cannot have ${slots} slots.`, "Give --slots a whole number, from 1.");
  expectAddress();
  // Until then, a seat's hooks would run whatever config came with its task's commits.
  if (!isInitialised(locate(project.root)))
    throw new UserError("this clone has not approved its config.", "Read it, and run `orch init`.");
  const host = await hostOf(project, project.root);
  const origin = await originOf(host.git, host.root);
  const settings = await settingsOf(project, options, host.launcher.command);
  expectRunnable(settings);
  const say = (text: string) => {
    if (!terminal?.wantsJson) terminal?.output.write(`${new Date().toTimeString().slice(0, 8)} ${printable(text)}\n`);
  };
  await serve({ host, origin, settings, identity: { ...claimClone(host), slots }, say });
  return { text: "The worker has stopped. Its tasks go to others, unless it is started again soon." };
}
