// Fits the models that src/rank/model.ts runs: a softmax over each list of candidates, by Adam.

const BATCH = 16;

/**
 * The model under which the lists' answers are likeliest.
 *
 * A list has `values` (a row of `names` for each candidate), `truth` (each candidate's share of the answer), a `weight`,
 * and perhaps `offsets` to add to the scores. With `mixing`, its rows are terms instead: a candidate's score is then
 * the sum of the terms' odds, each times the candidate's entry in `mixing`. With `anyOne` at 0 all of a list's answers
 * are to be likely, and at 1 any one of them will do.
 */
export function fit(lists, names, { units = 0, epochs = 6, rate = 0.01, decay = 1e-3, seed = 1, anyOne = 0 } = {}) {
  const random = seeded(seed);
  const { means, scales } = moments(lists, names.length);
  const size = names.length;
  const width = units + 1;
  // A row of weights for the linear part and for each unit, its bias last; then the units' own weights.
  const weights = new Float64Array(width * (size + 1) + width);
  const outputs = width * (size + 1);
  for (let i = size + 1; i < outputs; i++) weights[i] = (random() - 0.5) * (2 / Math.sqrt(size));
  for (let unit = 1; unit < width; unit++) weights[outputs + unit] = unit % 2 ? 0.1 : -0.1;
  const [slope, first, second, average] = [0, 1, 2, 3].map(() => new Float64Array(weights.length));
  const net = { weights, slope, size, width, outputs, means, scales, anyOne };
  const meanWeight = lists.reduce((sum, list) => sum + list.weight, 0) / lists.length;
  const steps = epochs * Math.ceil(lists.length / BATCH);
  for (let epoch = 0, step = 0; epoch < epochs; epoch++) {
    const order = shuffled(lists, random);
    for (let at = 0; at < order.length; at += BATCH) {
      slope.fill(0);
      for (const list of order.slice(at, at + BATCH)) addSlope(net, list, list.weight / meanWeight / BATCH);
      step++;
      const pace = (rate * (1.05 - step / steps) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
      for (let i = 0; i < weights.length; i++) {
        const own = slope[i] + decay * weights[i];
        first[i] += 0.1 * (own - first[i]);
        second[i] += 0.01 * (own * own - second[i]);
        weights[i] -= (pace * first[i]) / (Math.sqrt(second[i]) + 1e-6);
        // The mean of the later steps is steadier than the last.
        average[i] += (weights[i] - average[i]) / Math.max(1, step - steps / 2);
      }
    }
  }
  return exported({ ...net, weights: average }, names, lists[0].mixing !== undefined);
}

let inputs = new Float64Array(0);
let sums = new Float64Array(0);

function addSlope(net, { values, truth, offsets, mixing }, share) {
  const { size, width } = net;
  const rows = values.length / size;
  if (inputs.length < rows * (size + 1)) inputs = new Float64Array(rows * (size + 1));
  if (sums.length < rows * width) sums = new Float64Array(rows * width);
  const scores = new Float64Array(rows);
  for (let row = 0; row < rows; row++) scores[row] = forward(net, values, row);
  const odds = mixing && scores.map((score) => Math.exp(Math.min(score, 4)));
  const chances = softmax(addTo(mixing ? mixed(odds, mixing) : scores, offsets));
  const aims = chances.map((chance, i) => truth[i] && truth[i] * (chance + 1e-9) ** net.anyOne);
  const whole = aims.reduce((sum, aim) => sum + aim);
  let errors = chances.map((chance, i) => share * (chance - aims[i] / whole));
  if (mixing)
    errors = odds.map((amount, term) => amount * errors.reduce((sum, e, i) => sum + e * mixing[i * rows + term], 0));
  for (let row = 0; row < rows; row++) if (Math.abs(errors[row]) > share * 1e-3) backward(net, row, errors[row]);
}

function forward({ weights, size, width, outputs, means, scales }, values, row) {
  const [x, at] = [inputs, row * (size + 1)];
  for (let i = 0; i < size; i++) x[at + i] = (values[row * size + i] - means[i]) * scales[i];
  x[at + size] = 1;
  let score = 0;
  for (let unit = 0, w = 0; unit < width; unit++) {
    let sum = 0;
    for (let i = 0; i <= size; i++) sum += x[at + i] * weights[w++];
    sums[row * width + unit] = sum;
    score += unit === 0 ? sum : Math.max(0, sum) * weights[outputs + unit];
  }
  return score;
}

function backward({ weights, slope, size, width, outputs }, row, error) {
  const [x, at] = [inputs, row * (size + 1)];
  for (let unit = 0; unit < width; unit++) {
    const sum = sums[row * width + unit];
    if (unit > 0 && sum <= 0) continue;
    if (unit > 0) slope[outputs + unit] += error * sum;
    const own = unit === 0 ? error : error * weights[outputs + unit];
    for (let i = 0, w = unit * (size + 1); i <= size; i++) slope[w + i] += own * x[at + i];
  }
}

/** Takes the standardizing of the signals into the weights. A softmax has no use for a constant, but odds do. */
function exported({ weights, size, width, outputs, means, scales }, names, keepsConstant) {
  const round = (value) => Number(value.toPrecision(3));
  const weightOf = (unit, i) => round(weights[unit * (size + 1) + i] * scales[i]);
  const biasOf = (unit) =>
    round(means.reduce((bias, mean, i) => bias - mean * weightOf(unit, i), weights[unit * (size + 1) + size]));
  // The fit's decay leaves some units with nothing to say.
  const alive = [...Array(width).keys()].filter((unit) => unit === 0 || Math.abs(weights[outputs + unit]) > 0.02);
  return {
    ...(keepsConstant && { bias: biasOf(0) }),
    weights: Object.fromEntries(names.map((name, i) => [name, alive.map((unit) => weightOf(unit, i))])),
    units: alive.slice(1).map((unit) => ({ bias: biasOf(unit), weight: round(weights[outputs + unit]) })),
  };
}

/** The chance of each candidate of a list, given the score of each row. */
export function chancesIn({ offsets, mixing }, scores) {
  return softmax(addTo(mixing ? mixed(scores.map(Math.exp), mixing) : Float64Array.from(scores), offsets));
}

function mixed(odds, mixing) {
  const scores = new Float64Array(mixing.length / odds.length);
  for (let i = 0, at = 0; i < scores.length; i++)
    for (let term = 0; term < odds.length; term++) scores[i] += odds[term] * mixing[at++];
  return scores;
}

function addTo(scores, offsets) {
  return offsets ? scores.map((score, i) => score + offsets[i]) : scores;
}

function softmax(scores) {
  const top = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((amount) => amount / total);
}

function moments(lists, size) {
  const [sum, squares] = [new Float64Array(size), new Float64Array(size)];
  let rows = 0;
  for (const { values } of lists) {
    for (let at = 0; at < values.length; at += size, rows++) {
      for (let i = 0; i < size; i++) {
        sum[i] += values[at + i];
        squares[i] += values[at + i] ** 2;
      }
    }
  }
  const means = sum.map((total) => total / rows);
  // The floor keeps a rare signal from being blown up.
  return { means, scales: squares.map((total, i) => 1 / Math.sqrt(total / rows - means[i] ** 2 + 0.02)) };
}

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function shuffled(items, random) {
  return items
    .map((item) => [random(), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);
}
