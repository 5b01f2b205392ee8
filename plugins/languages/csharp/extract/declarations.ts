// Walks a file's declarations by brace depth. Bodies are stepped over whole.
import type { Skip } from "orchestration-kit";
import { qualify, type Using } from "../facts.ts";
import { readMember } from "./members.ts";
import { addBlock, type Block, isType, type Outline, type Prefix, type Receiver, typeFacts } from "./outline.ts";
import { ACCESS, readPrefix, statementEnd } from "./syntax.ts";
import { MAX_NAME, ROLE, type Tokens } from "./tokens.ts";
import { readExtensionBlock, readType } from "./types.ts";

const MAX_DEPTH = 100;
const TOO_DEEP = { skip: `its declarations nest more than ${MAX_DEPTH} deep` };
const TOO_LONG = { skip: `a name in it is longer than ${MAX_NAME} characters` };

/** The inside of a pair of braces. */
interface Frame {
  block: Block;
  receiver?: Receiver;
  /** The type that was closed last, to which members belong if a stray brace closed it. */
  closed?: Block;
}

/** Fills in the outline, unless it goes past a limit. */
export function readDeclarations(outline: Outline): Skip | undefined {
  const { tokens } = outline;
  if (tokens.texts.some(({ length }) => length > MAX_NAME)) return TOO_LONG;
  const outer: Frame[] = [];
  const file = addBlock(outline, undefined, "");
  let frame: Frame = { block: file };
  let hasStatements = false;

  function open(inner: Frame): void {
    outer.push(frame);
    frame = inner;
  }

  function close(at: number): void {
    const { block, receiver } = frame;
    frame = outer.pop() ?? frame;
    if (!block.symbol || receiver) return;
    block.symbol.endLine = outline.lineOf(at);
    frame.closed = block;
  }

  function readNamespace(at: number): number {
    const end = tokens.nameEnd(at + 1);
    let block = frame.block;
    for (const name of tokens.reference(at + 1, end).split(".", MAX_DEPTH)) {
      block = addBlock(outline, block, name);
      block.namespace = qualify(block.namespace, name);
    }
    if (tokens.text(end) === "{") open({ block });
    else frame.block = block;
    return tokens.text(end) === "{" ? end + 1 : end;
  }

  function readDeclaration(from: number): number {
    const { block, receiver } = frame;
    const prefix = readPrefix(tokens, from);
    const type = readType(outline, block, prefix);
    if (type?.inside) open({ block: type.inside });
    if (type) return type.end;
    const extension = isType(block) && !receiver ? readExtensionBlock(outline, block, prefix) : undefined;
    if (extension) open({ block, receiver: extension.receiver });
    return extension?.end ?? readMemberOrStatement(prefix);
  }

  function readMemberOrStatement(prefix: Prefix): number {
    const hasAccess = prefix.modifiers.some((modifier) => ACCESS.has(modifier));
    const isStray = hasAccess && !isType(frame.block);
    const block = (isStray && frame.closed) || frame.block;
    const end = readMember(outline, block, prefix, frame.receiver);
    if (isStray || (end < 0 && block.depth > 1)) {
      outline.problems.push({ message: "this is not a declaration", line: outline.lineOf(prefix.from) });
    }
    if (end < 0 && block.depth === 1) hasStatements = true;
    return end < 0 ? addStatement(prefix.from, statementEnd(tokens, prefix.end)) : end;
  }

  function addStatement(from: number, to: number): number {
    const last = outline.regions.at(-1);
    // Top-level statements share their locals.
    if (last?.to === from && last.block === frame.block) last.to = to;
    else outline.regions.push({ from, to, block: frame.block, typeParameters: [] });
    return to;
  }

  function step(at: number): number {
    const text = tokens.text(at);
    if (text === "}") close(at);
    if (text === "}" || text === ";") return at + 1;
    if (text === "namespace" && tokens.isName(at + 1)) {
      while (isType(frame.block)) close(at - 1);
      return readNamespace(at);
    }
    if (text === "[" && /^(?:assembly|module)$/.test(tokens.text(at + 1)) && tokens.text(at + 2) === ":") {
      return addStatement(at, tokens.next(at));
    }
    const directive = isType(frame.block) ? undefined : readUsing(tokens, at);
    if (!directive) return readDeclaration(at);
    frame.block.scope.usings ??= [];
    frame.block.scope.usings.push(directive.using);
    if (tokens.text(directive.end) !== ";")
      outline.problems.push({ message: "; is missing", line: outline.lineOf(at) });
    return directive.end;
  }

  for (let at = 0; at < tokens.length; at = Math.max(at + 1, step(at))) {
    if (Math.max(frame.block.depth, outer.length) > MAX_DEPTH) return TOO_DEEP;
    if (frame.block.namespace.length > MAX_NAME) return TOO_LONG;
  }
  while (outer.length > 0) close(tokens.length - 1);
  // The compiler puts top-level statements in a class of this name, which other files can use.
  if (hasStatements) addBlock(outline, file, "Program").scope.type = typeFacts("class", "internal", true, []);
  return undefined;
}

function readUsing(tokens: Tokens, from: number): { using: Using; end: number } | undefined {
  if (tokens.text(from) === "extern" && tokens.text(from + 1) === "alias" && tokens.text(from + 3) === ";") {
    return { using: { target: ".", alias: tokens.name(from + 2) }, end: from + 3 };
  }
  let at = from;
  const take = (text: string) => tokens.text(at) === text && ++at > 0;
  const using: Using = { target: "" };
  if (take("global")) using.isGlobal = true;
  if (!take("using")) return undefined;
  if (take("static")) using.isStatic = true;
  take("unsafe");
  if (tokens.isName(at) && tokens.text(at + 1) === "=") {
    using.alias = tokens.name(at);
    at += 2;
  }
  const end = using.alias ? tokens.typeEnd(at) : tokens.nameEnd(at);
  // `using var file = …` and `using File? file = …` are statements.
  if (end < 0 || tokens.text(tokens.suffixEnd(end) + 1) === "=") return undefined;
  if (tokens.nameEnd(at) === end) using.target = tokens.reference(at, end);
  for (let name = using.target ? at + 1 : at; name < end; name++) {
    if (!tokens.isName(name) || (name > at && !/^[<(,]$/.test(tokens.text(name - 1)))) continue;
    using.within ??= [];
    using.within.push(tokens.reference(name, tokens.nameEnd(name)));
  }
  tokens.roles.fill(ROLE.ignored, from, end);
  return { using, end };
}
