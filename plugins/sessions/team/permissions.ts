// A denied call becomes a question that only the user can rule on.
import { type Denial, UserError } from "orchestration-kit";
import { clip } from "../common/text.ts";
import type { Question } from "../store/team-records.ts";
import { post, remind } from "./mail.ts";
import { askUser, recordAnswer } from "./questions.ts";
import { askersOf, ORCH, type Team, USER } from "./team.ts";

const YES = /^(?:y|yes|yep|yeah|sure|allow|allowed|approve|approved|ok|okay|always)$/;
const NO = /^(?:n|no|nope|deny|denied|never|refuse|refused|don't|do not)\b(?! problem| worries| objection| mind)/i;
const FOR_ALL = /^(?:always|all|any|every|everyone|everywhere)$/;
/** Other ways to say "always". The word "run" alone is none: "yes, run it" allows one call. */
const ALWAYS = /\b(?:(?:the|this|whole) run|(?:don['’]t|do not) ask(?: me)? again)\b/gi;
/** Any other word after a yes may be a condition, which no rule could keep. */
const FILLER =
  /^(?:run|do|for|to|the|this|that|it|and|of|whole|please|thanks|go|ahead|fine|tasks?|seats?|time|from|now|on)$/;
const OWN_CALL = /^\w+: (?:cd \S+ && )?orch (?:team|step|handoff|notes) /;
/** `Bash(npm install:*)`, or `Bash(npm install *)`. */
const PREFIX_RULE = /^\w+\(([^*]+)[: ]\*\)$/;
const RULE = /^(?:[A-Z]\w*(?:\(.*\))?|mcp__\S+)$/s;

export interface Ruling {
  text?: string;
  /** It holds for every seat of the run. */
  always?: boolean;
  /** A permission rule of the client's, or the first words of a command. */
  rule?: string;
}

export const rulesOf = ({ grant, grants }: Denial): string[] => grants ?? (grant ? [grant] : []);

export function askPermission(team: Team, from: string, denial: Denial): void {
  const isOwn = OWN_CALL.test(denial.call) && (denial.commands ?? []).every((each) => /^(?:orch|cd) /.test(each));
  // No grant would help, since it was the text that the client objected to.
  if (isOwn && team.run.settings.tools) pointToTools(team, from, denial);
  else askOnce(team, from, denial);
}

/** Asks once about each call, however many seats meet it. */
function askOnce(team: Team, from: string, denial: Denial): void {
  const alike = team.questions().filter((question) => question.denial && isAlike(question.denial, denial));
  // A session gets its rules when its turn begins, so a grant that came later needs another turn.
  if (isGranted(team, denial, team.seat(from).grants) && isFirstTime(team, from, denial))
    return void post(team, ORCH, from, `The user has since allowed ${clip(denial.call, 300)}`);
  if (alike.some((question) => askersOf(question).includes(from) && question.answeredBy !== ORCH)) return;
  const parked = alike.find(({ state }) => state === "parked");
  if (parked) return void team.store.questions.update(parked, { others: [...parked.others, from] });
  askUser(team, from, `Permission was denied for ${clip(denial.call, 1000)}\n${choicesFor(denial)}`, denial);
}

function pointToTools(team: Team, address: string, denial: Denial): void {
  if (!isFirstTime(team, address, denial)) return;
  const advice = "If you have not since, use the tool of the same name, such as team_send, which takes any text.";
  remind(team, address, "A command of ours was denied for its text.", `${advice}\n${clip(denial.call, 300)}`);
}

/** Keeps a seat that repeats one call from being woken for it again and again. */
function isFirstTime(team: Team, by: string, { call }: Denial): boolean {
  const text = clip(call, 1000);
  if (team.store.log.last({ run: team.run.id, by, kind: "denied", text })) return false;
  team.log(by, "denied", text);
  return true;
}

function isAlike(a: Denial, b: Denial): boolean {
  return a.call === b.call || (rulesOf(a).length > 0 && rulesOf(a).join() === rulesOf(b).join());
}

export function choicesFor(denial: Denial): string {
  const byPrefix = "--always RULE allows every seat the commands that start with those words.";
  if (rulesOf(denial).length === 0)
    return `No rule allows just this call: do it yourself, or say what to do instead. ${denial.commands ? byPrefix : ""}`.trim();
  return `Answer "yes" to allow ${clip(rulesOf(denial).join(" and "), 1000)}, "yes, always" to allow it to every seat, or "no", with what to do instead. ${denial.commands ? byPrefix : ""}`.trim();
}

export function verdictOf(given: string): "yes" | "always" | "no" | undefined {
  // Rewritten first, so that a bare "don't ask again", which could mean either, is taken for neither yes nor no.
  const text = given.replace(ALWAYS, "all");
  if (NO.test(text)) return "no";
  const words = text.toLowerCase().match(/[\p{L}\p{N}?]+/gu) ?? [];
  const isPlain = words.every((word) => YES.test(word) || FOR_ALL.test(word) || FILLER.test(word));
  if (!isPlain || !YES.test(words[0] ?? "")) return undefined;
  return words.some((word) => FOR_ALL.test(word)) ? "always" : "yes";
}

/** Returns whether the ruling was clear. If not, the question stays as it was. The user may overrule an earlier one. */
export function ruleOn(team: Team, question: Question, denial: Denial, ruling: Ruling): boolean {
  const given = ruling.text?.trim() ?? "";
  // In `answer Q1 --always RULE`, the rule stands where the text would.
  const isRule = ruling.always && !ruling.rule && given !== "" && !verdictOf(given) && !/^yes\b/i.test(given);
  const rule = isRule ? given : ruling.rule?.trim();
  const text = isRule || !given ? "yes, always" : given;
  const verdict = verdictOf(text);
  if (rule && !ruling.always) throw new UserError("the answer was given as several words.", "Put it in quotes.");
  if (ruling.always && verdict === "no")
    throw new UserError("--always allows, and the answer refuses.", "Give only one.");
  const isAllowed = verdict === "yes" || verdict === "always";
  const canAllow = rulesOf(denial).length > 0 || rule !== undefined;
  // Where nothing can be allowed, any answer but a yes is advice for the seat.
  if (canAllow ? !verdict : isAllowed) return false;

  const isForAll = isAllowed && (ruling.always || verdict === "always");
  if (isForAll) grantToRun(team, denial, rule);
  else if (isAllowed) {
    for (const seat of askersOf(question).map((address) => team.seat(address)))
      team.store.seats.update(seat, { grants: [...seat.grants, ...rulesOf(denial)] });
  }
  const reply = rule ? `${text}: ${rule}` : text;
  deliver(team, question, reply, isAllowed);
  for (const other of isForAll ? team.questions({ state: "parked" }) : [])
    if (other.denial && isGranted(team, other.denial)) deliver(team, other, reply, true);
  return true;
}

function grantToRun(team: Team, denial: Denial, rule: string | undefined): void {
  const grants = new Set([...team.run.grants, ...rulesOf(denial)]);
  const prefixes = new Set(team.run.prefixes);
  if (rule && RULE.test(rule)) grants.add(rule);
  else if (rule) prefixes.add(rule.replace(/[: ]?\*$/, ""));
  if (prefixes.has("")) throw new UserError("that rule has no first word.", 'Give one, such as "npm install".');
  team.store.runs.update(team.run, { grants: [...grants], prefixes: [...prefixes] });
}

function isGranted({ run }: Team, denial: Denial, ownGrants: string[] = []): boolean {
  const prefixes = [...run.prefixes, ...run.grants.flatMap((rule) => PREFIX_RULE.exec(rule)?.[1] ?? [])];
  const hasPrefix = (command: string) => prefixes.some((prefix) => `${command} `.startsWith(`${prefix} `));
  const rules = rulesOf(denial);
  return (
    (rules.length > 0 && rules.every((rule) => [...run.grants, ...ownGrants].includes(rule))) ||
    denial.commands?.every(hasPrefix) === true
  );
}

function deliver(team: Team, question: Question, text: string, isAllowed: boolean): void {
  recordAnswer(team, question, USER, text);
  const verdict = isAllowed ? "From your next turn on, it is allowed." : "It is still not allowed.";
  const subject = clip(`permission for ${question.denial?.call}`, 300);
  for (const asker of askersOf(question)) {
    post(team, USER, asker, `Answer to ${question.name} (${subject}): ${text}\n${verdict}`);
  }
}
