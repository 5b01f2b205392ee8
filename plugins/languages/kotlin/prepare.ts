// Rewrites the valid Kotlin that the grammar misreads, with every name on its own line still.

/** A modifier that tells a caller nothing, so signatures leave it out. */
export const FILLER = "tailrec";
/** A base that tells a caller nothing either. */
export const FILLER_BASE = "kotlin.Any";

const SOFT_KEYWORD = "final|open|data|value|inner|sealed|actual|expect|operator|external|annotation|inline|internal";
/** On the line of a class's name, of the end of its parameters, or of one base alone. A property has `val` or `var`. */
const DELEGATION =
  /^(?:.*\b(?:class|object)\b[^{\n]*|[ \t]*\)? ?:.*|[ \t]*[A-Z][\w.]*(?:<.*>)?) by [\w.]+(?:<.*>)?(?:\(.*\))?(?= \{)/gm;

export function prepare(source: string): string[] {
  const text = `${source}\n`
    // `@A(b) class C {}` can be read as an expression, but not with a modifier before it.
    .replace(/^@(?!file:)/gm, `${FILLER} @`)
    // Only with braces is a name in a string read as one.
    .replace(/`.*?`|(?<![\\$])\$([A-Za-z_]\w*)/g, (whole, name?: string) => (name ? `\${${name}}` : whole))
    // After `by delegate`, a class's body is taken for a lambda.
    .replace(DELEGATION, `$&, ${FILLER_BASE}`)
    // An annotation before an accessor is taken for the next declaration's.
    .replace(/^[ \t]*@.*(?=\n[ \t]*[gs]et\()/gm, "")
    // A primary constructor must start on the line of its class's name.
    .replace(/(\bclass \w+(?:<.*>)?)(\n(?:[ \t]*@.*\n)*)([ \t]*(?:@?\w+ )*constructor\()/g, (_, head, gap, start) => {
      return `${head} ${start}${gap.replace(/.+/g, "")}`;
    });
  const mended = text
    // A class's last member needs a line break or a semicolon after it.
    .replace(/\b(?:class|object|interface)\b[^{\n]*\{ .* \}$/gm, (line) => line.replace(/(?<![;{\s]) \}/g, ";}"))
    // A modifier's word is no variable at the start of a statement.
    .replace(new RegExp(`^([ \\t]+)(?=(?:${SOFT_KEYWORD})(?: [+-]?= .*[^,(\\n]$|[.[]))`, "gm"), "$1this.");
  return mended === text ? [text] : [text, mended];
}
