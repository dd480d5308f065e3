/** Counts by label, as in `2 added, 1 removed`, leaving out the zeros. */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([label, count]) => (count ? [`${count} ${label}`] : []))
    .join(", ");
}
