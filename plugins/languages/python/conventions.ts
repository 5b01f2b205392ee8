import type { Conventions } from "orchestration-kit";

export const conventions: Conventions = {
  tests: /(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$/,
  runsAsTest: (path) => /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/.test(path),
  nestedTestFolders: false,
  configs: /(?:^|\/)(?:setup|noxfile|settings)\.py$/,
  programs: /(?:^|\/)(?:__main__|manage)\.pyi?$/,
  manifests: ["pyproject.toml", "setup.py", "setup.cfg"],
  frontFiles: /^(?:[^/]+\/)?(?:__init__|main|cli|[aw]sgi)\.py$/,
  constructors: ["__init__", "__new__"],
  trims: [
    [/(?<=^|\s)def (?=[\p{L}_])/u, ""],
    [/\((?:self|cls)(?:, |(?=\)))/, "("],
  ],
};
