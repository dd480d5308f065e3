import { createPolicy } from "../../guard/policy.js";
import { languageOfPath } from "../../languages/registry.js";
import type { Pace } from "../../model/pace.js";
import type { Problem } from "../../model/snapshot.js";
import type { Index } from "../../store/index-files.js";
import { discover } from "../discover.js";
import type { Project } from "../project.js";

/** The discovered files by what becomes of them, each list in path order. */
export interface Listing {
  indexed: readonly string[];
  other: readonly string[];
  opaque: readonly string[];
  problems: Problem[];
}

export async function listFiles(
  project: Project,
  pace: Pace,
): Promise<{ listing: Listing; inputs: Map<string, number> }> {
  const { root, folder, settings, warn } = project;
  // Discovery gives only what git does not ignore.
  const policy = createPolicy({ graftignore: settings.graftignore(), isGitIgnored: () => false });
  const { files, inputs, problems } = await discover({ root, graftDir: folder.location, policy, pace, warn });

  const [indexed, other, opaque]: string[][] = [[], [], []];
  for (const file of files) {
    if (pace.due) await pace.rest();
    const ban = policy.refusal(file)?.reason;
    if (ban === "SECRET" || ban === "GRAFTIGNORE") continue;
    const depth = languageOfPath(file)?.depth ?? "outline";
    (ban ? opaque : depth === "outline" ? other : indexed).push(file);
  }
  return { listing: { indexed, other, opaque, problems }, inputs };
}

export function listingOf({ columns, meta }: Index): Listing {
  const [indexed, other, opaque] = [columns.path.all(), columns.otherPath.all(), columns.opaquePath.all()];
  return { indexed, other, opaque, problems: meta.problemsBy.listing };
}

export function sameFiles(a: Listing, b: Listing): boolean {
  return sameItems(a.indexed, b.indexed) && sameItems(a.other, b.other) && sameItems(a.opaque, b.opaque);
}

/** A path's place in a sorted list, or -1. */
export function positionIn(sorted: readonly string[], path: string): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < path) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === path ? low : -1;
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((item, i) => item === b[i]));
}
