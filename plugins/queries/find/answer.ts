import { type CodeMap, type Project, UserError } from "orchestration-kit";
import { estimateTokens, type Hit, routesMatching } from "orchestration-kit/kits";
import { type Group, MIN_FILES, pack } from "./budget.ts";
import { type Answer, DEFAULT_BUDGET, UNROUTED_NOTE } from "./format.ts";
import { bestFunctions } from "./functions.ts";
import { bestHits } from "./hits.ts";
import { Query } from "./query.ts";
import { rank } from "./rank.ts";
import { hitOf, hitsIn, runnersUpIn } from "./symbols.ts";

const MIN_BUDGET = 50;
/** A file that scores this much below the best is about fifty times less likely to be wanted. A budget widens it. */
const MAX_GAP = 4;
const TOKENS_PER_HIT = 20;
const REQUEST = /^(?:GET|POST|PUT|PATCH|DELETE) +\S*\/\S*$/;

interface Question {
  words: string[];
  budget: number;
  leads: number | undefined;
  functions: number | undefined;
}

export async function answer(project: Project, { words, budget, leads, functions }: Question): Promise<Answer> {
  const text = words.join(" ");
  if (!text.trim())
    throw new UserError("There is nothing to find.", "Give a name or a task: `orch find session expiry`.");
  if (functions !== undefined && !(functions >= 1))
    throw new UserError(`--functions ${functions} asks for nothing.`, "Give 1 or more.");
  if (budget < MIN_BUDGET) throw new UserError(`A budget of ${budget} holds no answer.`, `Give ${MIN_BUDGET} or more.`);
  const map = await project.map();
  if (functions !== undefined) return { hits: bestFunctions(map, text, functions), truncated: false };
  return leads === undefined ? find(map, text, budget) : { hits: bestHits(map, text, leads), truncated: false };
}

export function find(map: CodeMap, text: string, budget: number): Answer {
  const routes = routesMatching(map, text).map(({ file, symbol }) => hitOf(file, symbol));
  const routeGroups = routes.map((hit) => (): Group => ({ hits: [hit], isNamed: true }));
  if (routes.length > 0) return pack(routeGroups, budget, false);
  if (!REQUEST.test(text)) return byWords(map, text, budget);
  return { ...byWords(map, text, budget - estimateTokens(UNROUTED_NOTE)), isUnrouted: true };
}

function byWords(map: CodeMap, text: string, budget: number): Answer {
  const query = new Query(text);
  const ranking = rank(map, query, Math.ceil(budget / TOKENS_PER_HIT));
  const { files, hasMore } = ranking;
  if (files.length === 0) return pack(partialNames(map, query.text), budget, false);

  // Whoever gives the exact name of something wants that thing, and not all that resembles it, unless they ask for more.
  const isAnswered = files[0]?.exact?.isMention === false && !query.lookup?.isSpelledOut && budget <= DEFAULT_BUDGET;
  const gap = MAX_GAP * Math.max(1, budget / DEFAULT_BUDGET);
  const least = isAnswered ? Number.POSITIVE_INFINITY : Math.max(...files.map(({ score }) => score)) - gap;
  const good = files.filter(({ exact, score }, at) => at < MIN_FILES || exact?.isMention === false || score >= least);
  const runnersUp = isAnswered ? [] : runnersUpIn(good.slice(0, MIN_FILES), ranking);
  const groups = good.map(
    (file) => (): Group => ({ hits: hitsIn(file, ranking, runnersUp), isNamed: Boolean(file.exact?.symbols.length) }),
  );
  return pack(groups, budget, hasMore && good.length === files.length);
}

/** The index knows whole words only. Where it has none of them, the query may be a piece of a name. */
function partialNames(map: CodeMap, text: string): (() => Group)[] {
  const piece = text.toLowerCase();
  if (/\s/.test(piece)) return [];
  const shortestFirst = (a: Hit, b: Hit) => a.name.length - b.name.length;
  return map.files
    .flatMap((file) => {
      const holders = file.symbols.filter(({ name }) => name.toLowerCase().includes(piece));
      return holders
        .map((symbol) => hitOf(file, symbol))
        .sort(shortestFirst)
        .slice(0, 1);
    })
    .sort(shortestFirst)
    .map((hit) => () => ({ hits: [hit], isNamed: false }));
}
