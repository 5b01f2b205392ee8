// One quick pass over the tokens, which needs no valid syntax: for the depth limit, and for repairs.
import { Depth } from "./depth.ts";

export interface Scan {
  isTooDeep: boolean;
  /** Nothing shows that the parser is safe with it. */
  mayOverflow: boolean;
  /** The most semicolons on any one line. */
  statementsPerLine: number;
  /** Would close the brackets that are open at the end. */
  closers: string;
  /** The end of the last token. */
  end: number;
  /** A template never ends, so code and text may have been taken for each other. */
  hasLoneBacktick: boolean;
}

/** Called for the first token of each line of code. */
export type OnLine = (offset: number, isTopLevel: boolean) => void;

export const scan = (text: string, hasJsx: boolean, onLine?: OnLine): Scan => new Scanner(text, hasJsx, onLine).run();

// Stand-ins for closers, where the closing character alone does not tell what comes after it.
const HEADER = "if)";
const SUBSTITUTION = "}`";
const TAG = "/>";
const CHILDREN = "</>";

/** Words after which an operand must follow. */
const KEYWORDS = new Map<string, "header" | "prefix" | "infix">();
for (const word of "if while for with".split(" ")) KEYWORDS.set(word, "header");
for (const word of "await case delete do keyof new readonly return throw typeof void yield".split(" "))
  KEYWORDS.set(word, "prefix");
for (const word of "as else extends in instanceof of satisfies".split(" ")) KEYWORDS.set(word, "infix");

/** A string, a comment or a text may be code that this pass has misread, so a long one counts as that many tokens. */
const LONG_TOKEN = 3000;

const STRING = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?/y;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)+\/?/y;
const TEMPLATE_STOP = /`|\$\{|\\[\s\S]/g;
const TEXT_STOP = /[<>{}]/g;
const OPENING_TAG = /<(?!\s*(?:const\s|\w+\s*(?:,|=|extends\s)|[A-Z]\w*>\())\s*[\p{L}_$>]/uy;

const isWord = (code: number) =>
  (code >= 97 && code <= 122) ||
  (code >= 65 && code <= 90) ||
  (code >= 48 && code <= 57) ||
  code === 95 ||
  code === 36 ||
  code > 160;

class Scanner {
  readonly #text: string;
  readonly #hasJsx: boolean;
  readonly #onLine: OnLine | undefined;
  readonly #depth = new Depth();
  #at = 0;
  /** What the last token was. After an operand, `/` divides and `<` compares. */
  #last: "operand" | "operator" | "dot" | "header" | "semicolon" | "type" = "operator";
  #hasCommentEnd = true;
  #hasLoneBacktick = false;

  constructor(text: string, hasJsx: boolean, onLine?: OnLine) {
    this.#text = text;
    this.#hasJsx = hasJsx;
    this.#onLine = onLine;
  }

  run(): Scan {
    const text = this.#text;
    const depth = this.#depth;
    let end = 0;
    let isNewLine = true;
    let statements = 0;
    let statementsPerLine = 0;
    while (this.#at < text.length && !depth.isExceeded) {
      const start = this.#at;
      const code = text.charCodeAt(start);
      if (code <= 32) {
        isNewLine ||= code === 10;
        this.#at++;
        continue;
      }
      if (depth.closer === CHILDREN) {
        this.#children();
        end = this.#at;
      } else if (code !== 47 || !this.#comment()) {
        if (isNewLine) {
          statements = 0;
          this.#onLine?.(this.#at, depth.isTopLevel);
        }
        if (code === 59) statementsPerLine = Math.max(statementsPerLine, ++statements);
        if (depth.closer === TAG) this.#tag();
        else if (isWord(code)) this.#word();
        else this.#punctuation();
        end = this.#at;
        isNewLine = false;
      }
      const length = this.#at - start;
      depth.count(length > LONG_TOKEN ? length : 1);
    }
    const closers = depth.closers().join("").replaceAll(HEADER, ")");
    return {
      isTooDeep: depth.isExceeded,
      mayOverflow: depth.mayOverflow,
      statementsPerLine,
      closers,
      end,
      hasLoneBacktick: this.#hasLoneBacktick,
    };
  }

  #comment(): boolean {
    const next = this.#text[this.#at + 1];
    if (next !== "/" && (next !== "*" || !this.#hasCommentEnd)) return false;
    const end = this.#text.indexOf(next === "/" ? "\n" : "*/", this.#at + 2);
    if (next === "/") this.#at = end < 0 ? this.#text.length : end;
    else if (end >= 0) this.#at = end + 2;
    else this.#hasCommentEnd = false;
    return next === "/" || end >= 0;
  }

  #word(): void {
    const text = this.#text;
    const depth = this.#depth;
    const start = this.#at;
    const last = this.#last;
    let end = start + 1;
    while (end < text.length && isWord(text.charCodeAt(end))) end++;
    this.#at = end;
    const word = last === "dot" || end - start > 10 ? "" : text.slice(start, end);
    const role = KEYWORDS.get(word);
    // Two operands in a row are two statements, which is all that there is to go by without semicolons.
    if (last === "type") depth.startType();
    else if ((last === "operand" || last === "semicolon") && role !== "infix") depth.endStatement();
    if (role === "infix") depth.chain();
    else if (role) depth.nest();
    if (role) this.#last = role === "header" ? "header" : "operator";
    else this.#last = word === "type" || word === "interface" ? "type" : "operand";
  }

  #punctuation(): void {
    const text = this.#text;
    const depth = this.#depth;
    const last = this.#last;
    const char = text[this.#at++];
    const isAfterOperand = last === "operand" || last === "type";
    if (last === "semicolon") depth.endStatement();
    this.#last = "operator";
    switch (char) {
      case "(":
      case "[":
        if (isAfterOperand) depth.chain();
        depth.open(char === "[" ? "]" : last === "header" ? HEADER : ")");
        break;
      case "{":
        depth.open("}");
        break;
      case ")":
      case "]":
      case "}":
        this.#close(char);
        break;
      case ",":
        depth.endItem();
        break;
      case ";":
        this.#last = "semicolon";
        break;
      case ".":
        depth.chain();
        this.#last = "dot";
        break;
      case '"':
      case "'":
        this.#literal(STRING);
        break;
      case "`":
        depth.chain();
        this.#template();
        break;
      case "/":
        if (isAfterOperand || !this.#literal(REGEX)) depth.chain();
        break;
      case "<":
        if (isAfterOperand || !this.#hasJsx || !this.#matches(OPENING_TAG)) depth.angle(1);
        else depth.open(TAG);
        break;
      case ">":
        depth.angle(-1);
        // It may end a type, and then a word on the next line starts a statement.
        if (text[this.#at] === "\n" && text[this.#at - 2] !== "=" && text[this.#at - 2] !== " ") this.#last = "operand";
        break;
      case "=":
        if (text[this.#at] === "=" || text[this.#at - 2] === "=") depth.chain();
        else depth.nest();
        if (text[this.#at] === ">") this.#at++;
        break;
      case "?":
      case ":":
      case "*":
      case "@":
        depth.nest();
        break;
      case "|":
      case "&":
        depth.union();
        break;
      default:
        depth.chain();
        // `a!` and `a++` are still operands.
        if (isAfterOperand && (char === "!" || (char === text[this.#at] && ++this.#at))) this.#last = "operand";
    }
  }

  /** A `}` also closes the round and square brackets that were left open inside it. */
  #close(char: string): void {
    const depth = this.#depth;
    if (char === "}") while (depth.closer === ")" || depth.closer === "]" || depth.closer === HEADER) depth.close();
    const { closer } = depth;
    if (closer !== HEADER) this.#last = "operand";
    if (closer.includes(char)) depth.close();
    if (closer === SUBSTITUTION && char === "}") this.#template();
  }

  #template(): void {
    TEMPLATE_STOP.lastIndex = this.#at;
    let stop = this.#hasLoneBacktick ? null : TEMPLATE_STOP.exec(this.#text);
    while (stop?.[0].startsWith("\\")) stop = TEMPLATE_STOP.exec(this.#text);
    if (stop) this.#at = TEMPLATE_STOP.lastIndex;
    else this.#hasLoneBacktick = true;
    this.#last = stop?.[0] === "`" ? "operand" : "operator";
    if (stop?.[0] === "${") this.#depth.open(SUBSTITUTION);
  }

  #tag(): void {
    const text = this.#text;
    const depth = this.#depth;
    const char = text[this.#at++] ?? "";
    const isSelfClosing = char === "/" && text[this.#at] === ">";
    this.#last = isSelfClosing ? "operand" : "operator";
    if (char === '"' || char === "'") this.#at = text.indexOf(char, this.#at) + 1 || this.#at;
    else if (char === "{") depth.open("}");
    else if (char === "." || char === "=") depth.chain();
    else if (char === "<" || "()};".includes(char)) {
      // Type arguments, or no tag at all.
      depth.close();
      depth.nest();
      this.#at--;
    } else if (char === ">" || isSelfClosing) {
      depth.close();
      if (isSelfClosing) this.#at++;
      else depth.open(CHILDREN);
    }
  }

  #children(): void {
    const text = this.#text;
    const depth = this.#depth;
    TEXT_STOP.lastIndex = this.#at;
    const char = TEXT_STOP.exec(text)?.[0];
    this.#at = char ? TEXT_STOP.lastIndex : text.length;
    this.#last = char === "{" ? "operator" : "operand";
    if (char === "{") depth.open("}");
    else if (char === "<" && text[this.#at] !== "/") depth.open(TAG);
    else if (char) {
      depth.close();
      // JSX text cannot hold `>` or `}`, so this was code after all.
      this.#at = char === "<" ? text.indexOf(">", this.#at) + 1 || text.length : this.#at - 1;
    }
  }

  #literal(pattern: RegExp): boolean {
    if (!this.#matches(pattern)) return false;
    this.#at = pattern.lastIndex;
    this.#last = "operand";
    return true;
  }

  /** From the character just read. */
  #matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at - 1;
    return pattern.test(this.#text);
  }
}
