// Reads the table for one repo, and gives commands that the platform's shell can run at its root.
import path from "node:path";
import type { Choice, Condition, Ecosystem, Job } from "./ecosystem.ts";
import { ProjectFolder } from "./project-folder.ts";
import { make } from "./rows/make.ts";
import { node } from "./rows/node.ts";
import { ECOSYSTEMS } from "./table.ts";

type RepoJob = Exclude<Job, "testFile">;

/** One ecosystem in one folder. */
interface Project {
  ecosystem: Ecosystem;
  folder: ProjectFolder;
  /** The folder's path from the repo's root, which itself is ".". */
  place: string;
}

const REPO_JOBS: RepoJob[] = ["install", "test", "build", "typecheck", "lint"];
/** As deep as `services/api`. */
const NEAR_LEVELS = 2;
const NOT_THE_PRODUCT = /(?:^|\/)(?:examples?|samples?|templates?|docs?|benchmarks?|tests?|e2e)(?:\/|$)/i;

/** The command that does a job for the whole repo, if there is one. */
export function commandFor(job: RepoJob, root: string, platform = process.platform): string | undefined {
  return commandOf(job, projectsOf(new ProjectFolder(root, platform)));
}

/** For a hook, which has no time to look through the repo: the root's own projects, or else those near it. */
export function usualCommands(root: string): (job: RepoJob) => string | undefined {
  const top = new ProjectFolder(root);
  const own = projectsIn(top, ".", ECOSYSTEMS);
  const projects = own.length > 0 ? own : projectsOf(top, top.nearFolders(NEAR_LEVELS));
  return (job) => commandOf(job, projects);
}

function commandOf(job: RepoJob, projects: Project[]): string | undefined {
  const able = projects.filter((project) => ownCommand(job, project) && !isSuperseded(job, project, projects));
  return able.flatMap((project) => commandsAtRoot(job, project)).join(" && ") || undefined;
}

/** The command that runs one test file, whose path is relative to the root. */
export function commandForTestFile(file: string, root: string, platform = process.platform): string | undefined {
  const top = new ProjectFolder(root, platform);
  const ecosystem = ECOSYSTEMS.find(({ testSyntax }) => testSyntax?.files.test(file));
  for (let place = path.posix.dirname(file); ecosystem; place = path.posix.dirname(place)) {
    const folder = top.at(place);
    const isProject = place === "." || ecosystem.manifests?.some((manifest) => folder.has(manifest));
    const inner = path.posix.relative(place, file);
    const parent = path.posix.dirname(inner);
    const given = { file: top.quote(inner), folder: top.quote(parent === "." ? parent : `./${parent}`) };
    const project = { ecosystem, folder, place };
    const command = isProject && holdsAny(ecosystem.markers, folder) && ownCommand("testFile", project, given);
    if (command) return within(place, command, folder);
    if (place === ".") break;
  }
  return undefined;
}

/** The first words of the project's own scripts, test runner, linters and locked install. */
export function allowedIn(root: string): string[] {
  const commands = projectsOf(new ProjectFolder(root)).flatMap((project) => {
    const { ecosystem, folder } = project;
    const listed = ecosystem.allowed
      .filter(({ when }) => holdsAny(when, folder))
      .flatMap(({ use }) => (typeof use === "function" ? use(folder) : use))
      .flatMap((template) => fill(template, project) ?? []);
    // A rule for an install with no lock file would let any package be added.
    const isLocked = ecosystem.lockFiles?.some((file) => folder.has(file));
    const jobs = REPO_JOBS.filter((job) => job !== "install" || isLocked);
    return [...listed, ...jobs.flatMap((job) => commandsAtRoot(job, project)).flatMap(partsOf)];
  });
  const unique = [...new Set(commands)];
  return unique.filter((command) => !unique.some((shorter) => command.startsWith(`${shorter} `)));
}

/** The folders that hold the repo's projects, as paths from its root. */
export const projectPlaces = (root: string): string[] => [
  ...new Set([".", ...projectsOf(new ProjectFolder(root)).map(({ place }) => place)]),
];

/** The simple commands of a compound one. */
export const partsOf = (command: string): string[] => command.split(/\s*(?:&&|\|\||;)\s*/);

const projectsIn = (folder: ProjectFolder, place: string, rows: readonly Ecosystem[]): Project[] =>
  rows.filter(({ markers }) => holdsAny(markers, folder)).map((ecosystem) => ({ ecosystem, folder, place }));

/** The root's projects, and those below that have tests which no project above them runs. */
function projectsOf(top: ProjectFolder, places = top.subfolders()): Project[] {
  const isTested = (project: Project) => ownCommand("test", project) !== undefined;
  const projects = projectsIn(top, ".", ECOSYSTEMS);
  const tested = projects.filter(isTested);
  for (const place of places.filter((each) => !NOT_THE_PRODUCT.test(each))) {
    const folder = top.at(place);
    const outers = tested.filter((outer) => outer.place === "." || place.startsWith(`${outer.place}/`));
    // Inside another project, a stray `test_x.py` is no project. It takes a manifest.
    const rows = ECOSYSTEMS.filter(({ manifests }) => outers.length === 0 || holdsAny(manifests, folder));
    const uncovered = projectsIn(folder, place, rows)
      .filter(isTested)
      .filter((inner) => !outers.some((outer) => covers(outer, inner)));
    projects.push(...uncovered);
    tested.push(...uncovered);
  }
  return projects;
}

/** Whether one project's tests run those of another below it. In doubt they do not: twice is better than never. */
function covers(outer: Project, inner: Project): boolean {
  const script = testScriptOf(outer);
  const place = path.posix.relative(outer.place, inner.place);
  const isNamed = script.split(/[\s"';&|()=]+/).some((word) => path.posix.join(word, "/") === `${place}/`);
  if (isNamed) return true;
  if (outer.ecosystem !== inner.ecosystem) return false;
  return outer.ecosystem.covers?.(outer.folder, inner.folder, script) ?? true;
}

/** The text of a project's `test` script, and of the scripts that it calls. */
function testScriptOf({ ecosystem: { scripts }, folder }: Project): string {
  const texts = new Map(Object.entries(scripts?.read(folder.read(scripts.file)) ?? {}));
  const called = new Set(["test"]);
  for (const name of called) {
    for (const word of texts.get(name)?.match(/[\w:.-]+/g) ?? []) if (texts.has(word)) called.add(word);
  }
  return [...called].map((name) => texts.get(name) ?? "").join("\n");
}

/**
 * What a repo declares comes before what its language usually means, so a Makefile's target stands alone. A script in
 * package.json comes before both, but runs beside the usual: many a repo in another language has a few such scripts.
 */
function isSuperseded(job: RepoJob, project: Project, all: Project[]): boolean {
  const { ecosystem, place } = project;
  // A workspace is installed once, from its root.
  if (job === "install") return isInWorkspace(project, all);
  const declares = (row: Ecosystem) =>
    all.some((other) => other.ecosystem === row && other.place === place && ownCommand(job, other));
  return declares(node) ? ecosystem === make : ecosystem !== make && declares(make);
}

function isInWorkspace({ ecosystem, folder, place }: Project, all: Project[]): boolean {
  const top = all.find((other) => other.ecosystem === ecosystem && other.place === ".");
  if (place === "." || !top || ecosystem.lockFiles?.some((file) => folder.has(file))) return false;
  return ecosystem.workspaces !== undefined && holdsAny(ecosystem.workspaces, top.folder);
}

function commandsAtRoot(job: RepoJob, project: Project): string[] {
  const { ecosystem, folder, place } = project;
  const command = ownCommand(job, project);
  if (!command) return [];
  const modules = ecosystem.modules?.(folder) ?? ["."];
  return modules.map((module) => within(path.posix.join(place, module), command, folder));
}

/** It goes back by hand, since brackets make no subshell in cmd.exe. */
function within(place: string, command: string, folder: ProjectFolder): string {
  if (place === ".") return command;
  const back = place.replace(/[^/]+/g, "..");
  return `cd ${folder.quote(place)} && ${command} && cd ${folder.quote(back)}`;
}

/** The command as it would be run in the project's own folder. */
function ownCommand(job: Job, project: Project, given: Record<string, string> = {}): string | undefined {
  const template = choose(project.ecosystem.jobs[job] ?? [], project.folder);
  return template && fill(template, project, given);
}

function fill(template: string, { ecosystem, folder }: Project, given: Record<string, string> = {}) {
  let isWhole = true;
  const filled = template.replace(/\{(\w+)\}/g, (_, word: string) => {
    const source = ecosystem.words?.[word] ?? [];
    const value = given[word] ?? (typeof source === "function" ? source(folder) : choose(source, folder));
    isWhole &&= value !== undefined;
    return value ?? "";
  });
  return isWhole ? filled : undefined;
}

const choose = (choices: Choice[], folder: ProjectFolder) => choices.find(({ when }) => holdsAny(when, folder))?.use;

function holdsAny(conditions: Condition[] | undefined, folder: ProjectFolder): boolean {
  const holds = (condition: Condition) => {
    if (typeof condition === "string") return folder.has(condition);
    if (typeof condition === "function") return condition(folder);
    return folder.find(condition.file).some((file) => condition.holds.test(folder.read(file)));
  };
  return conditions?.some(holds) ?? true;
}
