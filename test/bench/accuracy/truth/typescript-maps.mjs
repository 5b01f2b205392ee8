// What the TypeScript compiler finds in a repo's JS and TS files. Usage: node typescript-maps.mjs REPO
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const root = fs.realpathSync(process.argv[2]);
const tracked = execFileSync("git", ["-C", root, "ls-files", "-z"], { maxBuffer: 1e9 }).toString().split("\0");
const sources = new Set(tracked.filter((f) => /\.[cm]?[jt]sx?$/.test(f)));
const workspaceNames = tracked
  .filter((f) => path.basename(f) === "package.json")
  .map((f) => ts.readConfigFile(path.join(root, f), ts.sys.readFile).config?.name)
  .filter(Boolean);

const configs = new Map();
function configAt(file) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  if (!configs.has(file)) configs.set(file, ts.getParsedCommandLineOfConfigFile(file, {}, host));
  return configs.get(file);
}

/** The nearest config's options or, where it only refers to others, those of the one that holds the file. */
function optionsFor(file) {
  const [found] = ["tsconfig.json", "jsconfig.json"]
    .map((name) => ts.findConfigFile(path.dirname(file), ts.sys.fileExists, name))
    .filter((config) => config?.startsWith(root))
    .sort((a, b) => b.length - a.length);
  const nearest = found && configAt(found);
  const referred = (nearest?.projectReferences ?? []).map((reference) =>
    configAt(ts.resolveProjectReferencePath(reference)),
  );
  const owner = [nearest, ...referred].find((config) => config?.fileNames.includes(file)) ?? nearest;
  return {
    ...owner?.options,
    allowJs: true,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (!ts.isCallExpression(node)) return undefined;
  const loads = node.expression.kind === ts.SyntaxKind.ImportKeyword || node.expression.text === "require";
  return loads ? node.arguments[0] : undefined;
}

const boundNames = (name) =>
  ts.isIdentifier(name) ? [name] : name.elements.flatMap((e) => (e.name ? boundNames(e.name) : []));
const isPrivate = (member) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
const isImport = (declaration) => /^(await\s+)?(require|import)\(/.test(declaration.initializer?.getText() ?? "");
const takesAnyName = (node) =>
  ts.isExportAssignment(node) ||
  node.modifiers?.some((m) => m.kind === ts.SyntaxKind.DefaultKeyword) ||
  (ts.isBinaryExpression(node) && node.left.getText() === "module.exports") ||
  (ts.isComputedPropertyName(node) && ts.isClassElement(node.parent));

function requiredNames(statement) {
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.filter((d) => !isImport(d)).flatMap((d) => boundNames(d.name));
  }
  if (ts.isImportEqualsDeclaration(statement) || ts.isModuleDeclaration(statement)) return [];
  const methods = ts.isClassDeclaration(statement)
    ? statement.members.filter((m) => ts.isMethodDeclaration(m) && !isPrivate(m)).map((m) => m.name)
    : [];
  return [statement.name, ...methods].filter((name) => name && ts.isIdentifier(name));
}

const truth = {};
for (const file of sources) {
  const absolute = path.join(root, file);
  const text = fs.readFileSync(absolute, "utf8");
  if (text.length > 1e6 || text.length / text.split("\n").length > 300) continue; // generated or minified
  const tree = ts.createSourceFile(absolute, text, ts.ScriptTarget.Latest, true);
  if (tree.parseDiagnostics.length) continue;
  const at = (name) => [name.text, tree.getLineAndCharacterOfPosition(name.getStart()).line + 1];
  const entry = { symbols: tree.statements.flatMap(requiredNames).map(at), maySymbols: [], edges: [], mayEdges: [] };
  const options = optionsFor(absolute);
  const resolve = (specifier) => {
    const resolved = ts.resolveModuleName(specifier, absolute, options, ts.sys).resolvedModule;
    return resolved && path.relative(root, resolved.resolvedFileName);
  };
  (function visit(node) {
    const isUse = ts.isPropertyAccessExpression(node) && node.parent.left !== node;
    const isArgument = ts.isParameter(node) && !ts.isParameterPropertyDeclaration(node, node.parent);
    if (node.name?.text && !isUse && !isArgument) entry.maySymbols.push(at(node.name));
    if (ts.isConstructorDeclaration(node))
      entry.maySymbols.push(at({ text: "constructor", getStart: () => node.getStart() }));
    if (takesAnyName(node)) entry.maySymbols.push(at({ text: "*", getStart: () => node.getStart() }));
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) {
      const target = resolve(specifier.text);
      if (sources.has(target) && !target.endsWith(".d.ts")) entry.edges.push(target);
      else if (sources.has(target)) entry.mayEdges.push(target, target.replace(/\.d\.ts$/, ".js"));
      else if (workspaceNames.some((name) => `${specifier.text}/`.startsWith(`${name}/`))) entry.openEdges = true;
      // TypeScript never guesses these extensions; some bundlers and loaders do.
      else
        entry.mayEdges.push(
          ...[".mjs", ".cjs", "/index.mjs", "/index.cjs"].flatMap((end) => resolve(specifier.text + end) ?? []),
        );
    }
    ts.forEachChild(node, visit);
  })(tree);
  truth[file] = entry;
}
console.log(JSON.stringify(truth));
