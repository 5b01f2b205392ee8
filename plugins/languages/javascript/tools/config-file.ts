// Finds the values that a config gives to a key: in an object, by assignment, or through a chain of calls.
import { escapeRegExp, type RepoFiles } from "orchestration-kit";
import { dottedName, keyName, type NodePlace, offsetsOf, walkTree } from "orchestration-kit/kits";
import type { Node } from "oxc-parser";
import { folderOf, isRelative, join } from "../resolve/paths.ts";
import { tryParse } from "../syntax/oxc.ts";
import { scan } from "../syntax/scan.ts";
import { declare, evaluate, type Module } from "./evaluate.ts";
import { ROOT, type Value } from "./values.ts";

const MAX_STEPS = 2500;
const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".mts", ".json", "/index.js", "/index.ts"];

interface Opened {
  program: Node | undefined;
  source: string;
  module: Module;
  exported(): Value;
}

export class ConfigFile {
  readonly #repo: RepoFiles;
  readonly #path: string;
  readonly #text: string;
  readonly #home: string;
  readonly #opened = new Map<string, Opened>();
  readonly #budget = { steps: 0 };

  /** @param home The folder in which the tool is run. */
  constructor(repo: RepoFiles, path: string, text: string, home: string) {
    this.#repo = repo;
    this.#path = path;
    this.#text = text;
    this.#home = home;
  }

  valuesOf(key: string): Value[] {
    const [name = "", outer] = key.split(".").reverse();
    // Most configs set none of the keys, and need not be parsed.
    if (!this.#text.includes(name)) return [];
    const { program, source, module } = this.#open(this.#path, this.#text);
    const found: [start: number, value: Value][] = [];
    const of = (node: Node | undefined) => {
      this.#budget.steps = MAX_STEPS;
      return evaluate(node, module);
    };
    const isKey = (node: Node) => `.${dottedName(node) ?? lastKey(node)}`.endsWith(`.${key}`);
    const visit = ({ node, up }: NodePlace) => {
      const add = (value: Value) => found.push([node.start, value]);
      if (node.type === "Property" && up?.node.type === "ObjectExpression") {
        if (keyName(node.key) === name && (outer === undefined || holderOf(up) === outer)) add(of(node.value));
      } else if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
        const { object, property, computed } = node.left;
        if (isKey(node.left)) add(of(node.right));
        else if (isKey(object)) add(new Map([[String(computed ? of(property) : keyName(property)), of(node.right)]]));
      } else if (node.type === "CallExpression" && isKey(node.callee)) {
        // As in `mix.alias({ … })`. A helper of that name takes a path instead.
        const given = of(node.arguments[0]);
        if (given instanceof Map) add(given);
      } else if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
        const method = keyName(node.callee.property);
        const [first, second] = node.arguments;
        if (method === "assign" && first && isKey(first)) add(of(second));
        else if (!isKey(startOfChain(node.callee.object))) return;
        else if (method === "set") add(new Map([[String(of(first)), of(second)]]));
        else if (/^(?:push|unshift|add)$/.test(method)) add(node.arguments.map(of));
      }
    };
    if (program) walkTree(program, visit, offsetsOf(source, new RegExp(escapeRegExp(name), "g")));
    return found.sort(([a], [b]) => a - b).map(([, value]) => value);
  }

  #open(path: string, text: string): Opened {
    const known = this.#opened.get(path);
    if (known) return known;
    const source = /\.[cm]?[jt]s$/.test(path) ? text : `module.exports = ${text}`;
    const { isTooDeep, mayOverflow } = scan(source, false);
    const program = isTooDeep || mayOverflow ? undefined : tryParse(source, "ts").program();
    const module: Module = {
      path: `${ROOT}/${path}`,
      variables: new Map(),
      load: (specifier) => this.#load(specifier, path),
      workingFolder: `${ROOT}/${this.#home}`,
      budget: this.#budget,
    };
    const opened = { program, source, module, exported: program ? declare(program, module) : () => undefined };
    this.#opened.set(path, opened);
    return opened;
  }

  #load(specifier: string, from: string): Value {
    if (!isRelative(specifier)) return undefined;
    const stem = join(folderOf(from), specifier);
    const path = [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")].find(this.#repo.has);
    return path && this.#open(path, this.#repo.read(path) ?? "").exported();
  }
}

const lastKey = (node: Node) => (node.type === "MemberExpression" ? keyName(node.property) : "");

/** The key or the variable whose value an object is. It is empty for the object that is the whole config. */
function holderOf({ up }: NodePlace): string | undefined {
  if (up?.node.type === "Property") return keyName(up.node.key);
  if (up?.node.type === "AssignmentExpression") return lastKey(up.node.left).replace(/^exports$/, "");
  if (up?.node.type === "VariableDeclarator") return dottedName(up.node.id)?.replace(/^\w*config$/i, "");
  // Any other call's object is a plugin's options.
  return up?.node.type === "CallExpression" && !/config$/i.test(dottedName(up.node.callee) ?? "") ? undefined : "";
}

/** `a.alias`, for `a.alias.set(…).set(…)`. */
function startOfChain(node: Node): Node {
  let start = node;
  while (start.type === "CallExpression" && start.callee.type === "MemberExpression") start = start.callee.object;
  return start;
}
