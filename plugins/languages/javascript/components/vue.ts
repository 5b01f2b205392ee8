// Turns a Vue single-file component into a script.
import { offsetAfter } from "orchestration-kit/kits";
import { AUTO_COMPONENT } from "../tools/free-names.ts";
import { camelCase, pascalCase } from "./names.ts";
import type { Output } from "./output.ts";
import { type Attribute, attributeOf, codeOfScript, contentOf, isCode, type Tag, tagAt } from "./tags.ts";

const LOOP = /^\s*\(?([\s\S]*?)\)?\s+(?:in|of)\s([\s\S]*)$/;
const DIRECTIVE = /^(?:v-([\w-]+):?|([:@#.]))([\w:-]*)/;
const SHORTHANDS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
const NO_PROP = /^(?:key|ref|class|style|is|slot)$/;

export function translateVue(text: string, output: Output): void {
  const scripts = text.match(/<script\b[\s\S]*?<\/script/g)?.join("") ?? "";
  const template = new Template(text, scripts, output);
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at)) {
    const tag = tagAt(text, at, false);
    if (!tag) at = text.startsWith("<!--", at) ? offsetAfter("-->", text, at) : at + 1;
    else if (tag.name === "template" && !tag.isEmpty && (attributeOf(tag, "lang") ?? "html") === "html")
      at = template.read(tag.end);
    else {
      const { content, end } = contentOf(text, tag);
      if (tag.name === "script" && isCode(tag)) output.script(codeOfScript(tag, content), tag.end);
      if (tag.name === "template") template.readPug(content, tag.end);
      at = end;
    }
  }
}

class Template {
  readonly #text: string;
  readonly #output: Output;
  /** The names that the scripts import or declare. */
  readonly #bound: Set<string>;
  /** From `components: { Row: CartRow }`. */
  readonly #renamed: Map<string, string>;

  constructor(text: string, scripts: string, output: Output) {
    this.#text = text;
    this.#output = output;
    const bindings =
      scripts.match(/\bimport\s(?!type\b)[^;"'(]*?\bfrom\b|\b(?:const|let|var|function|class)\s+[\w$]+/g) ?? [];
    this.#bound = new Set(bindings.join(" ").match(/[\w$]+/g));
    const registered = /\bcomponents\s*:\s*\{([^}]*)/.exec(scripts)?.[1] ?? "";
    const pairs = [...registered.matchAll(/([\w-]+)["']?\s*:\s*([\w$]+)\s*(?:,|$)/g)];
    this.#renamed = new Map(pairs.map(([, tag = "", name = ""]) => [pascalCase(tag), name]));
  }

  /** Returns the offset after the template. */
  read(from: number): number {
    const text = this.#text;
    const open: { name: string; hasScope: boolean }[] = [];
    const closeDownTo = (depth: number) => {
      for (const { hasScope } of open.splice(depth)) if (hasScope) this.#output.close();
    };
    const marks = /<!--|<\/([\w.:-]+)|<(?=[A-Za-z])|\{\{/g;
    marks.lastIndex = from;
    for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
      const { 0: lead, 1: closed, index } = mark;
      const tag = lead === "<" ? tagAt(text, index, false) : undefined;
      if (lead === "<!--") marks.lastIndex = offsetAfter("-->", text, index);
      else if (lead === "{{") {
        const end = text.indexOf("}}", index);
        if (end < 0) continue;
        this.#output.statement(`(${decoded(text.slice(index + 2, end))})`, index);
        marks.lastIndex = end;
      } else if (closed) {
        const depth = open.findLastIndex(({ name }) => name === closed);
        if (depth >= 0 || closed === "template") closeDownTo(Math.max(0, depth));
        if (depth < 0 && closed === "template") return marks.lastIndex;
      } else if (tag?.attributes.some(({ name }) => name === "v-pre")) marks.lastIndex = contentOf(text, tag).end;
      else if (tag) {
        open.push({ name: tag.name, hasScope: this.#element(tag) });
        if (tag.isEmpty) closeDownTo(open.length - 1);
        marks.lastIndex = tag.end;
      }
    }
    closeDownTo(0);
    return text.length;
  }

  /** Of Pug, only the tags that start its lines are read. */
  readPug(content: string, offset: number): void {
    for (const { 1: name = "", index } of content.matchAll(/^[ \t]*([A-Za-z][\w-]*)(?=[\s(.#]|$)/gm)) {
      const callee = this.#calleeOf(name);
      if (callee) this.#output.statement(`${callee}()`, offset + index);
    }
  }

  #calleeOf(tag: string): string | undefined {
    if (/^\w+(?:\.\w+)+$/.test(tag)) return tag;
    const name = pascalCase(tag);
    if (!/[A-Z-]/.test(tag)) return this.#bound.has(name) && !HTML.has(tag) ? name : undefined;
    const local = this.#renamed.get(name) ?? [name, camelCase(tag)].find((one) => this.#bound.has(one));
    // With no import it may also be registered by hand, and the bare name then keeps it as an uncertain use.
    return local ?? `(${name}, require("${AUTO_COMPONENT}${name}").default)`;
  }

  /** Returns whether it opened a scope. */
  #element({ name, start, attributes }: Tag): boolean {
    const callee = this.#calleeOf(name);
    const hasScope = callee !== undefined || attributes.some((one) => /^(?:v-for|v-slot|slot-scope|#)/.test(one.name));
    if (hasScope) this.#output.open(start);
    if (callee) this.#output.statement(`const $tag = ${callee}; ${callee}()`, start);
    for (const attribute of attributes) {
      const code = statementFor(attribute, callee !== undefined);
      if (code) this.#output.statement(code, attribute.start);
    }
    return hasScope;
  }
}

/** Vue takes these for elements even where a script has a `Button` or a `Table`. */
const HTML = new Set(
  `a article aside audio body button canvas caption code details dialog div footer form head header html i image input
  label legend link main map menu nav option output p path picture progress search section select slot source span
  summary svg switch table template text textarea time title video view`.split(/\s+/),
);

const decoded = (code: string) => code.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);

function statementFor({ name, value }: Attribute, isComponent: boolean): string | undefined {
  const [, word, mark = "", argument = ""] = DIRECTIVE.exec(name) ?? [];
  const directive = name === "slot-scope" ? "slot" : (word ?? SHORTHANDS[mark]);
  const code = decoded(value ?? "");
  const passed = (prop: string, expression: string) =>
    isComponent && prop && !NO_PROP.test(prop)
      ? `$tag({${JSON.stringify(camelCase(prop))}: (${expression})})`
      : `(${expression})`;
  if (!directive) return isComponent ? passed(name, "0") : undefined;
  // `:title` alone stands for `:title="title"`.
  if (value === undefined && directive === "bind" && argument) return passed(argument, camelCase(argument));
  if (!code.trim()) return undefined;
  if (directive === "slot") return `const [${code}] = $slot`;
  if (directive === "on")
    return /^\s*\{/.test(code) ? `(${code})` : `($event) => {${code.replace(/^\s*function\b/, "void $&")}}`;
  if (directive === "model") return passed(argument || "modelValue", code);
  const loop = directive === "for" && LOOP.exec(code);
  if (loop) return `const [${loop[1]}] = (${loop[2]})`;
  return passed(directive === "bind" ? argument : "", code);
}
