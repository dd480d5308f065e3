import { estimateTokens } from "./tokens.js";

/** The reply with the most items, up to `total`, whose text fits the budget. */
export function fitToBudget<Data>(
  budget: number,
  total: number,
  build: (count: number) => Data,
  format: (data: Data) => string,
): Data {
  if (budget === Number.POSITIVE_INFINITY) return build(total);
  const fits = (count: number) => estimateTokens(format(build(count))) <= budget;
  // Doubling first keeps the work in step with the reply's size, not the total.
  let low = 0;
  let high = Math.min(total, 16);
  while (fits(high)) {
    if (high === total) return build(total);
    low = high;
    high = Math.min(total, high * 2);
  }
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return build(low);
}
