// Stands in for `sys.path`: where an absolute import may be found, seen from one folder.
import { type Layout, upFrom } from "./layout.ts";
import { comparable } from "./manifests.ts";
import { STANDARD_LIBRARY } from "./stdlib.ts";

/** On the path in nearly every repo, however it is run. */
const USUAL_ROOTS = ["", "src/"];

export class SearchPath {
  readonly #layout: Layout;
  readonly #folder: string;
  /** The projects that the folder is in, nearest first. */
  readonly #projects: string[];
  /** Folders that are on the path if a script or a test run starts there, nearest first. */
  readonly #nearby: string[];
  #distant: string[] | undefined;

  constructor(layout: Layout, folder: string) {
    this.#layout = layout;
    this.#folder = folder;
    const above = upFrom(folder);
    this.#projects = above.filter((place) => layout.projects.has(place));
    this.#nearby = above
      .filter((place) => place !== "" && (!layout.isPackage(place) || layout.projects.has(place)))
      .flatMap((place) => [place, `${place}src/`])
      .filter((place) => !USUAL_ROOTS.includes(place) && layout.hasFolder(place));
  }

  /**
   * The places, as paths with no extension, at which `exists` finds a module. There are several only where the answer
   * depends on how the code is started: a missing edge would do more harm than a spare one.
   */
  find(module: string, exists: (stem: string) => boolean, isScript: boolean): string[] {
    const [top = ""] = module.split(".", 1);
    const path = module.replaceAll(".", "/");
    const has = (root: string) => exists(root + path);
    const usual = USUAL_ROOTS.filter(has);
    const near = this.#nearby.find((root) => has(root) && this.#mayShadow(root, top, isScript));
    const roots = near === undefined ? usual : [near, ...usual];
    if (roots.length > 0 || STANDARD_LIBRARY.has(top)) return roots.map((root) => root + path);

    const stems = (project: string) => this.#stemsIn(project, module, path).filter(exists);
    for (const project of [...this.#projects, ...this.#otherProjects()]) {
      const [stem] = stems(project);
      if (stem !== undefined && this.#mayProvide(project, top)) return [stem];
    }
    return [];
  }

  /** A `json.py` or `redis.py` in a folder with no `__init__.py` seldom stands in for the real one. */
  #mayShadow(root: string, top: string, isScript: boolean): boolean {
    if (isScript && root === this.#folder) return true;
    if (STANDARD_LIBRARY.has(top)) return false;
    return this.#layout.isPackage(`${root}${top}/`) || this.#layout.projects.has(root) || !this.#dependsOn(top);
  }

  /** Another project's loose `yaml.py` does not answer for a dependency of that name. */
  #mayProvide(project: string, top: string): boolean {
    if (this.#projects.includes(project) || !this.#dependsOn(top)) return true;
    const { name } = this.#layout.manifest(project);
    return name === undefined || this.#dependsOn(name);
  }

  #dependsOn(name: string): boolean {
    return this.#projects.some((project) => this.#layout.manifest(project).dependencies.has(comparable(name)));
  }

  #stemsIn(project: string, module: string, path: string): string[] {
    const { roots, mounts } = this.#layout.manifest(project);
    const mounted = mounts.filter(([name]) => `${module}.`.startsWith(`${name}.`));
    return [
      ...mounted.map(([name, folder]) => folder + path.slice(name.length + 1)),
      ...[...roots, `${project}src/`].map((root) => root + path),
      ...(this.#layout.isPackage(project) ? [] : [project + path]),
    ];
  }

  /** The rest of a workspace: first the projects that this one depends on, then the closest. */
  #otherProjects(): string[] {
    const above = upFrom(this.#folder);
    const rank = (project: string) => {
      const { name } = this.#layout.manifest(project);
      const distance = above.findIndex((place) => project.startsWith(place));
      return name && this.#dependsOn(name) ? distance - above.length : distance;
    };
    this.#distant ??= [...this.#layout.projects]
      .filter((project) => !this.#projects.includes(project))
      .map((project) => ({ project, rank: rank(project) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ project }) => project);
    return this.#distant;
  }
}
