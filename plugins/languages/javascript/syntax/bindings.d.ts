declare module "oxc-parser/src-js/bindings" {
  import type { OxcError, ParserOptions } from "oxc-parser";

  /** Each field can be read once. `program` is the JSON of `{ node: Program }`. */
  export function parseSync(
    filename: string,
    text: string,
    options: ParserOptions,
  ): { program: string; errors: OxcError[] };
}
