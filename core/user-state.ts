import path from "node:path";

/** Where orch keeps what must lie outside every repo. It may not exist yet. */
export function userStateFolder(): string {
  // Loaded here, since every hook imports this file and few call it.
  const home = () => process.getBuiltinModule("node:os").homedir();
  return path.resolve(process.env.XDG_STATE_HOME || path.join(home(), ".local", "state"), "orchestration-kit");
}
