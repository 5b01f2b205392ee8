// The expressions of `#if` and `#elif`.

export interface Condition {
  symbols: string[];
  holds(isDefined: (symbol: string) => boolean): boolean;
}

const MAX_TOKENS = 400;

export function parseCondition(source: string): Condition {
  const tokens = (source.split("//", 1)[0]?.match(/[\p{L}\p{N}_]+|&&|\|\||[=!]=|[!()]/gu) ?? []).slice(0, MAX_TOKENS);
  const symbols = [...new Set(tokens.filter((token) => !/^(?:true|false|[&|=!()]+)$/.test(token)))];
  return { symbols, holds: (isDefined) => evaluate(tokens, isDefined) };
}

function evaluate(tokens: readonly string[], isDefined: (symbol: string) => boolean): boolean {
  let at = 0;
  const take = (token: string) => tokens[at] === token && ++at > 0;

  function operand(): boolean {
    if (take("!")) return !operand();
    if (take("(")) {
      const value = either();
      take(")");
      return value;
    }
    const token = tokens[at++] ?? "false";
    return token === "true" || (token !== "false" && isDefined(token));
  }

  function comparison(): boolean {
    let value = operand();
    while (take("==") || take("!=")) value = (tokens[at - 1] === "==") === (value === operand());
    return value;
  }

  function both(): boolean {
    let value = comparison();
    while (take("&&")) value = comparison() && value;
    return value;
  }

  function either(): boolean {
    let value = both();
    while (take("||")) value = both() || value;
    return value;
  }

  return either();
}
