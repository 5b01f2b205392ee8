// The locals and type parameters of one region, and the types of expressions as far as the file spells them out.
import { LAMBDA, STEP, USE } from "../facts.ts";
import type { Block, Region } from "./outline.ts";
import { isAfterDot, isLowerCase, NEVER_USES } from "./positions.ts";
import { ROLE, type Tokens } from "./tokens.ts";

const MAX_STEPS = 12;
const MAX_CHAIN = 300;

/** A type here is a `typeName`, then a `STEP` for each method called on it. It is empty unless it is sure. */
export class Locals {
  readonly #tokens: Tokens;
  readonly #region: Region;
  readonly #types = new Map<string, string>();
  #typeParameters: Set<string> | undefined;

  constructor(tokens: Tokens, region: Region) {
    this.#tokens = tokens;
    this.#region = region;
    for (const name of region.typeParameters) this.declareTypeParameter(name);
    if (region.receiver) this.#types.set(region.receiver.name, region.receiver.receiver);
  }

  declare(at: number, type: string): void {
    const name = this.#tokens.name(at);
    // Where a local's block ends is not tracked, so a name with two meanings has no sure type.
    const earlier = this.#typeOf(name) ?? type;
    this.#types.set(name, earlier === type ? type : "");
    this.#tokens.roles[at] = ROLE.ignored;
  }

  declareTypeParameter(name: string): void {
    this.#typeParameters ??= new Set();
    this.#typeParameters.add(name);
  }

  has(name: string): boolean {
    return this.#types.has(name);
  }

  /** In `Color Color`, the name still means the type too. */
  hidesTypes(name: string): boolean {
    const type = this.#typeOf(name);
    return type !== undefined && type !== name && !type.endsWith(`.${name}`);
  }

  isTypeParameter(name: string): boolean {
    for (let block: Block | undefined = this.#region.block; block?.symbol; block = block.outer) {
      if (block.typeParameters?.has(name)) return true;
    }
    return this.#typeParameters?.has(name) || this.#region.receiver?.typeParameters.has(name) === true;
  }

  /** The type of `new Type(…) { … }.Method(…)` at `from`, if nothing else is in the expression. */
  createdAt(from: number): string {
    const tokens = this.#tokens;
    const typeEnd = tokens.text(from) === "new" ? tokens.nameEnd(from + 1) : -1;
    if (typeEnd < 0) return "";
    let end = typeEnd;
    if (tokens.text(end) === "(") end = tokens.next(end);
    if (tokens.text(end) === "{") end = tokens.next(end);
    let type = this.#known(tokens.typeName(from + 1, typeEnd));
    for (; tokens.text(end) === "." && tokens.text(end + 2) === "("; end = tokens.next(end + 2)) {
      type = withStep(type, tokens.name(end + 1));
    }
    return endsExpression(tokens.text(end)) ? type : "";
  }

  /** The type of the argument at `from`, or `LAMBDA`. */
  argumentAt(from: number): string {
    const tokens = this.#tokens;
    const text = tokens.text(from);
    const next = tokens.text(tokens.next(from));
    if (next === "=>") return LAMBDA;
    if (text === "new") return this.createdAt(from);
    if (!endsExpression(next)) return "";
    return text === '"' ? "string" : tokens.isName(from) ? this.#known(this.#typeOf(text) ?? "") : "";
  }

  /** The type of what stands before the dot at `dot`, or `USE.value` and a name that the file does not explain. */
  receiverBefore(dot: number, steps = 0): string {
    const tokens = this.#tokens;
    const at = tokens.text(dot - 1) === "?" || tokens.text(dot - 1) === "!" ? dot - 2 : dot - 1;
    const text = tokens.text(at);
    if (text === ")" || text === "}") return steps < MAX_STEPS ? this.#resultAt(at, steps) : "";
    if (text === "this") return this.#region.block.scope.name;
    if (text === '"') return "string";
    if (tokens.isBuiltIn(at)) return USE.value + text;
    if (!tokens.isName(at)) return /^\d{1,9}$/.test(text) && tokens.text(at - 1) !== "." ? "int" : "";
    const name = tokens.name(at);
    if (isAfterDot(tokens, at) || NEVER_USES.has(name)) return "";
    const type = this.#typeOf(name);
    if (type !== undefined) return this.#known(type);
    return isLowerCase(name) || this.isTypeParameter(name) ? "" : USE.value + name;
  }

  /** The type of the call or creation that closes at `close`. */
  #resultAt(close: number, steps: number): string {
    const tokens = this.#tokens;
    let open = tokens.partner(close);
    if (tokens.text(open) === "{" && tokens.text(open - 1) === ")") open = tokens.partner(open - 1);
    // Only the simplest type arguments are looked past.
    const name = tokens.text(open - 1) === ">" && tokens.text(open - 3) === "<" ? open - 4 : open - 1;
    if (!tokens.isName(name)) return "";
    if (tokens.text(name - 1) === "new") return this.#known(tokens.typeName(name, open));
    const receiver = tokens.text(name - 1) === "." ? this.receiverBefore(name - 1, steps + 1) : "";
    return receiver[0] === USE.value ? "" : withStep(receiver, tokens.name(name));
  }

  #known(type: string): string {
    return type && this.isTypeParameter(type) ? "" : type;
  }

  /** `undefined` unless the name is a local's, or a member's of the type at hand. */
  #typeOf(name: string): string | undefined {
    return this.#types.get(name) ?? this.#region.block.values.get(name);
  }
}

const endsExpression = (text: string) => text === ";" || text === "," || text === ")";

function withStep(type: string, method: string): string {
  if (!type || type.length > MAX_CHAIN) return "";
  return type.endsWith(STEP + method) ? type : type + STEP + method;
}
