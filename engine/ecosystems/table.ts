// What each ecosystem installs, tests, builds, lints and may run. To add one, write its row and list it here.
import type { Ecosystem, TestSyntax } from "./ecosystem.ts";
import { cmake } from "./rows/cmake.ts";
import { dotnet } from "./rows/dotnet.ts";
import { go } from "./rows/go.ts";
import { jvm } from "./rows/jvm.ts";
import { make } from "./rows/make.ts";
import { node } from "./rows/node.ts";
import { php } from "./rows/php.ts";
import { python } from "./rows/python.ts";
import { ruby } from "./rows/ruby.ts";
import { rust } from "./rows/rust.ts";

/** In the order in which their commands run. */
export const ECOSYSTEMS: readonly Ecosystem[] = [node, make, rust, go, dotnet, jvm, python, ruby, php, cmake];

export const MANIFESTS = ECOSYSTEMS.flatMap(({ manifests = [] }) => manifests);
export const LOCK_FILES = ECOSYSTEMS.flatMap(({ lockFiles = [] }) => lockFiles);
export const CACHES = ECOSYSTEMS.flatMap(({ caches = [] }) => caches);
export const TEST_SETTINGS = ECOSYSTEMS.flatMap(({ testSettings = [] }) => testSettings);

export const testSyntaxOf = (path: string): TestSyntax | undefined =>
  ECOSYSTEMS.find(({ testSyntax }) => testSyntax?.files.test(path))?.testSyntax;

export const runsTests = (command: string): boolean =>
  /\w test\b(?![/.])/.test(command) || ECOSYSTEMS.some(({ runners }) => runners?.test(command));
