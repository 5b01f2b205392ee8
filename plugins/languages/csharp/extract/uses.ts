// Collects the names that code uses and does not itself declare. Linking finds out what they mean.
import { USE } from "../facts.ts";
import type { Block, Region } from "./outline.ts";
import { CONTEXTUAL, isDeclared, markAttributes, namesTuple, useOf } from "./positions.ts";
import { readTypeParameters } from "./syntax.ts";
import { ROLE, setOf, type Tokens } from "./tokens.ts";

const NEVER_USES = setOf("_ var dynamic get set init add remove value field nameof nint nuint notnull unmanaged u8");

const isLowerCase = (name: string) => name.charCodeAt(0) >= 95 && name.charCodeAt(0) <= 122;

function isAfterDot(tokens: Tokens, at: number): boolean {
  const previous = tokens.text(at - 1);
  return previous === "." || previous === "->" || previous === "::";
}

export function collectUses(tokens: Tokens, region: Region): void {
  new UseReader(tokens, region).read();
}

class UseReader {
  readonly #tokens: Tokens;
  readonly #region: Region;
  /** Each local's `typeName`, which is empty unless it is sure. */
  readonly #locals = new Map<string, string>();
  #typeParameters: Set<string> | undefined;

  constructor(tokens: Tokens, region: Region) {
    this.#tokens = tokens;
    this.#region = region;
    if (region.typeParameters.length > 0) this.#typeParameters = new Set(region.typeParameters);
    if (region.receiver) this.#locals.set(region.receiver.name, region.receiver.receiver);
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
    else if (next === "=>" && tokens.text(at - 1) !== "is") this.#declare(at, "");
    else if (!CONTEXTUAL.has(tokens.text(at))) this.#use(at, name);
    else if (tokens.text(at + 2) === "in" || name === "let" || name === "into") this.#declare(at + 1, "");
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
    if (!use || (isLowerCase(name) && NEVER_USES.has(name)) || this.#isTypeParameter(name)) return;
    // Only a method can hide a generic type.
    const isGenericType =
      tokens.text(at + 1) === "<" && end > at + 1 && tokens.text(tokens.argumentsEnd(at + 1)) !== "(";
    if (!isValue || isGenericType || !this.#hidesTypes(name))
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
    for (const name of readTypeParameters(tokens, at + 1).names)
      this.#typeParameters = (this.#typeParameters ?? new Set<string>()).add(name);
    const isCreated = tokens.text(from) === "var" && tokens.text(at + 1) === "=" && tokens.text(at + 2) === "new";
    this.#declare(at, isCreated ? this.#createdType(at + 3) : tokens.typeName(from, at));
    return true;
  }

  /** The type in `new Type(…) { … };`, if that is the whole expression. */
  #createdType(from: number): string {
    const tokens = this.#tokens;
    const typeEnd = tokens.nameEnd(from);
    let end = typeEnd;
    if (tokens.text(end) === "(") end = tokens.next(end);
    if (tokens.text(end) === "{") end = tokens.next(end);
    return typeEnd > 0 && tokens.text(end) === ";" ? tokens.typeName(from, typeEnd) : "";
  }

  /** `(a, b) =>` and `var (a, b)`. */
  #untypedLocals(open: number): void {
    const tokens = this.#tokens;
    if (tokens.text(open - 1) !== "var" && tokens.text(tokens.next(open)) !== "=>") return;
    for (const at of tokens.items(open + 1, tokens.partner(open))) {
      const isAlone = tokens.text(at + 1) === "," || tokens.text(at + 1) === ")";
      if (isAlone && tokens.isName(at) && isLowerCase(tokens.name(at))) this.#declare(at, "");
    }
  }

  #declare(at: number, typeName: string): void {
    const name = this.#tokens.name(at);
    // Where a local's block ends is not tracked, so a name with two meanings has no sure type.
    const earlier = this.#typeOf(name) ?? typeName;
    this.#locals.set(name, earlier === typeName ? typeName : "");
    this.#tokens.roles[at] = ROLE.ignored;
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
    const receiver = call || next === ")" || next === "," || next === ";" ? this.#receiver(at - 2) : "";
    uses.add(`${USE.access}${tokens.name(at)}/${call}/${receiver}`);
  }

  /** What ends at `last`: its `typeName`, or `USE.value` and a name that this file does not explain, or nothing. */
  #receiver(last: number): string {
    const tokens = this.#tokens;
    const at = tokens.text(last) === "?" || tokens.text(last) === "!" ? last - 1 : last;
    const text = tokens.text(at);
    if (text === "this") return this.#region.block.scope.name;
    if (tokens.isBuiltIn(at)) return USE.value + text;
    if (text === ")") return this.#created(at);
    if (!tokens.isName(at)) return /^\d{1,9}$/.test(text) && tokens.text(at - 1) !== "." ? "int" : "";
    const name = tokens.name(at);
    if (isAfterDot(tokens, at) || NEVER_USES.has(name)) return "";
    const type = this.#typeOf(name);
    if (type === undefined) return isLowerCase(name) || this.#isTypeParameter(name) ? "" : USE.value + name;
    return this.#isTypeParameter(type) ? "" : type;
  }

  /** The type in `new Type(…)`, if that is what closes here. */
  #created(close: number): string {
    const tokens = this.#tokens;
    const name = tokens.partner(close) - 1;
    const isCreated =
      tokens.isName(name) && tokens.text(name - 1) === "new" && !this.#isTypeParameter(tokens.name(name));
    return isCreated ? tokens.name(name) : "";
  }

  /** `undefined` unless the name is a local's, or a member's of the type at hand. */
  #typeOf(name: string): string | undefined {
    return this.#locals.get(name) ?? this.#region.block.values.get(name);
  }

  /** In `Color Color`, the name still means the type too. */
  #hidesTypes(name: string): boolean {
    const type = this.#typeOf(name);
    return type !== undefined && type !== name && !type.endsWith(`.${name}`);
  }

  #isTypeParameter(name: string): boolean {
    for (let block: Block | undefined = this.#region.block; block?.symbol; block = block.outer) {
      if (block.typeParameters?.has(name)) return true;
    }
    return this.#typeParameters?.has(name) || this.#region.receiver?.typeParameters.has(name) === true;
  }
}
