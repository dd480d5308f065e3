import { printable } from "../guard/text.js";
import { estimateTokens } from "./tokens.js";

/**
 * The reply with the most items, up to `total`, whose text fits the budget. If none fits, it is the reply with no
 * items, whose text `clipToBudget` can shorten.
 */
export function fitToBudget<Data>(
  budget: number,
  total: number,
  build: (count: number) => Data,
  format: (data: Data) => string,
): Data {
  if (budget === Number.POSITIVE_INFINITY) return build(total);
  return build(mostThatFit(total, (count) => fitsBudget(format(build(count)), budget)));
}

/** Whether the text, as a reply prints it, is within the budget. */
export function fitsBudget(text: string, budget: number): boolean {
  const shown = printable(text);
  // A token is at least a byte, so a short reply never loads the token table.
  return Buffer.byteLength(shown) <= budget || estimateTokens(shown) <= budget;
}

/** The text if it fits, or else its start and then its last line, which is where a reply says what it left out. */
export function clipToBudget(text: string, budget: number): string {
  if (fitsBudget(text, budget)) return text;
  const lastBreak = text.lastIndexOf("\n");
  const keepsLast = lastBreak >= 0 && fitsBudget(`...${text.slice(lastBreak)}`, budget);
  const head = [...(keepsLast ? text.slice(0, lastBreak) : text)];
  const clipped = (count: number) => `${head.slice(0, count).join("")}...${keepsLast ? text.slice(lastBreak) : ""}`;
  return clipped(mostThatFit(head.length, (count) => fitsBudget(clipped(count), budget)));
}

function mostThatFit(total: number, fits: (count: number) => boolean): number {
  // Doubling first keeps the work in step with the reply's size, not the total.
  let low = 0;
  let high = Math.min(total, 16);
  while (fits(high)) {
    if (high === total) return total;
    low = high;
    high = Math.min(total, high * 2);
  }
  // The whole list needs no line on what was cut, so it may fit where a part does not.
  if (high < total && total - high <= 16 && fits(total)) return total;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
