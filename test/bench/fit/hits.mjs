// Fits the weights that rank the code round a search's hits to the change requests of ../requests.json.
// Usage: node test/bench/fit/hits.mjs FOLDER   FOLDER holds each repo's history. The held-out repos judge the fit.
import { isProduct, requestsIn } from "../tasks.mjs";
import { engine, openProject } from "./engine.mjs";
import { report } from "./softmax.mjs";

const { accessesOf, hitsOf, matchesAmong, sourceSearches, taskOfSearch, WEIGHTS } = engine;
const samples = [];
const heldOut = new Set();
for (const { repo, prompt, search, changed, isHeldOut } of requestsIn(process.argv[2])) {
  const project = await openProject(repo);
  const map = await project.map();
  const accesses = await accessesOf({ kind: "shell", command: search }, repo, repo);
  const paths = map.files.map(({ path }) => path);
  const searches = sourceSearches(repo, accesses, paths);
  const matches = matchesAmong(map, await hitsOf(repo, searches), taskOfSearch(prompt, searches, project));
  const candidates = matches.map(({ file, line, endLine, signals }) => ({
    signals,
    isRight: changed.some((at) => isProduct(at.path) && at.path === file.path && line <= at.line && at.line <= endLine),
  }));
  samples.push(candidates);
  if (isHeldOut) heldOut.add(candidates);
}
report("hits", samples, WEIGHTS.hit, (task) => heldOut.has(task));
