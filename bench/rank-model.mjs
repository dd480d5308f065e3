// A linear softmax model over lists of candidates, fitted by Newton's method.

const RIDGE = 6e-4;

/** The weights of `names` under which the changed rows are likeliest. A list is `{weight, expected, rows}`. */
export function fit(lists, names, start = {}) {
  const size = names.length;
  const cases = lists
    .map((list) => ({ ...list, rows: list.rows.filter((row) => !row.unread) }))
    .filter(({ rows }) => rows.some((row) => row.changed))
    .map(({ weight, expected, rows }) => ({
      values: rows.map(({ signals }) => Float64Array.from(names, (name) => signals[name])),
      truth: rows.map(({ changed }) => (changed ? weight / expected : 0)),
    }));
  const total = sum(cases.flatMap(({ truth }) => truth));
  const weights = Float64Array.from(names, (name) => start[name] ?? 0);
  for (let gain = 1; gain > 1e-5; ) {
    const slope = weights.map((weight) => RIDGE * weight);
    const curve = names.map((_, i) => Float64Array.from(names, (_, j) => (i === j ? RIDGE : 0)));
    for (const { values, truth } of cases) {
      const mass = sum(truth) / total;
      const chances = softmax(values.map((row) => dot(row, weights)));
      const mean = new Float64Array(size);
      values.forEach((row, r) => {
        for (let i = 0; i < size; i++) {
          mean[i] += chances[r] * row[i];
          slope[i] += (mass * chances[r] - truth[r] / total) * row[i];
          for (let j = 0; j < size; j++) curve[i][j] += mass * chances[r] * row[i] * row[j];
        }
      });
      for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) curve[i][j] -= mass * mean[i] * mean[j];
    }
    const step = solve(curve, slope);
    gain = dot(step, slope);
    for (let i = 0; i < size; i++) weights[i] -= step[i] / (1 + Math.sqrt(gain));
  }
  return Object.fromEntries(names.map((name, i) => [name, weights[i]]));
}

export function scoreOf(signals, weights) {
  let score = 0;
  for (const name in weights) score += weights[name] * signals[name];
  return score;
}

/** Gauss-Jordan elimination; the matrix is positive definite, so it needs no pivoting. */
function solve(matrix, vector) {
  const rows = matrix.map((row, i) => [...row, vector[i]]);
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  });
  return rows.map((row, i) => row.at(-1) / row[i]);
}

export function softmax(scores) {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = sum(odds);
  return odds.map((amount) => amount / total);
}

function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
