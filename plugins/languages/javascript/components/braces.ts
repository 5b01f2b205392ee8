// Turns a Svelte or an Astro component into a script. Both put code in braces; Svelte adds blocks, and Astro nests markup.
import { matchAt, offsetAfter } from "orchestration-kit/kits";
import type { Output } from "./output.ts";
import { type Attribute, braceEnd, codeOfScript, contentOf, isCode, OPAQUE, type Tag, tagAt } from "./tags.ts";

const FRONTMATTER = /^(\s*---)([\s\S]*?\n)[ \t]*---/;
/** `$cart` reads the store `cart`. Runes look alike, and are no variables. */
const STORE = /(?<![\w$"'`/]|[^.]\.)\$(?!(?:state|derived|effect|props|bindable|inspect|host)\b)(?=[A-Za-z_])/g;
const BLOCK = /^\s*([#:/@])(\w+(?: if\b)?)([\s\S]*)$/;
/** Where a `<` starts markup, and does not compare. */
const BEFORE_MARKUP = /(?:[({[,?:]|&&|\|\||=>|\breturn|\*\/)\s*$/;
const MAX_NESTING = 50;

export function translateSvelte(text: string, output: Output): void {
  new Markup(text.replace(STORE, " "), output, true).read(0);
}

export function translateAstro(text: string, output: Output): void {
  const [whole = "", fence = "", code = ""] = FRONTMATTER.exec(text) ?? [];
  output.script(code, fence.length);
  new Markup(text, output, false).read(whole.length);
}

class Markup {
  readonly #text: string;
  readonly #output: Output;
  readonly #isSvelte: boolean;

  constructor(text: string, output: Output, isSvelte: boolean) {
    this.#text = text;
    this.#output = output;
    this.#isSvelte = isSvelte;
  }

  /** Reads to the end or, within an expression, to the end of one element. Returns the offset after it. */
  read(from: number, nesting = 0): number {
    const text = this.#text;
    let depth = 0;
    let at = from;
    do {
      const tag = text[at] === "<" ? tagAt(text, at, true) : undefined;
      if (tag && (/^(?:script|style)$/.test(tag.name) || tag.attributes.some(({ name }) => name === "is:raw"))) {
        const { content, end } = contentOf(text, tag);
        if (tag.name === "script" && isCode(tag) && nesting === 0)
          this.#output.script(codeOfScript(tag, content), tag.end);
        at = end;
      } else if (tag) {
        this.#element(tag);
        if (!tag.isEmpty) depth++;
        at = tag.end;
      } else if (text.startsWith("<!--", at)) at = offsetAfter("-->", text, at);
      else if (text.startsWith("</", at)) {
        depth--;
        at = offsetAfter(">", text, at);
      } else if (text[at] === "{") at = this.#isSvelte ? this.#block(at) : this.#expression(at, nesting);
      else at += matchAt(/[^<{]+/y, text, at)?.[0].length ?? 1;
    } while (at < text.length && (nesting === 0 || depth > 0));
    return at;
  }

  #element({ name, start, attributes }: Tag): void {
    const isComponent = /^(?:[A-Z]\w*|\w+(?:\.\w+)+)$/.test(name);
    if (isComponent) this.#output.raw(`{const $tag = ${name}; ${name}();`, start);
    for (const attribute of attributes) this.#attribute(attribute, isComponent);
    if (isComponent) this.#output.raw("}");
  }

  #attribute({ name, start, value }: Attribute, isComponent: boolean): void {
    const [, directive, argument = ""] = /^(\w+):([\w.]+)/.exec(name) ?? [];
    const isWhole = value?.startsWith("{") && braceEnd(value, 0) === value.length;
    let code = isWhole ? value?.slice(1, -1) : value?.startsWith("`") ? value : this.#interpolated(value ?? "");
    if (this.#isSvelte && /^(?:use|transition|in|out|animate)$/.test(directive ?? "")) code = `${argument}(${code})`;
    if (value === undefined && /^(?:bind|class|style)$/.test(directive ?? "") && !name.includes("-")) code = argument;
    if (directive === "let" || (!code && !isComponent) || /^\s*\/[/*]/.test(code ?? "")) return;
    // Markup as a prop's value is rare, and is left out.
    if (!this.#isSvelte && /<\/|\/>/.test(code?.replace(new RegExp(OPAQUE, "g"), "") ?? "")) return;
    const prop = directive === "bind" ? argument : name || /^\w+$/.exec(code ?? "")?.[0];
    const expression = `(${code?.replace(/^\s*(?:\.\.\.|@attach\b)/, "") || 0})`;
    this.#output.statement(isComponent && prop ? `$tag({${JSON.stringify(prop)}: ${expression}})` : expression, start);
  }

  /** `"a {b} c"` as a template literal, which keeps its lines. */
  #interpolated(value: string): string {
    if (!this.#isSvelte || !value.includes("{")) return "";
    let code = "";
    for (let at = 0; at < value.length; ) {
      const end = value[at] === "{" ? braceEnd(value, at) : at + 1;
      code += value[at] === "{" ? `$${value.slice(at, end)}` : value[at] === "\n" ? "\n" : "";
      at = end;
    }
    return `\`${code}\``;
  }

  #block(open: number): number {
    const end = braceEnd(this.#text, open);
    const inner = this.#text.slice(open + 1, end - 1);
    const [, mark, word = "", rest = inner] = BLOCK.exec(inner) ?? [];
    if (mark === "/" || mark === ":") this.#output.close();
    if (mark === "#" || mark === ":") this.#output.open(open);
    if (rest.trim()) this.#output.statement(statementFor(word, rest), open);
    return end;
  }

  /** Astro's `{items.map((item) => <Row {item} />)}`: each element in it becomes a function of its own. */
  #expression(open: number, nesting: number): number {
    const text = this.#text;
    const comment = matchAt(/\{\s*(?:\/\*(?:(?!\*\/)[\s\S])*\*\/\s*)?\}/y, text, open);
    if (comment) return open + comment[0].length;
    let from = open + 1;
    let at = open + 1;
    let depth = 1;
    let lead = "[";
    while (at < text.length) {
      const followsElement = lead === "" && text.slice(from, at).trim() === "";
      const isMarkup = () =>
        followsElement || BEFORE_MARKUP.test(text.slice(Math.max(open, at - 200), at).replace(/\/\/.*/g, ""));
      if (nesting < MAX_NESTING && matchAt(/<[A-Za-z>!]/y, text, at) && isMarkup()) {
        this.#output.raw(`${lead}${followsElement ? "+" : text.slice(from, at)}(async () => {`, from);
        from = at = this.read(at, nesting + 1);
        this.#output.raw("})");
        lead = "";
        continue;
      }
      if (text[at] === "{") depth++;
      if (text[at] === "}" && --depth === 0) break;
      at += matchAt(OPAQUE, text, at)?.[0].length ?? 1;
    }
    if (lead) this.#output.statement(`[${text.slice(from, at)}]`, from);
    else this.#output.raw(`${text.slice(from, at)}];`, from);
    return at + 1;
  }
}

/** A snippet's parameters, as variables of its block. */
function parametersOf(head: string): string[] {
  const list = head.slice(head.indexOf("(") + 1, head.lastIndexOf(")"));
  const parameters = [""];
  let depth = 0;
  for (const token of list.match(/=>|[\s\S]/g) ?? []) {
    if ("([{<".includes(token)) depth++;
    if (")]}>".includes(token)) depth--;
    if (token === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += token;
  }
  return parameters
    .filter((parameter) => parameter.trim())
    .map((parameter) => `let ${parameter.replace(/^(\s*\w+)\?/, "$1")}${/=(?!>)/.test(parameter) ? "" : " = $slot"}`);
}

function statementFor(word: string, rest: string): string {
  if (word === "const") return `const ${rest}`;
  if (word === "snippet") return parametersOf(rest).join(";");
  if (/^\s*(?:const|let)\s/.test(rest)) return rest;
  if (word === "then" || word === "catch") return `const [${rest}] = $slot`;
  const [, source, pattern = "", key = "0"] =
    /^([\s\S]*)\s(?:as|then|catch)\s([\s\S]*?)(?:\s\(([\s\S]*)\))?\s*$/.exec(rest) ?? [];
  if (word === "each" && source) return `const [${pattern.replaceAll("\n", " ")}] = (${source}); (${key})`;
  return word === "await" && source ? `const ${pattern} = await (${source})` : `(${rest})`;
}
