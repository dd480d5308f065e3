/** An estimate of o200k tokens that errs on the high side. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 3);
}
