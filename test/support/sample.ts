import { expect } from "vitest";
import { tempFolder } from "./repo.ts";

export const MAPS = ["compacted_source.md", "depgraph.md", "symbols.md"];

/** A small repo in all three languages. */
export const SAMPLE = {
  "ui/Cart.tsx": `import { useState } from "react";
import { total } from "./prices";

export default function Cart({ items }: { items: number[] }) {
  const [coupon] = useState("inBody");
  return <p>{total(items)}{coupon}</p>;
}
`,
  "ui/prices.ts": `export const TOKEN = "hunter2";
export function total(items: number[]): number {
  return items.length;
}
`,
  "tasks/billing.py": "def charge(amount: int) -> bool:\n    return 'inBody'\n",
  "Shop/Stock.cs": "namespace Shop;\npublic class Stock\n{\n    public int Left() => 3;\n}\n",
};

export const declare = (name, file = "ui/prices.ts") => `echo 'export function ${name}() {}' >> ${file}`;
export const commitWith = (name, file?) => `${declare(name, file)} && git add -A && git commit -qm ${name}`;

/** The maps carry HEAD's sha, and are the bytes that a fresh clone makes. */
export function expectMapsOfHead(repo, ...names) {
  const clone = repo.at(tempFolder("clone"));
  clone.sh(`git clone -q '${repo.root}' . && orch generate`);
  for (const name of MAPS) expect(repo.map(name)).toBe(clone.map(name));
  expect(repo.map().split("\n")[0]).toBe(`<!-- git-sha: ${repo.sh("git rev-parse HEAD")} -->`);
  for (const name of names) expect(repo.map()).toMatch(new RegExp(`^${name} `, "m"));
}

/** A config with one custom language, whose files hold `NAME: …` and lines of `include PATH`. */
export const makeConfig = (kind = "target", more = "") => `import { defineLanguage } from "orchestration-kit";
export default { ${more} plugins: [defineLanguage({
  name: "make",
  files: ["**/*.mk"],
  extract({ text }: { text: string }) {
    if (text.includes("explode")) throw new Error("unreadable rule");
    return {
      symbols: [{ name: text.split(":")[0], kind: ${JSON.stringify(kind)}, line: 1, export: "named", signature: text.split("\\n")[0] }],
      imports: [...text.matchAll(/^include (.*)/gm)].map((match) => ({ specifier: match[1] })),
    };
  },
})] };
`;
