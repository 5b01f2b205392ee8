// The locals and type parameters of one region, and the types of expressions as far as the file spells them out.
import { CALL, LAMBDA, STEP, USE } from "../facts.ts";
import type { Block, Region } from "./outline.ts";
import { isAfterDot, isLowerCase, NEVER_USES } from "./positions.ts";
import { ROLE, type Tokens } from "./tokens.ts";

const MAX_STEPS = 12;
const MAX_CHAIN = 300;

/** A type here is a `typeName`, then a `STEP` for each member read or called on it. In place of the
 * `typeName`, `USE.value` leads a name that the file does not explain. It is empty unless it is sure. */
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

  /** The type of the expression at `from`, if it is no more than a chain of members and calls. */
  expressionAt(from: number): string {
    const tokens = this.#tokens;
    const isCreation = tokens.text(from) === "new";
    let end = isCreation ? tokens.nameEnd(from + 1) : from + 1;
    if (end < 0 || !(isCreation || tokens.isName(from) || tokens.text(from) === "this" || tokens.text(from) === '"'))
      return "";
    if (isCreation && tokens.text(end) === "(") end = tokens.next(end);
    if (isCreation && tokens.text(end) === "{") end = tokens.next(end);
    if (isCreation && endsExpression(tokens.text(end)))
      return this.#known(tokens.typeName(from + 1, tokens.nameEnd(from + 1)));
    while (tokens.text(end) === "(" || tokens.text(end) === ".")
      end = tokens.text(end) === "." ? end + 2 : tokens.next(end);
    return endsExpression(tokens.text(end)) ? this.receiverBefore(end) : "";
  }

  /** The type of the argument at `from`, or `LAMBDA`. */
  argumentAt(from: number): string {
    return this.#tokens.text(this.#tokens.next(from)) === "=>" ? LAMBDA : this.expressionAt(from);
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
    if (isAfterDot(tokens, at)) return this.#memberAt(at, name, steps);
    if (NEVER_USES.has(name)) return "";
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
    if (tokens.text(open) !== "(") return "";
    const step = tokens.name(name) + CALL;
    if (isAfterDot(tokens, name)) return this.#memberAt(name, step, steps);
    return this.#types.has(tokens.name(name)) || isLowerCase(step) ? "" : USE.value + step;
  }

  #memberAt(name: number, step: string, steps: number): string {
    const owner =
      steps < MAX_STEPS && this.#tokens.text(name - 1) === "." ? this.receiverBefore(name - 1, steps + 1) : "";
    return owner && owner.length < MAX_CHAIN ? owner + STEP + step : "";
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
