// What a tool call does to files, whichever tool it is.
import path from "node:path";
import type { ToolCall } from "orchestration-kit";
import type { Dialect } from "./pattern.ts";

/** A file, a folder or a glob, as written, and the folder that it is relative to. */
export interface WrittenPath {
  cwd: string;
  path: string;
}

export interface Search {
  pattern: string;
  dialect: Dialect;
  ignoresCase?: boolean;
  isWholeWord?: boolean;
  /** The searches that its hits are piped through. */
  filters?: Search[];
  /** It is a query whose answer names the files to read. */
  isEnough?: boolean;
}

export type Access =
  | { does: "edit"; place: WrittenPath }
  /** Looks at what is there, by content or by name. */
  | {
      does: "look";
      place: WrittenPath;
      /** It goes into folders. */
      recursive?: boolean;
      /** Globs that narrow it. One with no slash is matched against a file's name. */
      only?: string[];
      searches?: Search[];
      /** A recursive search that passes over git-ignored files, as the client's do. */
      skipsIgnored?: boolean;
      /** It gives only names, so what it is for depends on who takes them. */
      lists?: boolean;
    }
  /** One of our own commands. Its name is the first of these words, or the first two. */
  | { does: "query"; words: string[]; cwd: string; tool?: string }
  | { does: "explore" };

const EXTENSIONS_OF_TYPE: Record<string, string> = {
  js: "js,jsx,mjs,cjs",
  javascript: "js,jsx,mjs,cjs",
  ts: "ts,tsx,mts,cts",
  typescript: "ts,tsx,mts,cts",
  py: "py,pyi",
  python: "py,pyi",
  csharp: "cs",
  rust: "rs",
  ruby: "rb",
};

/** The glob for one of ripgrep's file types. Most are named after their extension. */
export const globOfType = (type: string): string => `*.{${type},${EXTENSIONS_OF_TYPE[type] ?? type}}`;

/** A shell command with none of these does nothing that the gate cares about, and is not worth loading a parser for. */
const WORTH_PARSING =
  /\b(?:cat|tac|nl|bat|head|tail|less|more|sed|[gm]?awk|[efu]?grep|rg|ag|ack|find|fd|fdfind|tee|orch|orchestration-kit)\b|[<>]/;

export async function accessesOf(call: ToolCall, cwd: string, root: string): Promise<Access[]> {
  switch (call.kind) {
    case "read":
      return [{ does: "look", place: { cwd, path: call.path } }];
    case "edit":
      return call.paths.map((file) => ({ does: "edit", place: { cwd, path: file } }));
    case "glob":
      return [{ does: "look", place: { cwd: path.resolve(cwd, call.path ?? "."), path: anywhere(call.pattern) } }];
    case "search": {
      const only = call.glob
        ? (call.glob.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [])
        : call.fileType
          ? [globOfType(call.fileType)]
          : [];
      const searches: Search[] = [{ pattern: call.pattern, dialect: "extended", ignoresCase: call.ignoresCase }];
      // A glob that names a file brings it in even if git ignores it.
      if (!call.path && call.glob?.startsWith(".orchestration/"))
        return [{ does: "look", place: { cwd, path: call.glob }, searches }];
      return [
        { does: "look", place: { cwd, path: call.path ?? "." }, recursive: true, skipsIgnored: true, only, searches },
      ];
    }
    case "shell":
      if (call.shell === "powershell")
        return (await import("./powershell/script.ts")).powerShellAccesses(call.command, cwd, root);
      return WORTH_PARSING.test(call.command)
        ? (await import("./shell/script.ts")).shellAccesses(call.command, cwd, root)
        : [];
    case "command":
      return [{ does: "query", words: [...call.name.split(" "), ...stringsIn(call.args)], cwd, tool: call.name }];
    case "explore":
      return [{ does: "explore" }];
    default:
      return [];
  }
}

/** The client's Glob matches a bare name at any depth. */
const anywhere = (glob: string): string => (glob.includes("/") ? glob : `**/${glob}`);

const stringsIn = (args: object): string[] =>
  Object.values(args)
    .flat()
    .filter((value) => typeof value === "string");

/** A second filter on a search is still one search. */
export function pipeInto(look: Extract<Access, { does: "look" }>, searches: Search[]): void {
  const earlier = look.searches ?? [];
  look.searches =
    earlier.length > 0
      ? earlier.map((search) => ({ ...search, filters: [...(search.filters ?? []), ...searches] }))
      : searches;
}
