// What a Python project's own files say about where its code is and what it depends on.
import { posix } from "node:path";
import type { RepoFiles } from "orchestration-kit";
import { parse } from "smol-toml";

export interface Manifest {
  /** As `comparable` gives it. */
  name: string | undefined;
  /** Folders that it puts on the import path, relative to the repo. */
  roots: string[];
  /** Packages whose folder has another name or place than the import path would give. */
  mounts: [module: string, folder: string][];
  /** As `comparable` gives them. */
  dependencies: Set<string>;
}

/** One spelling for `Cider-Press` and `cider_press`. */
export const comparable = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "_");

/** Keys of `tool` that name import roots. `*` is every item of a list or table. */
const ROOT_KEYS = [
  "setuptools.packages.find.where",
  "poetry.packages.*.from",
  "pdm.build.package-dir",
  "maturin.python-source",
  "uv.build-backend.module-root",
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
  "pytest.ini_options.pythonpath",
  "pytest.pythonpath",
];
/** Keys of `tool` that name the packages' own folders. */
const PACKAGE_KEYS = ["hatch.build.packages", "hatch.build.targets.wheel.packages", "scikit-build.wheel.packages"];
const REWRITE_KEYS = [
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
  "hatch.build.targets.wheel.force-include",
];
const DEPENDENCY_KEYS = ["project.dependencies", "project.optional-dependencies.*", "dependency-groups.*"];
const POETRY_KEYS = ["tool.poetry.dependencies", "tool.poetry.group.*.dependencies"];

export function readManifest(repo: RepoFiles, folder: string): Manifest {
  const read = (name: string) => (repo.has(folder + name) && repo.read(folder + name)) || "";
  const tomlOf = (name: string) => parseToml(read(name), folder + name, repo);
  // A tool's own file has the keys that it would have under `tool`.
  const own = [tomlOf("pytest.toml"), tomlOf(".pytest.toml"), { hatch: tomlOf("hatch.toml") }];
  const tomls = [tomlOf("pyproject.toml"), ...own.map((tool) => ({ tool }))];
  const values = (key: string) => tomls.flatMap((toml) => valuesAt(toml, key));
  const strings = (key: string) => values(key).filter((value) => typeof value === "string");
  const entries = (key: string) =>
    values(key).flatMap((table) => (typeof table === "object" ? Object.entries(table ?? {}) : []));
  const ini = ["setup.cfg", "pytest.ini", ".pytest.ini", "tox.ini"].map(read).join("\n");
  const script = read("setup.py");

  // Hatch's table goes the other way: from a folder to the path that it has once installed.
  const rewrites = REWRITE_KEYS.flatMap((key) => entries(`tool.${key}`)).map(([place, to]): [string, string] => [
    String(to).split("/").filter(Boolean).join("."),
    place,
  ]);
  const packageFolders = [
    ...entries("tool.setuptools.package-dir"),
    ...rewrites,
    ...iniFolders(ini),
    ...scriptFolders(script),
  ];
  const roots = [
    ...ROOT_KEYS.flatMap((key) => strings(`tool.${key}`)),
    ...PACKAGE_KEYS.flatMap((key) => strings(`tool.${key}`).map(posix.dirname)),
    ...packageFolders.flatMap(([module, place]) => (module === "" ? [String(place)] : [])),
    ...iniValue(ini, "pythonpath").split(/\s+/).filter(Boolean),
  ];
  const requirements = [
    ...DEPENDENCY_KEYS.flatMap(strings),
    ...POETRY_KEYS.flatMap(entries).map(([name]) => name),
    ...`${iniValue(ini, "install_requires")}\n${read("requirements.txt")}`.split("\n"),
  ];
  const inRepo = (place: unknown) => posix.join(folder, String(place), "/").replace(/^\.?\/$/, "");
  const [name] = [...strings("project.name"), ...strings("tool.poetry.name")];
  return {
    name: name && comparable(name),
    roots: roots.map(inRepo),
    mounts: packageFolders.filter(([module]) => module !== "").map(([module, place]) => [module, inRepo(place)]),
    dependencies: new Set(requirements.map((line) => comparable(/^[\w.-]*/.exec(line.trim())?.[0] ?? ""))),
  };
}

/** A manifest that cannot be read leaves the usual layouts, which need none. */
function parseToml(text: string, path: string, repo: RepoFiles): unknown {
  try {
    return parse(text);
  } catch (error) {
    const { line = 1, message } = error as { line?: number; message: string };
    repo.warn?.(`${path}:${line} cannot be parsed (${message.split("\n")[0]}), so imports may be unresolved.`);
    return {};
  }
}

function valuesAt(data: unknown, key: string): unknown[] {
  let values = [data];
  for (const step of key.split(".")) {
    values = values.flatMap((value) => {
      if (typeof value !== "object" || !value) return [];
      return step === "*" ? Object.values(value) : [(value as Record<string, unknown>)[step]];
    });
  }
  return values.flat();
}

/** With its indented continuation lines. */
function iniValue(text: string, key: string): string {
  return new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n[ \\t].*)*)`, "m").exec(text)?.[1] ?? "";
}

function iniFolders(text: string): [string, string][] {
  return iniValue(text, "package_dir")
    .split("\n")
    .filter((line) => line.includes("="))
    .map((line) => line.split("=").map((part) => part.trim()) as [string, string]);
}

function scriptFolders(text: string): [string, string][] {
  const table = /\bpackage_dir["']?\s*[=:]\s*\{([^}]{0,2000})/.exec(text)?.[1] ?? "";
  return [...table.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)["']/g)].map(([, module = "", to = ""]) => [
    module,
    to,
  ]);
}
