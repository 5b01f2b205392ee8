// Splits a PowerShell command into words and the marks between them. It needs no more of the grammar than that.

export type Token =
  /** `text` has lost its quotes. `expands` is false where `$name` in it is only text. */
  { is: "word"; text: string; expands: boolean } | { is: "mark"; text: string };

const TOKEN = new RegExp(
  [
    /(?<skip>[^\S\n]+|`\r?\n|<#[\s\S]*?(?:#>|$)|#.*|[\d*]>&\d)/,
    /@(?<fence>['"])\r?\n(?<here>[\s\S]*?)(?:\n\k<fence>@|$)/,
    /'(?<single>(?:[^']|'')*)'?/,
    /"(?<double>(?:[^"`]|`[\s\S]|"")*)"?/,
    /(?<mark>&&|\|\||[$@]?\(|@?\{|[\d*]?>>?|[;\n|&)},=])/,
    /(?<bare>\$\w+(?==)|(?:\$\{[^}\s]*\}|[^\s;|&(){},>'"`]|`[\s\S])+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function* tokensOf(command: string): Generator<Token> {
  for (const { groups: { here, single, double, mark, bare } = {} } of command.matchAll(TOKEN)) {
    const literal = here ?? single?.replaceAll("''", "'");
    const expanding = (double?.replaceAll('""', '"') ?? bare)?.replace(/`([\s\S])/g, "$1");
    if (mark) yield { is: "mark", text: mark };
    else if (literal !== undefined) yield { is: "word", text: literal, expands: false };
    else if (expanding !== undefined) yield { is: "word", text: expanding, expands: true };
  }
}
