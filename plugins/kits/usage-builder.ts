// Helps a language to build a file's `Usage` in one pass over its syntax.

import type {
  CodeSymbol,
  Declaration,
  MemberTerm,
  NameTerm,
  Shape,
  Term,
  Usage,
  Use,
  UseKind,
} from "orchestration-kit";
import { remembered } from "orchestration-kit";

const MAX_PLACES = 8;

export const UNKNOWN: Term = { is: "unknown" };
/** A value with no members that matter: `null`, a number, a comparison. */
export const NOTHING: Term = { is: "either", of: [] };

export const either = (...of: Term[]): Term => (of.length === 1 && of[0] ? of[0] : { is: "either", of });
export const firstOf = (...of: Term[]): Term => ({ is: "first", of });
export const memberOf = (of: Term, name: string): MemberTerm => ({ is: "member", of, name });
export const resultOf = (of: Term): Term => ({ is: "call", of, arguments: [] });

/** One of the language's library types, such as a list of something. */
export function libraryType(name: string, ...typeArguments: Term[]): Term {
  const of: Term = { is: "name", name, isType: true };
  return typeArguments.length > 0 ? { is: "generic", of, arguments: typeArguments } : of;
}

/** Its members are its places, and it is also a list of all of them. `list` names that type in the library. */
export function tupleOf(list: string, items: Term[]): Shape {
  const members = items.slice(0, MAX_PLACES).map((value, at) => ({ name: String(at), line: 0, value }));
  return { is: "shape", members, bases: [libraryType(list, either(...items))] };
}

/** Where names are declared: the file, a function or a block. */
export class NameScope {
  readonly outer: NameScope | undefined;
  readonly names = new Map<string, Declaration[]>();

  readonly isShared: boolean;

  /** @param isShared Other code can reach its names, as with a class's, so their uses matter. */
  constructor(outer?: NameScope, isShared = outer === undefined) {
    this.outer = outer;
    this.isShared = isShared;
  }

  /** A name may be declared several times, as by overloads or by assignments. It then means any of them. */
  add(declaration: Declaration): Declaration {
    remembered(this.names, declaration.name, () => []).push(declaration);
    return declaration;
  }

  /** Lets a variable also be something else, as after a later assignment or a test of its type. */
  widen(name: string, value: Term): void {
    const [declaration] = this.holderOf(name)?.names.get(name) ?? [];
    if (declaration && !declaration.isAlias) declaration.value = either(declaration.value, value);
  }

  /** The nearest scope that declares a name. */
  holderOf(name: string): NameScope | undefined {
    let scope: NameScope | undefined = this;
    while (scope && !scope.names.has(name)) scope = scope.outer;
    return scope;
  }
}

export class UsageBuilder {
  readonly top = new NameScope();
  readonly #uses: Use[] = [];
  readonly #shapes: Shape[] = [];
  readonly #names: { term: NameTerm; scope: NameScope; use?: Use }[] = [];

  /** A bare name. Its scope is searched at the end, since a declaration may come after a use. */
  name(scope: NameScope, name: string, use?: Pick<Use, "line" | "kind" | "as">): NameTerm {
    const term: NameTerm = { is: "name", name };
    this.#names.push({ term, scope, use: use && { name, term, ...use } });
    return term;
  }

  /** `of.name` */
  member(of: Term, name: string, line: number, kind: UseKind): MemberTerm {
    const term = memberOf(of, name);
    this.#uses.push({ name, line, kind, term });
    return term;
  }

  /** For when it turns out only afterwards that the name just read was a constructor's. */
  markCalled(term: Term): void {
    const use = this.#latestUse(term);
    if (use) use.kind = "call";
  }

  /** For when the name just read was imported, perhaps under another. */
  markImported(term: Term, as: string | undefined): void {
    const use = this.#latestUse(term);
    if (use) Object.assign(use, { kind: "import", as });
  }

  #latestUse(term: Term): Use | undefined {
    if (term.is === "member") return this.#uses.findLast((use) => use.term === term);
    return term.is === "name" ? this.#names.findLast((entry) => entry.term === term)?.use : undefined;
  }

  use(use: Use): void {
    this.#uses.push(use);
  }

  shape(name?: string): Shape {
    const shape: Shape = { is: "shape", name, members: [], bases: [] };
    this.#shapes.push(shape);
    return shape;
  }

  /** @param symbols The file's own. A local that is one of them, as in a module wrapped in a function, is kept. */
  finish(symbols: readonly CodeSymbol[]): Usage {
    const mapped = new Set(symbols.map(({ name, line }) => `${line} ${name}`));
    const declarations = new Set([...this.top.names.values()].flat());
    const isMapped = ({ name, line }: Declaration) => mapped.has(`${line} ${name}`);
    // A variable that is assigned a thousand times has as many declarations, and as many uses.
    const kept = new Map<Declaration[], boolean>();
    const isKept = (found: Declaration[]) =>
      remembered(kept, found, () => found.some((one) => one.isAlias || isMapped(one)));
    const locals = new Map<string, Set<number>>();
    const noted = new Set<Declaration[]>();
    for (const { term, scope, use } of this.#names) {
      const holder = scope.holderOf(term.name);
      const found = holder?.names.get(term.name);
      if (found) term.declarations = found;
      const isLocal = found && !holder?.isShared && !isKept(found);
      if (isLocal) {
        const lines = remembered(locals, term.name, () => new Set());
        if (use) lines.add(use.line);
        if (!noted.has(found)) for (const { line } of found) lines.add(line);
        noted.add(found);
      } else if (use) this.#uses.push(use);
    }
    return {
      uses: this.#uses.sort((a, b) => a.line - b.line),
      locals: Array.from(locals, ([name, lines]) => ({ name, lines: [...lines] })),
      declarations: [...declarations],
      shapes: this.#shapes.filter(({ members, partOf }) => members.length > 0 || partOf),
    };
  }
}
