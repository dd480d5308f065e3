import { clipToBudget } from "../../render/fit.js";

/** Counts by label, as in `2 added, 1 removed`, leaving out the zeros. */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([label, count]) => (count ? [`${count} ${label}`] : []))
    .join(", ");
}

/** The `format` of a tool whose data comes from `fitListing` and is never a refusal. */
export function clipped<Data extends { clipTo?: number }>(format: (data: Data) => string): (data: Data) => string {
  return (data) => (data.clipTo ? clipToBudget(format(data), data.clipTo) : format(data));
}
