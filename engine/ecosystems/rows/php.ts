import { type Ecosystem, under } from "../ecosystem.ts";

export const php: Ecosystem = {
  name: "php",
  markers: ["composer.lock"],
  words: {
    runner: [
      { when: ["tests/Pest.php"], use: "vendor/bin/pest" },
      { when: ["phpunit.xml", "phpunit.xml.dist"], use: "vendor/bin/phpunit" },
    ],
  },
  jobs: {
    // `composer install` only warns of a stale lock file.
    install: [{ use: "composer validate --no-check-all --no-check-publish && composer install" }],
    test: [{ use: "{runner}" }],
    testFile: [{ use: "{runner} {file}" }],
  },
  runners: /\b(?:phpunit|pest)\b/,
  allowed: [{ use: [...under("composer", "test, run-script"), "vendor/bin/phpunit", "vendor/bin/pest"] }],
  manifests: ["composer.json"],
  lockFiles: ["composer.lock"],
  testSettings: [{ files: ["phpunit.xml{,.dist}"] }, { files: ["composer.json"], keys: ["scripts"] }],
  testSyntax: {
    files: /Test\.php$/,
    declaration: /\bfunction (?<name>test\w*)/,
    skip: /\bmarkTest(?:Skipped|Incomplete)\(/,
  },
};
