import type { Reporter } from "vitest/node";

/** Fails the run if a test was skipped. In CI that means a program is missing, and the pass would prove too little. */
export const noSkips: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    for (const { fullName } of skipped) console.error(`Skipped, which CI does not allow: ${fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  },
};
