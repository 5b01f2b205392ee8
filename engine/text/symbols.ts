import type { CodeSymbol } from "orchestration-kit";

/** `AuthClient.refresh` */
export const qualifiedName = ({ name, parent }: Pick<CodeSymbol, "name" | "parent">): string =>
  parent ? `${parent}.${name}` : name;

/** `31-40`, or `31` for one line. */
export const lineRange = ({ line, endLine = line }: Pick<CodeSymbol, "line" | "endLine">): string =>
  endLine > line ? `${line}-${endLine}` : `${line}`;
