import { type Condition, type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

/** Allowed only where the project names them, since `npx` would fetch any other from the registry. */
const TOOLS = ["vitest", "jest", "mocha", "ava", "playwright", "tsc", "eslint", "biome", "prettier"];
/** A script that runs the same script in each member of a workspace. */
const EACH_MEMBER = /\s(?:-ws|--workspaces|--recursive)\b|\bpnpm\b.*\s-r\b|\b(?:turbo|nx|lerna|yarn workspaces)\b/;

const listsProjects = (folder: ProjectFolder) =>
  folder.has("vitest.workspace.*") ||
  folder.find("{vitest,vite,jest}.config.*").some((file) => /\bprojects\s*:/.test(folder.read(file)));
const manifestHolds = (holds: RegExp): Condition => ({ file: "package.json", holds });
const lockedBy = (lock: string) => [lock, ({ top }: ProjectFolder) => top.has(lock)];
const mention = (tool: string) => new RegExp(`["/ ]${tool}["/ ]`);
const names = (tool: string) => [manifestHolds(mention(tool))];
const toolsOf = (folder: ProjectFolder) => TOOLS.filter((tool) => mention(tool).test(folder.read("package.json")));
const scriptsOf = (folder: ProjectFolder) => readScripts(folder.read("package.json"));
const hasScript = (name: string) => [(folder: ProjectFolder) => name in scriptsOf(folder)];

export const node: Ecosystem = {
  name: "node",
  markers: ["package.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock{,b}"],
  words: {
    manager: [
      { when: lockedBy("pnpm-lock.yaml"), use: "pnpm" },
      { when: lockedBy("yarn.lock"), use: "yarn" },
      { when: lockedBy("bun.lock{,b}"), use: "bun" },
      { use: "npm" },
    ],
    exec: [
      { when: lockedBy("pnpm-lock.yaml"), use: "pnpm exec" },
      { when: lockedBy("yarn.lock"), use: "yarn" },
      { use: "npx" },
    ],
    // `bun test` is Bun's own runner, and not the script.
    test: [{ when: lockedBy("bun.lock{,b}"), use: "run test" }, { use: "test" }],
  },
  jobs: {
    install: [
      { when: ["pnpm-lock.yaml"], use: "pnpm install --frozen-lockfile" },
      { when: [".yarnrc.yml"], use: "yarn install --immutable" },
      { when: ["yarn.lock"], use: "yarn install --frozen-lockfile" },
      { when: ["bun.lock{,b}"], use: "bun install --frozen-lockfile" },
      { when: ["package-lock.json", "npm-shrinkwrap.json"], use: "npm ci --no-audit --no-fund" },
      {
        when: [manifestHolds(/"(?:dependencies|devDependencies|workspaces)"\s*:\s*[[{]\s*"/)],
        use: "npm install --no-package-lock --no-audit --no-fund",
      },
    ],
    test: [{ when: [hasTestScript], use: "{manager} {test}" }],
    testFile: [
      { when: names("vitest"), use: "{exec} vitest run {file}" },
      { when: names("jest"), use: "{exec} jest {file}" },
      { when: names("mocha"), use: "{exec} mocha {file}" },
      { when: names("ava"), use: "{exec} ava {file}" },
      { when: [manifestHolds(/\bbun test\b/)], use: "bun test {file}" },
      { when: [manifestHolds(/\bnode\b[^"]* --test\b/)], use: "node --test {file}" },
    ],
    build: [{ when: hasScript("build"), use: "{manager} run build" }],
    typecheck: [
      { when: hasScript("typecheck"), use: "{manager} run typecheck" },
      { when: hasScript("type-check"), use: "{manager} run type-check" },
      { when: names("typescript"), use: "{exec} tsc --noEmit" },
    ],
    lint: [
      { when: hasScript("lint"), use: "{manager} run lint" },
      { when: names("biome"), use: "{exec} biome check" },
      { when: names("eslint"), use: "{exec} eslint ." },
    ],
  },
  standIns: { "pnpm exec": "npx", "pnpm run": "npm run", "pnpm test": "npm test" },
  runners: /\b(?:vitest|jest|mocha|ava)\b/,
  workspaces: ["pnpm-workspace.yaml", manifestHolds(/"workspaces"\s*:/)],
  covers: (outer, _, script) =>
    EACH_MEMBER.test(script) || (/\b(?:vitest|jest)\b/.test(script) && listsProjects(outer)),
  allowed: [
    // With `node` itself, to try a snippet. A seat that may write and run a test can already run anything.
    { use: [...under("npm", "run, test, ci, ls"), "node"] },
    { use: ["{manager} run", "{manager} test"] },
    { use: (folder) => toolsOf(folder).map((tool) => `npx ${tool}`) },
    { when: ["pnpm-lock.yaml", "yarn.lock"], use: shortForms },
  ],
  manifests: ["package.json", "pnpm-workspace.yaml", ".yarnrc.yml"],
  lockFiles: ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"],
  caches: ["node_modules", ".yarn", ".turbo", ".husky"],
  scripts: { file: "package.json", read: readScripts },
  testSettings: [
    { files: ["package.json"], keys: ["workspaces", "config", "jest", "mocha", "ava"] },
    { files: ["{vitest,jest,ava,playwright}.{config,workspace}.*", ".mocharc*", "karma.conf.*"] },
    { files: ["turbo.json", "nx.json", "lerna.json", "bunfig.toml"] },
    { files: ["vite.config.*"], lines: /\b(?:test|include|exclude|passWithNoTests)\b/ },
    { files: [".npmrc"], lines: /script|node-options|workspace|if-present/ },
    { files: ["pnpm-workspace.yaml"], lines: /^\s*- |scriptShell/ },
  ],
  testSyntax: {
    files: /(?:(?:^|[/._-])(?:test|spec)s?|(?:^|\/)(?:tests?|specs?|__tests__)\/.*)\.[cm]?[jt]sx?$/,
    declaration: /(?<![\w.])[xf]?(?:it|test|describe)(?:\.\w+)*\(\s*(["'`])(?<name>(?:\\.|(?!\1)[^\\\n])+)\1/,
    skip: /\b(?:it|test|describe|suite|t|this|ctx|context)(?:\.\w+)*\.(?:skip|skipIf|only|todo|fails|failing|fixme)\b|(?<![\w.])(?:xit|xtest|xdescribe|fit|fdescribe)\(|\b(?:skip|todo|only): *(?:true|["'`])/,
  },
};

function readScripts(manifest: string): Record<string, string> {
  try {
    const scripts = Object.entries(JSON.parse(manifest).scripts);
    return Object.fromEntries(scripts.map(([name, script]) => [name, String(script)]));
  } catch {
    return {};
  }
}

function hasTestScript(folder: ProjectFolder): boolean {
  const manifest = folder.read("package.json");
  try {
    const script = JSON.parse(manifest).scripts?.test;
    // `npm init` writes a script that only fails.
    return typeof script === "string" && !script.includes("no test specified");
  } catch {
    // A manifest that does not parse should fail the tests, and not pass for a repo without any.
    return manifest.includes('"test"');
  }
}

/** pnpm and Yarn run a script or a tool by its bare name. */
function shortForms(folder: ProjectFolder): string[] {
  // `pnpm publish` is the manager's own command, even where a script has that name.
  const scripts = Object.keys(scriptsOf(folder)).filter((name) =>
    /^(?!(?:publish|install|deploy)$)[\w:-]+$/.test(name),
  );
  const tools = toolsOf(folder).flatMap((tool) => [tool, `exec ${tool}`]);
  return [...scripts, ...tools].map((words) => `{manager} ${words}`);
}
