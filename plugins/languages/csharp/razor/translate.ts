// Turns a Razor file into the members of a C# class, on the same lines. Markup becomes statements of private methods.
import { LineWriter, matchAt, offsetAfter } from "orchestration-kit/kits";
import { bracketEnd, expressionEnd, OPAQUE } from "./brackets.ts";

/** The name of the methods that hold the markup. */
export const RENDER = "__Render";

export interface Directive {
  name: string;
  value: string;
  offset: number;
}

const DIRECTIVE =
  /@(page|using|inject|model|inherits|implements|layout|namespace|attribute|typeparam|rendermode|preservewhitespace|addTagHelper|removeTagHelper|tagHelperPrefix)(?:[ \t]+(?![ \t(=])(.*)|$)/my;
const BLOCK = /@(?:(code|functions)\s*|section\s+\w+\s*)?\{/y;
const CONTROL = /(?:if|for|foreach|while|switch|lock|using)\s*(?=\()|(?:try|do)\s*(?=\{)/y;
const CONTINUATION = /\s*(?:(?:else\s+if|catch|when|while)\s*(?=\()|(?:else|catch|finally)\s*(?=\{))/y;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** A component's attribute is C# unless its parameter is a string, which one file cannot tell. These mostly are. */
const TEXT_ATTRIBUTE =
  /(?:^[a-z]|(?:Title|Text|Label|Name|Class|Style|Href|Url|Placeholder|Icon|Id|Roles|Policy|Format)$)/;
const LOOKS_LIKE_CODE = /^!?[A-Za-z_][\w.?!]*(?:\(.*\))?$|=>|^new\b/s;
const MAX_NESTING = 100;

export class Translator {
  readonly directives: Directive[] = [];
  readonly #text: string;
  readonly #writer: LineWriter;
  readonly #hasComponents: boolean;
  #nesting = 0;
  #variables = 0;

  constructor(text: string, hasComponents: boolean) {
    this.#text = text;
    this.#writer = new LineWriter(text);
    this.#hasComponents = hasComponents;
  }

  members(): string {
    this.#writer.write(`void ${RENDER}() {`);
    for (let at = 0; at < this.#text.length; ) at = this.#markup(at);
    return `${this.#writer.text} }`;
  }

  /** Reads one thing of markup, and returns the offset after it. */
  #markup(at: number): number {
    const text = this.#text;
    if (text[at] === "@") return this.#transition(at);
    if (text.startsWith("<!--", at)) return offsetAfter("-->", text, at);
    if (matchAt(/<[A-Za-z]/y, text, at)) return this.#tag(at);
    return at + (matchAt(/[^@<]+/y, text, at)?.[0].length ?? 1);
  }

  #transition(at: number): number {
    const text = this.#text;
    if (text[at + 1] === "@") return at + 2;
    if (text[at + 1] === "*") return offsetAfter("*@", text, at + 2);
    // As in an email address.
    if (/[\p{L}\d]/u.test(text[at - 1] ?? "") && text[at + 1] !== "(") return at + 1;
    const directive = this.#nesting === 0 && matchAt(DIRECTIVE, text, at);
    if (directive) {
      const [whole, name = "", value = ""] = directive;
      this.#directive({ name, value: value.replace(/@\*.*|\s\/\/.*/, "").replace(/[;\s]+$/, ""), offset: at });
      return at + whole.length;
    }
    const block = matchAt(BLOCK, text, at);
    if (block) {
      const [lead, holdsMembers] = block;
      if (lead.startsWith("@section")) return at + lead.length;
      if (holdsMembers) this.#writer.write("}");
      const end = this.#code(at + lead.length);
      if (holdsMembers) this.#writer.write(` void ${RENDER}() {`, end - 1);
      return end;
    }
    if (matchAt(CONTROL, text, at + 1)) return this.#control(at + 1);
    const end = expressionEnd(text, at + 1);
    if (end > at + 1) this.#writer.write(` _ = ${text.slice(at + 1, end)};`, at);
    return end;
  }

  #directive(directive: Directive): void {
    const { name, value, offset } = directive;
    this.directives.push(directive);
    const member = { inject: value, model: `${value} Model` }[name];
    if (member) this.#writer.write(`} private ${member} { get; } void ${RENDER}() {`, offset);
    else if (name === "attribute") this.#writer.write(`} ${value} void ${RENDER}() {`, offset);
    else if (/^(?:layout|inherits|implements)$/.test(name)) this.#writer.write(` _ = typeof(${value});`, offset);
  }

  /** `if (…) { … } else { … }` and its like. */
  #control(from: number): number {
    const text = this.#text;
    let at = from;
    for (let lead = matchAt(CONTROL, text, at); lead; lead = matchAt(CONTINUATION, text, at)) {
      const afterWord = at + lead[0].length;
      const headEnd = text[afterWord] === "(" ? bracketEnd(text, afterWord) : afterWord;
      const brace = matchAt(/\s*\{/y, text, headEnd)?.[0] ?? "";
      this.#writer.write(text.slice(at, headEnd) + brace, at);
      at = brace ? this.#code(headEnd + brace.length) : headEnd;
      if (brace) this.#writer.write("}", at - 1);
    }
    this.#writer.write(";");
    return at;
  }

  /** Copies C# up to the brace that closes it, and returns the offset after that. */
  #code(from: number): number {
    const text = this.#text;
    let copied = from;
    let at = from;
    let depth = 1;
    let startsStatement = true;
    this.#nesting++;
    while (at < text.length) {
      const char = text[at] ?? "";
      const opaque = matchAt(OPAQUE, text, at)?.[0];
      const isMarkup =
        char === "@" ? startsStatement || /[*<]/.test(text[at + 1] ?? "") : char === "<" && startsStatement;
      if (isMarkup && !opaque && this.#nesting < MAX_NESTING) {
        this.#writer.write(text.slice(copied, at), copied);
        copied = at = this.#markupInCode(at);
        continue;
      }
      if (char === "{") depth++;
      if (char === "}" && --depth === 0) break;
      if (/\S/.test(char) && !opaque?.startsWith("/")) startsStatement = "{};:".includes(char);
      at += opaque?.length ?? 1;
    }
    this.#nesting--;
    this.#writer.write(text.slice(copied, at), copied);
    return at + 1;
  }

  #markupInCode(from: number): number {
    const text = this.#text;
    if (text[from] === "<") return this.#element(from);
    if (text[from + 1] === "<") {
      this.#writer.write("() => {", from);
      const end = this.#element(from + 1);
      this.#writer.write("}");
      return end;
    }
    if (text[from + 1] !== ":") return this.#transition(from);
    const lineEnd = offsetAfter("\n", text, from);
    let at = from + 2;
    while (at < lineEnd) at = text[at] === "@" ? this.#transition(at) : at + 1;
    return at;
  }

  /** Within code, markup lasts until the element that began it is closed. */
  #element(from: number): number {
    const text = this.#text;
    const nameAt = (at: number) => matchAt(/<(\/?[\w.:-]+)/y, text, at)?.[1];
    const name = nameAt(from);
    if (!name || name.startsWith("/")) return offsetAfter(text.startsWith("<!--", from) ? "-->" : ">", text, from);
    let at = from;
    let depth = 0;
    do {
      const here = nameAt(at);
      at = here === `/${name}` ? offsetAfter(">", text, at) : this.#markup(at);
      if (here === `/${name}`) depth--;
      if (here === name && text[at - 2] !== "/" && !VOID.test(name)) depth++;
    } while (depth > 0 && at < text.length);
    return at;
  }

  #tag(from: number): number {
    const text = this.#text;
    const name = matchAt(/[\w.:-]+/y, text, from + 1)?.[0] ?? "";
    const component = this.#hasComponents && /^(?:\w+\.)*[A-Z]\w*$/.test(name) ? `__c${this.#variables++}` : undefined;
    if (component) this.#writer.write(` var ${component} = new ${name}();`, from);
    let at = from + 1 + name.length;
    while (at < text.length && text[at] !== ">") {
      const attribute = matchAt(/(@?[\w:.-]+)\s*=\s*(["']?)/y, text, at);
      if (attribute) at = this.#attribute(attribute, component);
      else if (text[at] === "@") at = this.#transition(at);
      else at += matchAt(/[\w-]+/y, text, at)?.[0].length ?? 1;
    }
    return at + 1;
  }

  #attribute({ 0: lead, 1: name = "", 2: quote, index }: RegExpExecArray, component: string | undefined): number {
    const text = this.#text;
    const parameter = component && /^(?:@bind-)?([A-Z]\w*)$/.exec(name)?.[1];
    const isType = parameter && /^T(?:[A-Z][a-z]\w*)?$/.test(parameter);
    if (parameter && !isType) this.#writer.write(` ${component}.${parameter} = default;`, index);
    const from = index + lead.length;
    const isDirective = name.startsWith("@") && !/:(?:event|format)$|^@formname$/.test(name);
    const mayBeCode = isDirective || (parameter && !TEXT_ATTRIBUTE.test(parameter));
    let at = from;
    let hasTransition = false;
    while (at < text.length && (quote ? text[at] !== quote : !/[\s>]/.test(text[at] ?? ""))) {
      hasTransition ||= text[at] === "@";
      if (text[at] === "@") at = this.#transition(at);
      // In `@onclick="() => Go("home")"`, the inner quotes do not end the value.
      else if (mayBeCode && text[at] === "(" && matchAt(/\([^<\n]*\)/y, text, at)) at = bracketEnd(text, at);
      else at++;
    }
    const value = text.slice(from, at);
    if (name === "asp-for" && /^[\w.]+$/.test(value)) this.#writer.write(` _ = Model.${value};`, from);
    else if (value && !hasTransition && mayBeCode && (isDirective || isType || LOOKS_LIKE_CODE.test(value))) {
      this.#writer.write(isType ? ` _ = typeof(${value});` : ` _ = ${value};`, from);
    }
    return quote ? at + 1 : at;
  }
}
