// The lines on which the TypeScript compiler finds a sample of a repo's symbols used. Usage: node typescript-refs.mjs REPO
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const PER_GROUP = 100;
const root = fs.realpathSync(process.argv[2]);
const tracked = execFileSync("git", ["-C", root, "ls-files", "-z"], { maxBuffer: 1e9 }).toString().split("\0");
const sources = tracked.filter((f) => /\.[cm]?[jt]sx?$/.test(f)).map((f) => path.join(root, f));
const isTest = (file) => /(^|[/._])(tests?|testing|specs?|e2e|mocks)([/._]|$)/i.test(file);
const isGenerated = ({ text }) => text.length > 1e6 || text.length / text.split("\n").length > 300;

const forced = { allowJs: true, module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
const configHost = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
const configs = tracked
  .filter((f) => /(^|\/)[jt]sconfig[^/]*\.json$/.test(f))
  .map((f) => ({
    folder: path.join(root, path.dirname(f), "/"),
    ...ts.getParsedCommandLineOfConfigFile(path.join(root, f), {}, configHost),
  }))
  .sort((a, b) => b.folder.length - a.folder.length);

/** One program holds every file, so each import is resolved by the nearest config above it that can. */
function resolve(specifier, file) {
  for (const { options } of [...configs.filter(({ folder }) => file.startsWith(folder)), {}]) {
    const { resolvedModule } = ts.resolveModuleName(specifier, file, { ...options, ...forced }, ts.sys);
    if (resolvedModule) return { resolvedModule };
  }
  return {};
}
const options = { ...forced, strict: true, target: ts.ScriptTarget.ESNext, jsx: ts.JsxEmit.Preserve, types: [] };
const host = ts.createCompilerHost(options, true);
host.resolveModuleNameLiterals = (literals, file) => literals.map(({ text }) => resolve(text, file));
const program = ts.createProgram(sources, options, host);
const checker = program.getTypeChecker();

const fileOf = (node) => path.relative(root, node.getSourceFile().fileName);
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
const unalias = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const isType = (node) => ts.isClassLike(node) || ts.isInterfaceDeclaration(node);
const ownerOf = (node) => (ts.isParameterPropertyDeclaration(node, node.parent) ? node.parent.parent : node.parent);
const declarationsIn = (type, name) =>
  (type?.isUnion() ? type.types : [type]).flatMap(
    (part) => (part && checker.getApparentType(part).getProperty(name)?.declarations) ?? [],
  );

/** The declarations that a name is bound to; none where the compiler cannot tell. */
function boundTo(name) {
  const { parent } = name;
  const isPicked = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken;
  if (isPicked && (parent.propertyName ?? parent.name) === name)
    return declarationsIn(checker.getTypeAtLocation(parent.parent), name.text);
  const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === name;
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(name);
  // What is imported from a package that is not installed is bound to its import.
  return unalias(symbol)?.declarations ?? symbol?.declarations ?? [];
}

/** The members that an object literal's key or a JSX attribute supplies; none where the expected type is unknown. */
function supplied(name) {
  const literal = name.parent.parent;
  if (name.parent.name !== name || !(ts.isObjectLiteralExpression(literal) || ts.isJsxAttributes(literal)))
    return undefined;
  const expected = checker.getContextualType(literal);
  return expected ? declarationsIn(expected, name.text) : name.parent.symbol.declarations;
}

/** The members that this one overrides or implements, at any distance. */
function inherited(member) {
  if (!member.name || !member.parent || !isType(ownerOf(member))) return [];
  const bases = (ownerOf(member).heritageClauses ?? []).flatMap((clause) => clause.types);
  const nearest = bases.flatMap((base) => declarationsIn(checker.getTypeAtLocation(base), member.name.text));
  return nearest.flatMap((base) => [base, ...inherited(base)]);
}

const isLoad = (node) =>
  ts.isVariableDeclaration(node) && /^(await\s+)?(require|import)\(/.test(node.initializer?.getText() ?? "");
const isMention = (name) =>
  !ts.isMemberName(name) ||
  ts.isExportAssignment(name.parent) ||
  ts.findAncestor(
    name,
    (n) =>
      ts.isImportDeclaration(n) || ts.isExportDeclaration(n) || ts.isJSDoc(n) || ts.isJsxClosingElement(n) || isLoad(n),
  );
const isRenaming = (node) => ts.isImportSpecifier(node) || ts.isExportSpecifier(node) || ts.isImportClause(node);
const isKey = (node) =>
  ts.isStringLiteral(node) && (ts.isLiteralTypeNode(node.parent) || node.parent.argumentExpression === node);
const tagOf = (name) =>
  ts.isJsxAttribute(name.parent) ? name.parent.parent.parent.tagName : name.parent.tagName === name && name;
const isHtml = (name) => /^[a-z]/.test(tagOf(name).text ?? ""); // `<label title>` names nothing of the repo's
const add = (map, key, value) => (map.get(key) ?? map.set(key, []).get(key)).push(value);

const occurrences = new Map();
const aliases = new Map();
const candidates = { top: [], members: [] };
for (const tree of sources.map((file) => program.getSourceFile(file)).filter((tree) => tree && !isGenerated(tree))) {
  (function visit(node) {
    if ((ts.isMemberName(node) && !isHtml(node)) || isKey(node)) add(occurrences, node.text, node);
    if (isRenaming(node) && node.name)
      for (const declaration of boundTo(node.name)) add(aliases, declaration, node.name.text);
    node.jsDoc?.forEach(visit);
    ts.forEachChild(node, visit);
  })(tree);
  if (isTest(fileOf(tree)) || tree.isDeclarationFile) continue;
  const isNamed = (node) => node.name && ts.isMemberName(node.name);
  for (const node of tree.statements.flatMap((s) => s.declarationList?.declarations ?? [s]).filter(isNamed)) {
    if (!isLoad(node) && !ts.isModuleDeclaration(node) && !ts.isImportEqualsDeclaration(node))
      candidates.top.push({ node });
    if (isType(node))
      candidates.members.push(
        ...node.members.filter(isNamed).map((member) => ({ node: member, parent: node.name.text })),
      );
  }
}

function entryFor({ node, parent }) {
  const own = new Set([node, ...boundTo(node.name)]);
  const bases = inherited(node);
  const isKin = (other) => own.has(other) || bases.includes(other) || inherited(other).includes(node);
  const [required, allowed] = [new Set(), new Set()];
  const spellings = new Set([node.name.text, ...(aliases.get(node) ?? [])]);
  for (const name of [...spellings].flatMap((text) => occurrences.get(text) ?? [])) {
    const place = `${fileOf(name)}:${lineOf(name)}`;
    const targets = boundTo(name);
    const declares = name.parent.name === name && targets.includes(name.parent);
    const mayBe = (found) => found && (found.some(isKin) || (!found.length && name.text === node.name.text));
    if (targets.some((target) => own.has(target)) && !declares && !isMention(name)) required.add(place);
    else if (mayBe(targets) || (parent && mayBe(supplied(name)))) allowed.add(place);
  }
  const onlyAllowed = [...allowed].filter((place) => !required.has(place));
  return {
    path: fileOf(node),
    line: lineOf(node.name),
    name: node.name.text,
    parent,
    required: [...required],
    allowed: onlyAllowed,
  };
}

/** The first symbols that have a use, in the order of their names' hashes. */
function sample(group) {
  const hash = ({ node, parent = "" }) =>
    createHash("sha1")
      .update(`${fileOf(node)}:${parent}.${node.name.text}`)
      .digest("hex");
  const byHash = new Map(group.toReversed().map((candidate) => [hash(candidate), candidate]));
  const entries = [];
  for (const key of [...byHash.keys()].sort()) {
    const entry = entryFor(byHash.get(key));
    if (entry.required.length && entries.push(entry) === PER_GROUP) break;
  }
  return entries;
}
console.log(JSON.stringify([...sample(candidates.top), ...sample(candidates.members)]));
