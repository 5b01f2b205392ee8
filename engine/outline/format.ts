import { count } from "../text/count.ts";
import { type Section, sectionText } from "./sections.ts";

export interface Outline {
  files: Section[];
  truncated: boolean;
  /** What the paths hold, shown or not. */
  total: { files: number; symbols: number };
}

export function formatOutline({ files, truncated, total }: Outline): string {
  if (total.files === 0) return "No source file is mapped.";
  const symbols = files.reduce((sum, file) => sum + file.symbols.length, 0);
  const notice = truncated ? [cutNotice({ files: files.length, symbols }, total)] : [];
  return [...files.map(sectionText), ...notice].join("\n");
}

export const cutNotice = (shown: Outline["total"], total: Outline["total"]): string =>
  `Cut to the budget: ${shown.symbols} of ${count(total.symbols, "symbol")}, ${shown.files} of ${count(total.files, "file")}.`;
