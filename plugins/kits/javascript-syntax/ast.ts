import type { CodeSymbol, ExportType, SymbolKind } from "orchestration-kit";
import type { Node, Program } from "oxc-parser";

/** After a syntax error, the tree has this name in place of what could not be read. */
export const UNREAD = "__unread__";

/** What a refinement of `javascript` gets as `ast`. */
export interface JavaScriptAst {
  /** ESTree. Literals carry no `RegExp` or `BigInt` value. */
  program: Program;
  /** What the offsets refer to: the file's text or, after a syntax error, a repaired copy with the same lines. */
  text: string;
  declarations: ReadonlyMap<CodeSymbol, Declaration>;
}

/** The syntax behind a symbol. */
export interface Declaration {
  name: string;
  kind: SymbolKind;
  parent?: Declaration;
  /** The offset of the name. */
  at: number;
  end: number;
  exported: ExportType;
  /** The names that importers use, where they differ from its own. */
  aliases?: string[];
  /** Stays internal whatever its parent is. */
  isPrivate?: boolean;
  /** See `CodeSymbol.folded`. */
  folded?: boolean;
  decorators?: string;
  /** Without the decorators and `export`. */
  signature: string;
  /** The function or class, or else the initial value. */
  value?: Node;
  /** A variable's declared type. */
  type?: Node;
  /** The call that `export default` wraps it in, as in `export default memo(Row)`. */
  exportedIn?: Node;
}
