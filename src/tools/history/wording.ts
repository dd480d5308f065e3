export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The last line of a reply that the budget cut short, or none. */
export function cutLine(shown: number, total: number, noun: string, narrower?: string): string[] {
  return shown < total
    ? [`${shown} of ${total} ${noun}; more: ${narrower ? `${narrower} or ` : ""}a larger budget`]
    : [];
}

/** Counts by label, as in `2 added, 1 removed`, leaving out the zeros. */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([label, count]) => (count ? [`${count} ${label}`] : []))
    .join(", ");
}
