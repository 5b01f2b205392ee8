// All the English words that the engine knows, by what they tell. Words of other languages match as they are written.

const words = (list: string): string[] => list.trim().split(/\s+/);

/** They hold a sentence together, and say nothing of any code. */
const GRAMMAR = words(`
  a about also although am an and another any are as at be been but by can could did do does doesn don few for from
  gets getting got had has have he how i if in into is isn it its just let like me my no not of on only or our
  please really seem seems should so some than thanks that the their them then there these they this those though to
  us use very want was we were what when where which who why will with would you your`);

/** They are in any conversation, so they are no keywords of a task. But code has them in names: `getFirstFile`. */
const EVERYDAY = words(`
  above actually after again against ahead all almost already alright always anything aren around awesome back
  because before being below best better between both cannot carry code continue cool correct couldn didn doing done
  down during each either else enough even ever every everything exactly file files fine finish first further get
  give go goes going good great hadn hasn haven having hello help her here hey hi him his hm hmm however inside
  instead itself keep know last lets lgtm look looks makes many may maybe might more most much must need needs never
  next nice nope nor nothing now off oh ok okay once one onto other out over own perfect proceed quite rather rest
  resume retry right same see shall she shouldn since something sorry sound sounds still stop such sure take tell
  thank thing things think through too try two ugh under undo until up upon used using via wait wants wasn way well
  weren whether while whom whose within without won work works wouldn yeah yep yes yet`);

/** They tell of any change or fault. They are rare in code, so a comment that has one would rank high for it. */
const NARRATIVE = words(`
  add added ago anymore bug chore decide decided decides declared defined dont feat fix fixed fixes happen happened
  happening happens keeps little refactor seemed several somehow sometimes suddenly told wrong`);

/** The words that are never a task's keywords. */
export const STOP_WORDS: readonly string[] = [...GRAMMAR, ...EVERYDAY];

/** The words that ranking passes over. */
export const FILLER: ReadonlySet<string> = new Set([...GRAMMAR, ...NARRATIVE]);

/** They steer a session. Many repos also have a function of that name. */
export const STEERING: readonly string[] = words(`
  abort again ahead apply cancel clear commit continue done exit go help merge more next ok proceed project push
  quit repo resume retry revert run skip start status stop test tests try undo wait yes`);

/** They may name something in the code, but a prompt with no other keyword only answers the agent. */
export const GO_AHEAD: readonly string[] = words(`
  agree agreed approve approved commit confirm confirmed former idea latter left option plan push recommend
  recommended run second sense ship step suggestion third yup`);

/** They say what to do with a file, and nothing of where in it to look. */
export const ABOUT_A_WHOLE_FILE: readonly string[] = words(`
  add bug bugs clean describe document explain find fix read refactor review show simplify summarise summarize test
  tests walk write`);
