// Has the real Claude Code make real changes, with our hooks and without, and judges each by its commit's own tests.
// The requests in tasks.json are model-written, from the commits. Usage, after a build:
//   node test/bench/trial/run.mjs prepare FOLDER ARM N…   HISTORIES names a folder with a clone of each repo
//   node test/bench/trial/run.mjs play FOLDER ARM N…      CLIENT is the client's full path
//   node test/bench/trial/run.mjs report FOLDER
// N, from 1, stands for the Nth task of each repo. The agent may run any command, so isolate it: the words of LAUNCHER
// go before the client's, as for a container or a relay. It gets ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL, if set.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const HOOKED = "orch init && orch install claude";
const ARMS = {
  none: "",
  orch: HOOKED,
  // The hooks, without the protocol and the workflows' steps. An empty file would count as none.
  "no-texts": `${HOOKED} && cd .orchestration && mkdir -p workflows && for name in protocol workflows/{bugfix,feature,refactor,general}; do echo - > $name.md; done`,
};
/** What a token costs, against one of plain input. */
const PRICES = { input_tokens: 1, cache_creation_input_tokens: 1.25, cache_read_input_tokens: 0.1, output_tokens: 5 };
const FLAGS = "--output-format stream-json --verbose --permission-mode acceptEdits --allowedTools Bash mcp__orch";

const repos = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "tasks.json"), "utf8"));
const [action, given = ".", chosenArm, ...numbers] = process.argv.slice(2);
const folder = path.resolve(given);

const runsOf = (arm, wanted) =>
  wanted.flatMap((number) =>
    repos.map(({ repo, install, tasks }) => {
      const name = path.basename(repo);
      const place = path.join(folder, arm, `${name}-${number}`);
      const [deps, root] = [path.join(folder, "deps", name), path.join(place, name)];
      return { ...tasks[number - 1], arm, id: `${name}-${number}`, name, install, place, deps, root };
    }),
  );

function pathFor({ arm, deps }) {
  const programs = [path.join(deps, "bin"), ...(ARMS[arm] ? [path.join(folder, "bin")] : [])];
  return [...programs, path.dirname(process.execPath), "/usr/bin", "/bin"].join(":");
}

function sh(run, cwd, command, env = { PATH: pathFor(run), HOME: run.place, LANG: "C.UTF-8" }) {
  return spawnSync("bash", ["-ec", command], { cwd, env, encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });
}

function must({ status, stderr }) {
  if (status !== 0) throw new Error(stderr);
}

function prepare(run) {
  if (!fs.existsSync(path.join(folder, "bin", "orch"))) {
    const checkout = path.resolve(import.meta.dirname, "../../..");
    fs.mkdirSync(folder, { recursive: true });
    must(sh(run, folder, `npm install -g --prefix . "./$(npm pack --silent '${checkout}' | tail -1)"`, process.env));
  }
  if (!fs.existsSync(run.deps)) {
    fs.mkdirSync(run.deps, { recursive: true });
    must(sh(run, run.deps, run.install, process.env));
  }
  fs.mkdirSync(run.root, { recursive: true });
  const history = `git -C '${path.resolve(process.env.HISTORIES ?? ".", run.name)}'`;
  // One commit, so that no later one gives the answer away. The repo's own agent settings could fetch it.
  const steps = `${history} archive ${run.fix}^ -- . ':!.claude' ':!.mcp.json' ':!*.png' ':!*.zip' | tar x
    ${history} archive ${run.fix} -- ${run.tests.join(" ")} > ../held-back.tar
    git init -q && git add -A && git -c user.name=Trial -c user.email=trial@example.com commit -qm start
    echo /node_modules >> .git/info/exclude
    if [ -d '${run.deps}/node_modules' ]; then ln -s '${run.deps}/node_modules'; fi
    ${ARMS[run.arm]}`;
  must(sh(run, run.root, steps));
}

function play(run) {
  const { CLIENT, LAUNCHER = "", ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = process.env;
  if (!CLIENT) throw new Error("Set CLIENT to the full path of a copy of Claude Code.");
  const client = ["env", `PATH=${pathFor(run)}`, `HOME=${run.place}`, CLIENT, "-p", run.prompt, ...FLAGS.split(" ")];
  const [program, ...words] = [...LAUNCHER.split(" ").filter(Boolean), ...client];
  const transcript = fs.openSync(path.join(run.place, "transcript.jsonl"), "w");
  const env = { PATH: process.env.PATH, ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL };
  spawnSync(program, words, { cwd: run.root, env, stdio: ["ignore", transcript, "inherit"] });
}

/** `undefined` for a run that has not ended. The verdict is kept, since the held-back tests replace the agent's. */
function resultOf(run) {
  const [transcript, verdict] = ["transcript.jsonl", "verdict.txt"].map((name) => path.join(run.place, name));
  const lines = fs.existsSync(transcript) ? fs.readFileSync(transcript, "utf8").split("\n").slice(0, -1) : [];
  const events = lines.map((line) => JSON.parse(line));
  const { usage } = events.findLast(({ type }) => type === "result") ?? {};
  if (!usage) return undefined;
  if (!fs.existsSync(verdict)) {
    const { status, stdout, stderr } = sh(run, run.root, `tar xf ../held-back.tar && ${run.check}`);
    fs.writeFileSync(verdict, `${status === 0 ? "solved" : "failed"}\n${stdout}${stderr}`);
  }
  return {
    solved: Number(fs.readFileSync(verdict, "utf8").startsWith("solved")),
    turns: new Set(events.filter(({ type }) => type === "assistant").map(({ message }) => message.id)).size,
    cost: Math.round(Object.entries(PRICES).reduce((sum, [kind, price]) => sum + price * usage[kind], 0)),
  };
}

/** Each arm against no hooks, on the tasks that both have finished. */
function report() {
  const all = repos[0].tasks.map((_, at) => at + 1);
  const resultsOf = (arm) => new Map(runsOf(arm, all).map((run) => [run.id, resultOf(run)]));
  const plain = resultsOf("none");
  for (const arm of Object.keys(ARMS).slice(1)) {
    const pairs = [...resultsOf(arm)].filter(([id, result]) => result && plain.get(id));
    if (pairs.length === 0) continue;
    const rows = pairs.map(([id, result]) => [id, plain.get(id), result]);
    const total = (side, key) => rows.reduce((sum, row) => sum + row[side][key], 0);
    const both = (cell) => Object.fromEntries(["solved", "turns", "cost"].map((key) => [key, cell(key)]));
    console.log(`none → ${arm}`);
    console.table({
      ...Object.fromEntries(rows.map(([id, before, after]) => [id, both((key) => `${before[key]} → ${after[key]}`)])),
      [`all ${rows.length}`]: both((key) => `${total(1, key)} → ${total(2, key)}`),
      share: both((key) => `${Math.round((100 * total(2, key)) / total(1, key))}%`),
    });
  }
}

const step = { prepare, play }[action];
if (action === "report") report();
else if (step && Object.hasOwn(ARMS, chosenArm)) for (const run of runsOf(chosenArm, numbers)) step(run);
else throw new Error(`The top of this file has the usage. The arms are ${Object.keys(ARMS).join(", ")}.`);
