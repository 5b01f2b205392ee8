// Runs inside OpenCode, which has plugins where other clients have hooks. It passes each event to our hook's command,
// so that the repo's config and our parsers run in Node, and no fault of theirs can end the session.
import { relay } from "./relay.ts";
import { version1Hooks } from "./version1.ts";
import { type Context, setUpVersion2 } from "./version2.ts";

/**
 * OpenCode 1 calls `server`, and OpenCode 2 calls `setup`.
 * @param command Runs our hook, once the event's name is added.
 */
export function plugin(id: string, command: string[]) {
  return {
    id,
    server: async ({ directory }: { directory: string }) => version1Hooks(relay(directory, command)),
    setup: (context: Context) => setUpVersion2(context, relay(context.location.directory, command)),
  };
}
