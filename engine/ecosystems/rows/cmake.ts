import type { Ecosystem } from "../ecosystem.ts";

const BUILD = "cmake -S . -B build && cmake --build build";

export const cmake: Ecosystem = {
  name: "cmake",
  // Every folder of a project has a CMakeLists.txt, and only its top one names the project.
  markers: [{ file: "CMakeLists.txt", holds: /^\s*project\s*\(/im }],
  jobs: {
    build: [{ use: BUILD }],
    test: [
      {
        when: [{ file: "CMakeLists.txt", holds: /enable_testing\s*\(|include\s*\(\s*CTest/i }],
        use: `${BUILD} && ctest --test-dir build --output-on-failure`,
      },
    ],
  },
  runners: /\bctest\b/,
  allowed: [{ use: ["cmake -S . -B build", "cmake --build", "ctest"] }],
  testSettings: [{ files: ["CMakeLists.txt"], lines: /add_test|enable_testing|discover_tests|DISABLED|WILL_FAIL/i }],
  testSyntax: {
    files: /\.c(?:c|pp|xx)$/,
    declaration: /^TEST(?:_[FP]|_CASE)?\(\s*"?(?<name>[^")\n]+)/,
    skip: /\bGTEST_SKIP\(|\bDISABLED_\w/,
  },
};
