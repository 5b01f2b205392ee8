// Fits a level's weights. A task is a list of candidates, each with its `signals` and whether it `isRight`.
const ROUNDS = 400;
/** Pulls each weight towards the one in force, so that a signal which these tasks seldom show is left alone. */
const PULL = 0.01;

/** Each candidate's probability under a softmax. */
function probabilities(candidates, weights) {
  const scores = candidates.map(({ signals }) =>
    Object.entries(signals).reduce((sum, [name, value]) => sum + weights[name] * value, 0),
  );
  const top = Math.max(...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), 0);
  return scores.map((score) => Math.exp(score - top) / total);
}

const massOfRight = (candidates, chances) =>
  chances.reduce((sum, chance, at) => sum + (candidates[at].isRight ? chance : 0), 0);

/** Raises the likelihood that the first choice is a right one, by AdaGrad. */
function fitted(tasks, start) {
  const weights = { ...start };
  const squares = {};
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = Object.fromEntries(Object.keys(start).map((name) => [name, PULL * (start[name] - weights[name])]));
    for (const candidates of tasks) {
      const chances = probabilities(candidates, weights);
      const right = massOfRight(candidates, chances);
      for (const [at, { signals, isRight }] of candidates.entries()) {
        const excess = ((isRight ? chances[at] / right : 0) - chances[at]) / tasks.length;
        for (const name in signals) slopes[name] += excess * signals[name];
      }
    }
    for (const [name, slope] of Object.entries(slopes)) {
      squares[name] = (squares[name] ?? 1e-6) + slope ** 2;
      weights[name] += (0.1 * slope) / Math.sqrt(squares[name]);
    }
  }
  return weights;
}

/** Prints the fitted weights beside those in force. The tasks for which `isHeldOut` is true only judge the fit. */
export function report(level, samples, inForce, isHeldOut) {
  const tasks = samples.filter((candidates) => candidates.some(({ isRight }) => isRight));
  const heldOut = tasks.filter(isHeldOut);
  const best = fitted(
    tasks.filter((task, at) => !isHeldOut(task, at)),
    inForce,
  );
  const lossOf = (weights) =>
    heldOut.reduce((sum, one) => sum - Math.log(massOfRight(one, probabilities(one, weights))), 0) / heldOut.length;
  console.log(
    `${level}: ${tasks.length} tasks. Held-out loss ${lossOf(inForce).toFixed(3)} now, ${lossOf(best).toFixed(3)} fitted`,
  );
  console.table(
    Object.fromEntries(
      Object.keys(inForce).map((name) => [name, { now: inForce[name], fitted: Number(best[name].toFixed(2)) }]),
    ),
  );
}
