// Follows the blocks of a module, and picks out the statements that declare or import something.
import type { ImportKind, Problem } from "orchestration-kit";
import { codeOf, LimitError, Scanner, type Statement } from "./statements.ts";

export interface Block {
  indent: number;
  /** The indent of the block's first statement. */
  bodyIndent?: number;
  /** The `def` or `class` that opens it. */
  opener?: Item;
  /** The class whose members are declared here. */
  owner?: Item;
  /** What is declared here is no symbol: it is in a function, or runs only as a script. */
  isLocal: boolean;
  /** In a class's `__init__`, where what is set on `self` is a member. */
  isInit?: boolean;
  /** In a loop, where a variable is a temporary. */
  isLoop: boolean;
  /** How an import here is loaded. */
  kind: ImportKind;
  /** The same for the `elif` or `else` that follows. */
  otherwise?: ImportKind;
}

export interface Item {
  role: "def" | "class" | "type" | "assignment" | "import" | "decorator" | "all";
  /** Without comments. A header ends in its colon, and an assignment has lost its value. */
  code: string;
  line: number;
  /** For a header, the last line of its block. */
  endLine: number;
  block: Block;
  /** The scanner has already reported a problem in it. */
  isBroken: boolean;
}

export interface Outline {
  items: Item[];
  module: Block;
  problems: Problem[];
  /** It has a block that runs only when the file is run as a script. */
  isScript: boolean;
}

/** CPython's own limit. */
const MAX_BLOCKS = 100;
/** Parsing a statement takes about a hundred times its length in memory, so longer ones are not parsed. */
const MAX_DECLARATION = 1_000_000;
const MAX_ITEMS = 200_000;
const MAIN_GUARD = /^(?:__name__(?:==["']__main__["']|in["']__main__["'],?$)|["']__main__["']==__name__)/;
const ALL = /__all__\s*(?:[:=]|\+=|-=|\.\s*(?:append|extend|remove|insert)\b)/y;
const INIT = /^def\s+__(?:post_)?init__\b/;
/** A field with no value, as in a dataclass. */
const ANNOTATED = /[A-Za-z_\x80-\uffff][\w\x80-\uffff]*[ \t]*:/y;
/** No statement starts or ends with one of these. Merge conflict markers do. */
const NEVER_FIRST = "=<>|&^%/,!?$`:";
const NEVER_LAST = "=<>|&^%/+-~@!?$";
/** Prose, or Python 2's `print "text"`. */
const TWO_WORDS =
  /(?!(?:assert|async|await|case|del|global|lambda|match|nonlocal|not|raise|return|yield) )\w+ +(?!(?:and|if|in|is|not|or)\b)[\w"']/y;

export function outline(text: string): Outline {
  const module: Block = { indent: -1, isLocal: false, isLoop: false, kind: "static" };
  const result: Outline = { items: [], module, problems: [], isScript: false };
  const typeFlags = new Set(["TYPE_CHECKING", "MYPY", "False"]);
  const scanner = new Scanner(text);
  const blocks = [module];
  let block = module;
  let lastLine = 0;

  /** Returns the outermost block that it closed. */
  function closeBlocks(indent: number): Block | undefined {
    let closed: Block | undefined;
    while (indent <= block.indent) {
      closed = blocks.pop() as Block;
      block = blocks.at(-1) as Block;
      if (closed.opener) closed.opener.endLine = lastLine;
      if (closed.bodyIndent === undefined)
        result.problems.push({ message: "syntax error: empty block", line: lastLine });
    }
    return closed;
  }

  for (let statement = scanner.next(); statement; statement = scanner.next()) {
    const { indent, keyword, line } = statement;
    const closed = closeBlocks(indent);
    block.bodyIndent ??= indent;
    statement.problem ??= problemIn(text, statement);
    if (statement.problem) result.problems.push(statement.problem);
    else if (indent !== block.bodyIndent) result.problems.push({ message: "syntax error: wrong indentation", line });
    lastLine = statement.endLine;

    const item = itemOf(text, statement, block);
    if (item && result.items.push(item) > MAX_ITEMS) throw new LimitError(`over ${MAX_ITEMS} declarations`);
    const alias = item?.role === "import" && /\bTYPE_CHECKING\s+as\s+(\w+)/.exec(item.code)?.[1];
    if (alias) typeFlags.add(alias);
    if (!statement.isHeader) continue;

    const { owner, isLocal, isLoop, kind } = block;
    const opensScope = keyword === "def" || keyword === "class";
    const isInit = opensScope ? owner && item && INIT.test(item.code) : block.isInit;
    block = { indent, owner, isLocal, isInit, isLoop: isLoop || keyword === "for" || keyword === "while", kind };
    if (keyword === "def") Object.assign(block, { opener: item, isLocal: true, kind: deferred(kind) });
    else if (keyword === "class") Object.assign(block, { opener: item, owner: item, isLoop: false });
    else if (keyword === "if" || keyword === "elif" || keyword === "else") {
      if (keyword !== "if") block.kind = closed?.otherwise ?? kind;
      const test = codeOf(text, statement, statement.end - 1).slice(keyword.length);
      result.isScript = applyCondition(block, test, typeFlags) || result.isScript;
    }
    if (blocks.push(block) > MAX_BLOCKS) throw new LimitError(`blocks are nested more than ${MAX_BLOCKS} deep`);
  }
  closeBlocks(0);
  return result;
}

const deferred = (kind: ImportKind): ImportKind => (kind === "type" ? kind : "lazy");

/** Notes when a branch runs. Returns whether that is only as a script. */
function applyCondition(block: Block, test: string, typeFlags: ReadonlySet<string>): boolean {
  block.otherwise = block.kind;
  if (!/TYPE_CHECKING|MYPY|False|__main__/.test(test) && typeFlags.size <= 3) return false;
  const split = (word: RegExp) => test.split(word).map((part) => part.replace(/[\s\\()[\]]/g, ""));
  const isFlag = (part: string) => typeFlags.has(part) || /^\w+\.TYPE_CHECKING$/.test(part);
  const alternatives = split(/\bor\b/);
  const conditions = split(/\band\b/);
  if (alternatives.some((part) => part.startsWith("not") && isFlag(part.slice(3)))) block.otherwise = "type";
  if (alternatives.every(isFlag) || (alternatives.length === 1 && conditions.some(isFlag))) block.kind = "type";
  const isScript = alternatives.length === 1 && conditions.some((part) => MAIN_GUARD.test(part));
  if (isScript) Object.assign(block, { isLocal: true, kind: deferred(block.kind) });
  return isScript;
}

/** The errors that show without a parse, which is all the checking that a function's body gets. */
function problemIn(text: string, { start, end, line, keyword }: Statement): Problem | undefined {
  TWO_WORDS.lastIndex = start;
  const isWrong =
    NEVER_FIRST.includes(text[start] as string) ||
    NEVER_LAST.includes(text[end - 1] as string) ||
    (!keyword && TWO_WORDS.test(text));
  return isWrong ? { message: "syntax error", line } : undefined;
}

function itemOf(text: string, statement: Statement, block: Block): Item | undefined {
  const role = roleOf(text, statement, block);
  if (!role) return undefined;
  const { equals, end, line, endLine, problem } = statement;
  const code =
    role === "assignment" && equals >= 0 ? `${codeOf(text, statement, equals)}= 0` : codeOf(text, statement, end);
  if (code.length > MAX_DECLARATION)
    throw new LimitError(`line ${line} starts a declaration of over a million characters`);
  return { role, code, line, endLine, block, isBroken: problem !== undefined };
}

function roleOf(text: string, { keyword, start, equals, isHeader }: Statement, block: Block): Item["role"] | undefined {
  if (keyword === "import" || keyword === "from") return "import";
  if (block.isInit && equals >= 0 && !isHeader && text.startsWith("self.", start)) return "assignment";
  if (block.isLocal) return undefined;
  if (keyword === "def" || keyword === "class" || (keyword === "type" && equals >= 0)) return keyword;
  if (isHeader) return undefined;
  if (text[start] === "@") return "decorator";
  ALL.lastIndex = ANNOTATED.lastIndex = start;
  if (!block.owner && ALL.test(text)) return "all";
  return equals >= 0 || ANNOTATED.test(text) ? "assignment" : undefined;
}
