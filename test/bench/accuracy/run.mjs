// Scores the maps or `orch refs` against a compiler, on the last commit of a repo. README.md beside it gives the method.
// Usage: node test/bench/accuracy/run.mjs maps|refs typescript|python|csharp|go|java|rust|ruby|php|c|kotlin REPO [--show] [--truth FILE] [--baseline]
// --show lists mistakes. --truth keeps the compiler's answer for later runs. --baseline scores `git grep -w` as refs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { scratch } from "../harness.mjs";
import { scoreMaps } from "./maps.mjs";
import { scoreReferences } from "./references.mjs";

const options = { show: { type: "boolean" }, baseline: { type: "boolean" }, truth: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [subject, language, origin] = positionals;
const inTruth = (file) => path.join(import.meta.dirname, "truth", file);
const compiler = {
  typescript: ["node", inTruth(`typescript-${subject}.mjs`)],
  python: ["python3", inTruth(`python-${subject}.py`)],
  csharp: ["bash", inTruth("roslyn.sh"), subject === "maps" ? "CSharpMaps.cs" : "CSharpRefs.cs"],
  go: ["go", "run", inTruth(`go-${subject}.go`)],
  java: ["java", inTruth(subject === "maps" ? "JavaMaps.java" : "JavaRefs.java")],
  rust: ["node", inTruth(`rust-${subject}.mjs`)],
  ruby: subject === "maps" && ["ruby", inTruth("ruby-maps.rb")],
  php: subject === "maps" && ["php", inTruth("php-maps.php")],
  c: subject === "maps" && ["node", inTruth("c-maps.mjs")],
  kotlin: subject === "maps" && ["java", "-cp", `${process.env.KOTLIN_HOME}/lib/*`, inTruth("KotlinMaps.java")],
}[language];
const score = { maps: scoreMaps, refs: scoreReferences }[subject];
if (!compiler || !score || !origin) {
  console.error(
    "Usage: run.mjs maps|refs typescript|python|csharp|go|java|rust|ruby|php|c|kotlin REPO [--show] [--truth FILE] [--baseline]",
  );
  process.exit(2);
}

const repo = path.join(scratch, "repo");
execFileSync("git", ["clone", "--quiet", "--shared", path.resolve(origin), repo]);
const truthFile = values.truth ?? path.join(scratch, "truth.json");
if (!fs.existsSync(truthFile)) {
  const [program, ...words] = compiler;
  fs.writeFileSync(
    truthFile,
    execFileSync(program, [...words, repo], { maxBuffer: 1e9, stdio: ["ignore", "pipe", 2] }),
  );
}
const truth = JSON.parse(fs.readFileSync(truthFile, "utf8"));
const show = values.show ? console.log : () => {};
console.log(score({ repo, truth, language, show, isBaseline: values.baseline }));
