// Reads how a file uses names, by a language's table of rules.
import type { CodeSymbol, Declaration, Import, Shape, Term, Usage, Use, UseKind } from "orchestration-kit";
import { firstOf, libraryType, memberOf, NameScope, UNKNOWN, UsageBuilder } from "../usage-builder.ts";
import { declareFunction, declareType, declareTypeParameter, declareVariables } from "./declarations.ts";
import type { UsageRule, UsageTable } from "./rules.ts";
import type { TreeNode } from "./tree.ts";

/** Where a node stands. The nodes of one block share it. */
export interface Surroundings {
  /** Each local variable moves this on, so that in `a := a.b` the second `a` is not the first. */
  scope: NameScope;
  /** For what the whole block can see, such as a function. */
  block: NameScope;
  /** The same without variables, which do not hide a type. */
  types: NameScope;
  /** The type that a declaration here is a member of. */
  owner?: Shape;
  /** The nearest type around it. */
  within?: Shape;
  /** What a type parameter here belongs to. */
  generic?: Pick<Shape, "variables">;
}

/** How a node is used, where its parent knows better than it does. */
export interface Role {
  kind?: UseKind;
  arity?: number;
  isType?: boolean;
}

/** No method takes this many arguments, so a member that is read with it is a field. */
const NOT_CALLED = -1;
/** Deeper nodes are put off, so that a very long chain of calls cannot overflow the stack. */
const MAX_DEPTH = 300;

export class TreeReader {
  readonly builder = new UsageBuilder();
  readonly table: UsageTable;
  /** The imports that rules found. They join the query's. */
  readonly imports: Import[] = [];
  /** See `Usage.opens`. */
  readonly opens: Term[] = [];
  /** What `seek` was asked for, as `NameFacts.seeks`. */
  readonly seeks = new Set<string>();
  /** The path of the file that is being read. */
  path = "";
  readonly #terms = new Map<TreeNode, Term>();
  readonly #putOff: [TreeNode, Surroundings][] = [];
  #depth = 0;

  constructor(table: UsageTable) {
    this.table = table;
  }

  readFile(root: TreeNode, path: string, symbols: readonly CodeSymbol[]): Usage {
    const { top } = this.builder;
    this.path = path;
    this.#putOff.push([root, { scope: top, block: top, types: top }]);
    for (const [node, place] of this.#putOff) this.read(node, place);
    const usage = { ...this.builder.finish(symbols), opens: this.opens };
    this.table.finish?.(usage, root, path);
    return usage;
  }

  /** What a node stands for. Its uses are noted the first time. */
  read(node: TreeNode | undefined, place: Surroundings, role: Role = {}): Term {
    if (!node?.isNamed) return UNKNOWN;
    const known = this.#terms.get(node);
    if (known) return known;
    if (this.#depth > MAX_DEPTH) {
      this.#putOff.push([node, { ...place }]);
      return UNKNOWN;
    }
    this.#depth++;
    const rule = Object.hasOwn(this.table.rules, node.type) ? this.table.rules[node.type] : undefined;
    const term = (rule && this.apply(rule, node, place, role)) ?? UNKNOWN;
    this.readChildren(node, place);
    this.#depth--;
    this.#terms.set(node, term);
    return term;
  }

  readChildren(node: TreeNode, place: Surroundings): void {
    for (const child of node.children) this.read(child, place);
  }

  /** Keeps a node from being read as a use, and gives its text. */
  take(node: TreeNode): string {
    this.#terms.set(node, UNKNOWN);
    return node.text;
  }

  /** The place inside a new scope. */
  inside(place: Surroundings, changes?: Partial<Surroundings>, isShared = false): Surroundings {
    const scope = new NameScope(place.scope, isShared);
    const types = new NameScope(place.types, isShared);
    return { scope, block: scope, types, within: place.within, ...changes };
  }

  /** Declares a name for a whole block. */
  declare(place: Surroundings, declaration: Declaration): void {
    place.block.add(declaration);
    if (place.types !== place.block) place.types.add(declaration);
  }

  /** Declares the name in a node as a member, a name of the file or a local, by where it stands. */
  define(node: TreeNode, value: Term, place: Surroundings): Declaration {
    const declaration = { name: this.take(node), line: node.line, value };
    if (place.owner) place.owner.members.push(declaration);
    else place.scope.add(declaration);
    return declaration;
  }

  /** Notes the use of a bare name. */
  name(node: TreeNode, place: Surroundings, { kind, arity, isType }: Role): Term {
    const { impliesSelf, overloads } = this.table;
    // Where methods and variables have names apart, `size(size)` calls no variable.
    const scope = isType || (impliesSelf && kind === "call") ? place.types : place.scope;
    const term = this.builder.name(scope, this.take(node), { line: node.line, kind: kind ?? "read" });
    if (isType) term.isType = true;
    if (impliesSelf) term.within = place.within;
    if (overloads && !isType) term.arity = arity ?? NOT_CALLED;
    return term;
  }

  /** What one of some whole names stands for, in the file that `linkByName` finds. They all end in the same name. */
  seek(candidates: readonly string[], use?: Pick<Use, "name" | "line" | "kind" | "as">): Term {
    const specifier = [...new Set(candidates)].join(" ");
    const name = specifier.slice(Math.max(specifier.lastIndexOf("."), specifier.lastIndexOf(" ")) + 1);
    this.seeks.add(specifier);
    // What no file declares is a library's.
    const term = firstOf(memberOf({ is: "module", specifier }, name), { is: "name", name });
    if (use) this.builder.use({ ...use, term });
    return term;
  }

  /** Notes the use of a member. */
  member(of: Term, node: TreeNode | undefined, { kind, arity }: Role): Term {
    if (!node) return UNKNOWN;
    const term = this.builder.member(of, this.take(node), node.line, kind ?? "read");
    term.arity = arity;
    return term;
  }

  apply(rule: UsageRule, node: TreeNode, place: Surroundings, role: Role = {}): Term | undefined {
    if (typeof rule === "function") return rule(node, place, this, role);
    const part = (selector: string, as?: Role) => this.read(node.one(selector), place, as);
    switch (rule.is) {
      case "name":
        return this.name(node, place, rule.isType ? { kind: "type", ...role, isType: true } : role);
      case "member": {
        // A path may start with its separator, as `::std` does.
        if (!node.one(rule.of)) return part(rule.name, role);
        const of = part(rule.of, { isType: rule.isPath });
        const arity = role.arity ?? (rule.isField ? NOT_CALLED : undefined);
        return this.member(of, node.one(rule.name), { kind: role.kind ?? (rule.isType ? "type" : "read"), arity });
      }
      case "call":
        return this.#call(rule, node, place);
      case "same":
        return part(rule.as, role);
      case "generic": {
        const of = part(rule.of, role);
        const given = node.all(rule.arguments).filter(({ type }) => type !== "lifetime");
        const terms = given.map((argument) => this.read(argument, place));
        const isWrapper = "name" in of && rule.wrappers?.includes(of.name ?? "");
        return isWrapper ? terms[0] : { is: "generic", of, arguments: terms };
      }
      case "library":
        return libraryType(rule.name, part(rule.argument));
      case "item":
        return memberOf(part(rule.of), "item");
      case "self":
        return place.within?.partOf ?? place.within;
      case "super":
        return place.within?.bases[0];
      case "assignment":
        for (const target of node.all(rule.to)) this.read(target, place, { kind: "write" });
        return undefined;
      case "scope":
        this.readChildren(node, this.inside(place));
        return undefined;
      case "skip":
        for (const child of node.children) this.take(child);
        return undefined;
      case "variable":
        return declareVariables(this, rule, node, place);
      case "function":
        return declareFunction(this, rule, node, place);
      case "type":
        return declareType(this, rule, node, place);
      case "type parameter":
        return declareTypeParameter(this, rule, node, place);
    }
  }

  #call(rule: Extract<UsageRule, { is: "call" }>, node: TreeNode, place: Surroundings): Term {
    const given = node.all(rule.arguments);
    const role: Role = { kind: "call", arity: given.length };
    const of = node.one(rule.of);
    const name = node.one(rule.name);
    const callee = of && name ? this.member(this.read(of, place), name, role) : this.read(name ?? of, place, role);
    return { is: "call", of: callee, arguments: given.map((argument) => this.read(argument, place)) };
  }
}
