// Names a repo by its origin, so that clones agree whether they reach it by SSH, by HTTPS or by a path.
import path from "node:path";
import { type Git, realPath, UserError } from "orchestration-kit";

/** `scheme://user@host:port/path`, or `user@host:path`. */
const ON_HOST = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/|(?:[^/]*@)?([^/:]+):(?!\/\/))(.*)$/i;

export async function originOf(git: Git, root: string): Promise<string> {
  const url = await git.runIn(root, "config", "--get", "remote.origin.url").catch((cause) => {
    const remedy = "Workers find their tasks by it. Add it: git remote add origin URL";
    throw new UserError("this repo has no remote named origin.", remedy, { cause });
  });
  return nameOfOrigin(url.trim(), root);
}

/** It holds no user name or token. */
export function nameOfOrigin(url: string, root: string): string {
  const [, inUrl, beforeColon, rest] = ON_HOST.exec(url) ?? [];
  const name =
    rest === undefined
      ? realPath(path.resolve(root, url.replace(/^file:\/\//, "")))
      : `${inUrl ?? beforeColon}/${rest.replace(/^\/+/, "")}`.toLowerCase();
  return name.replace(/\/?(?:\.git)?\/?$/, "");
}
