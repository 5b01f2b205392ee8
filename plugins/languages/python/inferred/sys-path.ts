// Works out the folders that a file adds to `sys.path`, where they follow from the file's own place.
import { posix } from "node:path";
import { matchAt } from "orchestration-kit/kits";
import { callAt } from "../routes/calls.ts";
import { type Code, codeOf, restOfStatement } from "./code.ts";

const EDIT =
  /\b(?:sys\.path\.(?:insert|append|extend)|site\.addsitedir)\s*(?=\()|\bsys\.path(?:\[[:\d]*\])? *\+?=(?!=)/g;
const OPERAND = /\s*(?:r?(["'])([^"'\n]*)\1|((?:os\.path\.|osp?\.|path\.|pathlib\.)?\w+)|(?=\())/y;
const STEP = /\s*(?:\.parents\[(\d+)\]|\.(\w+)|([/+]))/y;
/** Stands for the repo's root, so that a path from `__file__` can be told from a relative or an absolute one. */
const ROOT = "/\0/";
const MAX_STEPS = 500;

type PathFunction = (...parts: string[]) => string;
const same: PathFunction = (path = ".") => path;
const parent: PathFunction = (path = ".") => posix.join(path, "..");
const FUNCTIONS = new Map<string, PathFunction>([
  ...["abspath", "realpath", "normpath", "str", "fspath", "resolve", "absolute", "as_posix", "getcwd", "cwd", ""].map(
    (name) => [name, same] as const,
  ),
  ...["join", "joinpath", "Path", "PurePath"].map((name) => [name, posix.join] as const),
  ["dirname", parent],
  ["parent", parent],
  ["split", parent],
  ["with_name", (path = "", name = "") => posix.join(path, "..", name)],
]);

/** Each ends in a slash, and the root is empty. */
export function addedFolders(path: string, source: string): string[] {
  if (!source.includes("sys.path") && !source.includes("addsitedir")) return [];
  const code = codeOf(source);
  const paths = new Paths(code, ROOT + path);
  // Sphinx and Jupyter run a file in its own folder. For any other, the working folder is not known.
  const runsInPlace = /(?:(?:^|\/)conf\.py|\.ipynb)$/.test(path);
  return [...code.bare.matchAll(EDIT)].flatMap(({ 0: lead, index }) => {
    const rest = restOfStatement(code, index + lead.length);
    const last = lead.endsWith("=") ? rest : (callAt(rest, 0).positional.at(-1)?.text ?? "");
    const items = last.startsWith("[") ? callAt(last, 0).positional.map(({ text }) => text) : [last];
    return items.flatMap((item) => {
      const value = paths.of(item);
      if (value === undefined) return [];
      const isFromHere = runsInPlace && !value.startsWith("/");
      const folder = isFromHere ? posix.join(ROOT, path, "..", value, "/") : posix.join(value, "/");
      return folder.startsWith(ROOT) ? folder.slice(ROOT.length) : [];
    });
  });
}

class Paths {
  readonly #code: Code;
  readonly #file: string;
  /** Ends variables that are defined by each other. */
  #steps = 0;

  constructor(code: Code, file: string) {
    this.#code = code;
    this.#file = file;
  }

  /** The path that an expression gives, if it is made only of what is known here. */
  of(text: string): string | undefined {
    const [, variable, rest] = /^f["']\{([^}]+)\}([^{}"']*)["']$/.exec(text) ?? [];
    if (variable) return this.of(`${variable} + "${rest}"`);
    const operand = ++this.#steps < MAX_STEPS && matchAt(OPERAND, text, 0);
    if (!operand) return undefined;
    let at = operand[0].length;
    const apply = (name: string, ...given: string[]) => {
      const call = text[at] === "(" ? callAt(text, at) : undefined;
      at = call?.end ?? at;
      // `os.path.split(path)[0]` is the path's folder.
      if (name === "split" && text.startsWith("[0]", at)) at += "[0]".length;
      else if (name === "split") return undefined;
      const parts = [...given, ...(call?.positional ?? []).map((argument) => this.of(argument.text))];
      return parts.every((part) => part !== undefined) ? FUNCTIONS.get(name)?.(...parts) : undefined;
    };
    const name = operand[3]?.split(".").at(-1) ?? "";
    let value = operand[2] ?? (text[at] === "(" || name === "Path" ? apply(name) : this.#variable(name));
    for (let step = matchAt(STEP, text, at); step && value !== undefined; step = matchAt(STEP, text, at)) {
      const [whole, levels, method, operator] = step;
      at += whole.length;
      if (operator) {
        const right = this.of(text.slice(at));
        return right === undefined ? undefined : value + (operator === "/" ? "/" : "") + right;
      }
      value = method ? apply(method, value) : posix.join(value, "../".repeat(Math.min(Number(levels), 99) + 1));
    }
    return text.slice(at).trim() === "" ? value : undefined;
  }

  #variable(name: string): string | undefined {
    if (name === "__file__") return this.#file;
    if (name === "pardir") return "..";
    const assignment = new RegExp(`^[ \\t]*${name} *(?::[^=\\n]+)?=(?!=)`, "m").exec(this.#code.bare);
    if (assignment) return this.of(restOfStatement(this.#code, assignment.index + assignment[0].length));
    // As in `if (root := …) not in sys.path:`.
    const open = this.#code.bare.search(new RegExp(`\\(${name} *:=`));
    if (open < 0) return undefined;
    return this.of(this.#code.text.slice(open, callAt(this.#code.text, open).end - 1).replace(/^.*?:=/, ""));
  }
}
