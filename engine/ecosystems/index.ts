// The one table of what each ecosystem installs, tests, builds, lints and may run. A row is a file in `rows/`.
export { allowedIn, commandFor, commandForTestFile, partsOf, projectPlaces } from "./commands.ts";
export { type TestSyntax, under } from "./ecosystem.ts";
export { ProjectFolder } from "./project-folder.ts";
export { node } from "./rows/node.ts";
export { venvsOf } from "./rows/python.ts";
export { CACHES, ECOSYSTEMS, LOCK_FILES, MANIFESTS, TEST_SETTINGS, testSyntaxOf } from "./table.ts";
