export interface ParsedFlags {
  operands: string[];
  /** The values given to any of these flags, which are named without dashes. */
  values(...names: string[]): string[];
  has(...names: string[]): boolean;
}

/**
 * Splits arguments as getopt does. Node's `parseArgs` would take `-e -foo` amiss, and costs a module load.
 *
 * @param valued The flags that take a value, named without dashes and separated by spaces.
 */
export function parseFlags(args: readonly string[], valued: string): ParsedFlags {
  const takesValue = new Set(valued.split(" "));
  const flags: [name: string, value: string][] = [];
  let operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") {
      operands = operands.concat(args.slice(at + 1));
      break;
    }
    if (arg.startsWith("--")) {
      const [name = "", ...value] = arg.slice(2).split("=");
      flags.push([name, value.length === 0 && takesValue.has(name) ? (args[++at] ?? "") : value.join("=")]);
    } else if (/^-./.test(arg)) {
      const letters = [...arg.slice(1)];
      const last = letters.findIndex((letter) => takesValue.has(letter));
      for (const letter of last < 0 ? letters : letters.slice(0, last)) flags.push([letter, ""]);
      if (last >= 0) flags.push([letters[last] ?? "", letters.slice(last + 1).join("") || (args[++at] ?? "")]);
    } else operands.push(arg);
  }
  const values = (...names: string[]) => flags.filter(([name]) => names.includes(name)).map(([, value]) => value);
  return { operands, values, has: (...names) => values(...names).length > 0 };
}
