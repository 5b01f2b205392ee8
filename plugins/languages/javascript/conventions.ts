import type { Conventions } from "orchestration-kit";

export const conventions: Conventions = {
  // Cypress's `a.cy.ts`, and tests of types such as `a.test-d.ts`.
  tests: /[._-](?:cy|(?:test|spec|cy)-d)\.\w+$/,
  runsAsTest: (path, text) =>
    /[._-](?:test|spec|cy)(?:-d)?\.\w+$/.test(path) || /^(?:it|test|describe|suite)\b[.\w]*\(/m.test(text()),
  manifests: ["package.json"],
  declaredEntries,
};

function declaredEntries(manifestText: string): string[] {
  try {
    const { bin, main, module, source } = JSON.parse(manifestText);
    const commands = typeof bin === "object" ? Object.values(bin ?? {}) : [bin];
    return [main, module, source, ...commands].filter((path) => typeof path === "string");
  } catch {
    return [];
  }
}
