// Maps a Vue, Svelte or Astro file as one component, by handing the script that stands for it to JavaScript.
import type {
  CodeSymbol,
  Declaration,
  ExtractContext,
  Extraction,
  Shape,
  SourceFile,
  Term,
  Usage,
  UsageFile,
  Use,
} from "orchestration-kit";
import { clipType, type JavaScriptAst, lineFinder, UNKNOWN } from "orchestration-kit/kits";
import { parseFile } from "../syntax/parse.ts";
import { AUTO_COMPONENT, FREE_NAMES, freeNamesIn } from "../tools/free-names.ts";
import { translateAstro, translateSvelte } from "./braces.ts";
import { membersOf } from "./members.ts";
import { componentName, kebabCase } from "./names.ts";
import { isSound, Output } from "./output.ts";
import { translateVue } from "./vue.ts";

const TRANSLATORS = { vue: translateVue, svelte: translateSvelte, astro: translateAstro };

export type Framework = keyof typeof TRANSLATORS;

function scriptOf({ text }: SourceFile, framework: Framework) {
  const written = /<script\b[^>]*?\slang=["']?([jt]sx?)\b/.exec(text)?.[1];
  const dialect = framework === "astro" || written === "ts" ? ("ts" as const) : ("tsx" as const);
  const translate = (isCareful: boolean) => {
    const output = new Output(text, isCareful);
    TRANSLATORS[framework](text, output);
    return { code: output.finish(), unread: output.unread, dialect };
  };
  const script = translate(false);
  // Without `lang`, a script is JavaScript: its imports are never erased, and JSDoc gives its types.
  const suffix = dialect === "ts" || written === "tsx" ? dialect : "jsx";
  return { ...(isSound(script.code, dialect) ? script : translate(true)), dialect: suffix } as const;
}

export async function extract(file: ExtractContext, framework: Framework): Promise<Extraction> {
  const { code, dialect, unread } = scriptOf(file, framework);
  const { symbols, imports, problems, ast } = await file.embed<JavaScriptAst>("javascript", code, { dialect });
  file.keep(FREE_NAMES, freeNamesIn(code));

  const name = componentName(file.path);
  const lineInFile = lineFinder(file.text);
  const lineAt = lineFinder(ast?.text ?? "");
  const { all: members = [], unpacked = [] } = ast ? membersOf(ast.program, ast.text, framework) : {};
  const props = members.filter(({ isProp }) => isProp).map((prop) => prop.name + prop.annotation);
  const component: CodeSymbol = {
    name,
    kind: "component",
    line: 1,
    endLine: lineInFile(file.text.trimEnd().length),
    export: "default",
    signature: `export default ${name}(${props.length > 0 ? clipType(`{ ${props.join("; ")} }`) : ""})`,
  };
  const own = members.map(
    ({ name: member, node, isProp, isMethod, annotation }): CodeSymbol => ({
      name: member,
      parent: name,
      kind: isMethod ? "method" : "property",
      line: lineAt(node.start),
      endLine: lineAt(node.end - 1),
      export: isProp ? "named" : "internal",
      signature: `${name}.${member}${annotation}`,
      folded: isProp || undefined,
    }),
  );
  // The script's default export is the component, and its keys are options.
  const options = symbols.find((symbol) => symbol.export === "default" && !symbol.parent);
  const isReplaced = (symbol: CodeSymbol) =>
    symbol === options ||
    (options && symbol.parent && symbol.line >= options.line && symbol.line <= (options.endLine ?? 0)) ||
    (!symbol.parent && unpacked.includes(symbol.name)) ||
    (!symbol.parent && own.some((one) => one.name === symbol.name && one.line === symbol.line));
  const tags = new Set(imports.map(({ specifier }) => specifier).filter((one) => one.startsWith(AUTO_COMPONENT)));
  return {
    symbols: [
      component,
      ...[...symbols.filter((symbol) => !isReplaced(symbol)), ...own].sort((a, b) => a.line - b.line),
    ],
    imports: [
      ...imports.filter(({ specifier }) => !tags.has(specifier)),
      ...[...tags].map((specifier) => ({
        specifier,
        kind: "lazy" as const,
        names: ["default"],
        language: "javascript",
        isGuess: true,
      })),
    ],
    problems: [
      // Astro's frontmatter is the body of a function.
      ...problems.filter(({ message }) => framework !== "astro" || !/'return' statement/.test(message)),
      ...unread.map((offset) => ({ message: "this expression cannot be parsed", line: lineInFile(offset) })),
    ],
  };
}

export async function readUsage(file: UsageFile, framework: Framework): Promise<Usage> {
  const { code, dialect } = scriptOf(file, framework);
  const usage = await file.embed("javascript", code, { dialect });
  const parsed = parseFile(code, dialect);
  if (!usage || "skip" in parsed) throw new Error("its script cannot be read");

  const name = componentName(file.path);
  const lineAt = lineFinder(parsed.text);
  const { all, holder, unpacked } = membersOf(parsed.program, parsed.text, framework);
  // A member that the script declares too, in a type or as a variable, must be that very declaration to share its uses.
  const declared = [...usage.shapes.flatMap(({ members }) => members), ...usage.declarations];
  const members = all.map(({ name: member, node }): Declaration => {
    const line = lineAt(node.start);
    return declared.find((one) => one.name === member && one.line === line) ?? { name: member, line, value: UNKNOWN };
  });
  const self: Shape = { is: "shape", name, members, bases: [] };
  const component: Declaration = { name, line: 1, value: { is: "function", parameters: [self], returns: UNKNOWN } };
  const value: Term = { is: "name", name, declarations: [component] };
  const named = usage.exports?.filter((one) => one.name !== "default") ?? [];
  for (const declaration of usage.declarations) {
    if (declaration.name === holder) declaration.value = self;
    const prop = unpacked.includes(declaration.name) && members.find((one) => one.name === declaration.name);
    if (!prop || prop === declaration) continue;
    declaration.value = { is: "name", name: prop.name, declarations: [prop] };
    declaration.isAlias = true;
  }
  if (framework === "vue") spellAsInMarkup(members, usage, file.text);
  // The key that declares a prop is no use of it.
  const isDeclaring = (use: Use) =>
    use.kind === "write" && members.some((one) => one.name === use.name && one.line === use.line);
  return {
    ...usage,
    uses: usage.uses.filter((use) => !isDeclaring(use)),
    declarations: [...usage.declarations, component],
    exports: [...named, { name: "default", line: 1, value, isAlias: true }],
    shapes: [...usage.shapes, self],
    opens: [self, ...(usage.opens ?? [])],
  };
}

/** Vue's markup writes the prop `unitPrice` as `unit-price`, and a search looks only for what the text holds. */
function spellAsInMarkup(props: Declaration[], { uses }: Usage, text: string): void {
  for (const prop of props) if (/[A-Z]/.test(prop.name)) prop.alsoSpelled = kebabCase(prop.name);
  const lines = text.split("\n");
  for (const use of uses) {
    const spelling = kebabCase(use.name);
    if (use.kind === "write" && spelling.includes("-") && lines[use.line - 1]?.includes(spelling)) use.name = spelling;
  }
}
