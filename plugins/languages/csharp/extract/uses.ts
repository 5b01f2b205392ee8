// Collects the names that code uses and does not itself declare. Linking finds out what they mean.
import { USE } from "../facts.ts";
import { Locals } from "./locals.ts";
import type { Region } from "./outline.ts";
import {
  CONTEXTUAL,
  isAfterDot,
  isDeclared,
  isLowerCase,
  markAttributes,
  NEVER_USES,
  namesTuple,
  useOf,
} from "./positions.ts";
import { readTypeParameters } from "./syntax.ts";
import { ROLE, type Tokens } from "./tokens.ts";

export function collectUses(tokens: Tokens, region: Region): void {
  new UseReader(tokens, region).read();
}

class UseReader {
  readonly #tokens: Tokens;
  readonly #region: Region;
  readonly #locals: Locals;

  constructor(tokens: Tokens, region: Region) {
    this.#tokens = tokens;
    this.#region = region;
    this.#locals = new Locals(tokens, region);
  }

  read(): void {
    const tokens = this.#tokens;
    const { from, to } = this.#region;
    for (let at = from; at < to; at++) {
      if (tokens.isName(at)) {
        if (tokens.roles[at] === ROLE.ignored) continue;
        if (isAfterDot(tokens, at)) this.#access(at);
        else this.#head(at);
      } else if (tokens.isBuiltIn(at)) this.#declaration(at, at + 1);
      else if (tokens.text(at) === "[") markAttributes(tokens, at, at === from);
      else if (tokens.text(at) === "(") this.#untypedLocals(at);
    }
  }

  /** A name that no dot leads to. */
  #head(at: number): void {
    const tokens = this.#tokens;
    const name = tokens.name(at);
    const next = tokens.text(at + 1);
    if (!isLowerCase(name) || next === ".") this.#use(at, name);
    else if (next === "=>" && tokens.text(at - 1) !== "is") this.#locals.declare(at, "");
    else if (!CONTEXTUAL.has(tokens.text(at))) this.#use(at, name);
    else if (tokens.text(at + 2) === "in" || name === "let" || name === "into") this.#locals.declare(at + 1, "");
  }

  #use(at: number, name: string): void {
    const tokens = this.#tokens;
    const role = tokens.roles[at];
    if (role === ROLE.type && namesTuple(tokens, at)) return;
    // The commonest name by far is a local's, and unless a declaration starts with it there is nothing to learn.
    if (
      role === ROLE.none &&
      isLowerCase(name) &&
      this.#locals.has(name) &&
      !tokens.isName(at + 1) &&
      tokens.text(at - 1) !== "new"
    )
      return;
    const end = tokens.nameEnd(at);
    const isType = role !== ROLE.attribute && (this.#declaration(at, end) || role === ROLE.type);
    const use = role === ROLE.attribute ? USE.attribute : isType ? USE.type : useOf(tokens, at, end);
    const isValue = use === USE.value || use === USE.either;
    // The rest of a value's name is read in its turn, since each part may be an extension's.
    for (let part = at + 1; part < end; part = Math.max(part + 1, this.#markArguments(part))) {
      if (!isValue && tokens.isName(part)) tokens.roles[part] = ROLE.ignored;
    }
    if (!use || (isLowerCase(name) && NEVER_USES.has(name)) || this.#locals.isTypeParameter(name)) return;
    // Only a method can hide a generic type.
    const isGenericType =
      tokens.text(at + 1) === "<" && end > at + 1 && tokens.text(tokens.argumentsEnd(at + 1)) !== "(";
    if (!isValue || isGenericType || !this.#locals.hidesTypes(name))
      this.#region.block.uses.add(use + tokens.reference(at, end));
  }

  #markArguments(open: number): number {
    const end = this.#tokens.argumentsEnd(open);
    if (end > 0) this.#tokens.roles.fill(ROLE.type, open, end);
    return end;
  }

  /** Takes note of the variable or local function, if the name from `from` to `nameEnd` is the type of one. */
  #declaration(from: number, nameEnd: number): boolean {
    const tokens = this.#tokens;
    const at = tokens.suffixEnd(nameEnd);
    if (!isDeclared(tokens, from, at)) return false;
    if (tokens.roles[at] === ROLE.ignored) return true;
    // The name of a tuple's element is no variable.
    if (tokens.roles[at] === ROLE.type) {
      tokens.roles[at] = ROLE.ignored;
      return true;
    }
    for (const name of readTypeParameters(tokens, at + 1).names) this.#locals.declareTypeParameter(name);
    const isCreated = tokens.text(from) === "var" && tokens.text(at + 1) === "=";
    this.#locals.declare(at, isCreated ? this.#locals.expressionAt(at + 2) : tokens.typeName(from, at));
    return true;
  }

  /** `(a, b) =>` and `var (a, b)`. */
  #untypedLocals(open: number): void {
    const tokens = this.#tokens;
    if (tokens.text(open - 1) !== "var" && tokens.text(tokens.next(open)) !== "=>") return;
    for (const at of tokens.items(open + 1, tokens.partner(open))) {
      const isAlone = tokens.text(at + 1) === "," || tokens.text(at + 1) === ")";
      if (isAlone && tokens.isName(at) && isLowerCase(tokens.name(at))) this.#locals.declare(at, "");
    }
  }

  /** A name after a dot, which may be an extension's. */
  #access(at: number): void {
    const tokens = this.#tokens;
    const open = Math.max(at + 1, this.#markArguments(at + 1));
    let call = "";
    if (tokens.text(open) === "(")
      call = tokens.items(open + 1, tokens.partner(open)).length + (open > at + 1 ? "<" : "");
    const { uses, values } = this.#region.block;
    if (tokens.text(at - 2) === "this" && !values.has(tokens.name(at))) uses.add(USE.value + tokens.name(at));
    const next = tokens.text(open);
    // Only a call or a method group, which ends its expression, is worth a receiver.
    const receiver = call || next === ")" || next === "," || next === ";" ? this.#locals.receiverBefore(at - 1) : "";
    const argument = call ? this.#locals.argumentAt(open + 1) : "";
    uses.add(`${USE.access}${tokens.name(at)}/${call}/${receiver}/${argument}`);
  }
}
