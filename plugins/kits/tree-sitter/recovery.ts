// Keeps a syntax error from hiding what follows it. Indentation still shows the structure where brackets no longer do.
import type { Problem, Skip } from "orchestration-kit";
import { faultsIn, type Grammar, type SyntaxNode } from "./grammar.ts";

/** A statement or a declaration, with all that is indented under it. Lines count from 0, and `end` is not in it. */
interface Block {
  start: number;
  end: number;
  /** The lines that are indented under it. */
  bodies: [start: number, end: number][];
}

interface Recovery {
  text: string;
  /** One for each block that was taken out. */
  problems: Problem[];
}

const MAX_PARSES = 60;
const MAX_PARSED_CHARACTERS = 2_000_000;
/** Where more than this share of the lines must go, the parser's own recovery is likely to keep more. */
const MAX_LOST_SHARE = 0.25;
const FEW_LINES = 5;
/** Directives, labels and a template's tags stand at the margin of any block. */
const SAYS_NO_DEPTH = /^\s*$|^#|^<\?|^\w+:\s*$/;
const CLOSER = /^(?:[)\]}"']|end|fi|done)$/;
const CONTINUES = /^\s*(?:[)\]}{]|(?:end|else|elsif|elif|when|rescue|ensure|fi|done|esac)\b)/;

/** As `grammar.parse`, but without the lines that would make the parser lose its way. */
export function parseMended<Result>(
  text: string,
  grammar: Grammar,
  read: (root: SyntaxNode, parsed: Recovery) => Result,
): Result | Skip {
  return grammar.parse(text, (root) => {
    const recovery = hasSpreadingFault(root, text) ? withoutFaults(text, grammar) : undefined;
    return recovery
      ? grammar.parse(recovery.text, (mended) => read(mended, recovery))
      : read(root, { text, problems: [] });
  });
}

/** Whether an error reaches past its own line, leaves something open, or stands further left than its block. */
function hasSpreadingFault(root: SyntaxNode, text: string): boolean {
  const indentOf = ({ startIndex }: SyntaxNode) => text.slice(text.lastIndexOf("\n", startIndex) + 1).search(/\S/);
  for (const fault of faultsIn(root)) {
    if (fault.isMissing ? CLOSER.test(fault.type) : spansLines(fault)) return true;
    if (indentOf(fault) < indentOf(fault.parent?.firstNamedChild ?? fault) && !fault.isMissing) return true;
    // A quote that is left open pairs with the next one, and the parser only stumbles after that.
    const before = root.descendantForIndex(Math.max(0, fault.startIndex - 1))?.parent;
    if (before?.type.includes("string") && spansLines(before)) return true;
  }
  return false;
}

const spansLines = (node: SyntaxNode): boolean => node.endPosition.row > node.startPosition.row;

function blocksIn(lines: string[], from: number, to: number): Block[] {
  const blocks: Block[] = [];
  let depth = Infinity;
  let isClosed = true;
  const isLeftOpen = ({ start, bodies }: Block) => bodies.length === 0 && /\{\s*$/.test(lines[start] ?? "");
  for (let at = from; at < to; at++) {
    const line = lines[at] ?? "";
    if (SAYS_NO_DEPTH.test(line)) continue;
    const indent = line.search(/\S/);
    const block = blocks.at(-1);
    if (block && indent > depth) {
      const body = block.bodies.at(-1);
      if (body?.[1] === block.end) body[1] = at + 1;
      else block.bodies.push([at, at + 1]);
      block.end = at + 1;
      isClosed = false;
    } else if (block && !isClosed && CONTINUES.test(line)) {
      block.end = at + 1;
      isClosed = /^\s*(?:\}|end\b)[^{]*$/.test(line);
    } else {
      // What a namespace holds is often not indented, so its closing brace takes in all since the open one.
      const opener = line.startsWith("}") ? blocks.findLastIndex(isLeftOpen) : -1;
      const start = opener < 0 ? at : (blocks.splice(opener)[0]?.start ?? at);
      blocks.push({ start, end: at + 1, bodies: start < at ? [[start + 1, at]] : [] });
      depth = indent;
      isClosed = /[;}]\s*$/.test(line);
    }
  }
  return blocks;
}

/** Takes every block out, and puts back by halves all that the grammar can read. Each line stays where it is. */
function withoutFaults(text: string, grammar: Grammar): Recovery | undefined {
  const lines = text.split("\n");
  const outermost = blocksIn(lines, 0, lines.length);
  const gone = new Set(outermost);
  let parsesLeft = Math.min(MAX_PARSES, MAX_PARSED_CHARACTERS / text.length);

  function remaining(): string {
    const kept = [...lines];
    for (const { start, end } of gone) kept.fill("", start, end);
    return kept.join("\n");
  }

  function trySwap(back: Block[], out: Block[]): boolean {
    if (parsesLeft-- <= 0) return false;
    for (const block of back) gone.delete(block);
    for (const block of out) gone.add(block);
    const tried = remaining();
    if (grammar.parse(tried, (root) => hasSpreadingFault(root, tried)) === false) return true;
    for (const block of out) gone.delete(block);
    for (const block of back) gone.add(block);
    return false;
  }

  /** For blocks that cannot all be put back at once. */
  function narrow(blocks: Block[]): void {
    if (parsesLeft < 0) return;
    if (blocks.length > 1) {
      const middle = blocks.length >> 1;
      // The later half goes first, since a fault may show only in what follows it.
      for (const half of [blocks.slice(middle), blocks.slice(0, middle)]) if (!trySwap(half, [])) narrow(half);
      return;
    }
    const inner = blocks.flatMap(({ bodies }) => bodies.flatMap(([start, end]) => blocksIn(lines, start, end)));
    if (inner.length > 0 && trySwap(blocks, inner)) narrow(inner);
  }

  narrow(outermost);
  const lost = [...gone].reduce((sum, { start, end }) => sum + end - start, 0);
  if (parsesLeft < 0 || lost > Math.max(FEW_LINES, lines.length * MAX_LOST_SHARE)) return undefined;
  return { text: remaining(), problems: [...gone].map(({ start }) => ({ message: "syntax error", line: start + 1 })) };
}
