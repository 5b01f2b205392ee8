import type { Part, Program } from "./setup.ts";

interface OwnFileOptions {
  file: string;
  content(program: Program): string;
  programIn(text: string): Program | undefined;
}

/** Hooks in a file that holds nothing else, for a client that loads every file of a folder. */
export function ownFilePart({ file, content, programIn }: OwnFileOptions): Part {
  return {
    name: "hooks",
    file,
    audience: "personal",
    add(text, program) {
      if (text.trim() && !programIn(text)) throw new Error("orch needs this name for a file of its own");
      return content(program);
    },
    remove: (text) => (programIn(text) ? "" : text),
    programIn,
  };
}
