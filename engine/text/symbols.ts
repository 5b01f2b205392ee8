import type { CodeSymbol } from "orchestration-kit";
import { quoted } from "./lines.ts";

/** `AuthClient.refresh` */
export const qualifiedName = ({ name, parent }: Pick<CodeSymbol, "name" | "parent">): string =>
  parent ? `${parent}.${name}` : name;

/** `31-40`, or `31` for one line. */
export const lineRange = ({ line, endLine = line }: Pick<CodeSymbol, "line" | "endLine">): string =>
  endLine > line ? `${line}-${endLine}` : `${line}`;

/** As in the compaction, so that the range can be read at once. */
export const formatHit = (hit: Pick<CodeSymbol, "line" | "endLine" | "signature"> & { path: string }): string =>
  `${quoted(hit.path)}:${lineRange(hit)} ${hit.signature}`.trimEnd();
