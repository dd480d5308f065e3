import type { Snapshot } from "../model/snapshot.js";

const SHOWN = 5;

/** The defined names most like one that names nothing. */
export function nearestNames(snapshot: Snapshot, query: string): string[] {
  const name = (query.split(/\.|::/).at(-1) || query).toLowerCase();
  return nearest(new Set(snapshot.columns.symbolName.all()), (candidate) => difference(name, candidate.toLowerCase()));
}

/** The files and folders most like a path that names nothing. */
export function nearestPaths(snapshot: Snapshot, path: string): string[] {
  const paths = new Set([...snapshot.columns.path.all(), ...snapshot.columns.otherPath.all()]);
  // A set's iterator reaches what is added meanwhile, so this gathers every folder.
  for (const known of paths) if (known.includes("/")) paths.add(known.slice(0, known.lastIndexOf("/")));
  const wanted = path.toLowerCase();
  const wantedStem = stem(wanted);
  return nearest(paths, (candidate) => {
    const known = candidate.toLowerCase();
    if (known === wanted || known.endsWith(`/${wanted}`)) return 0;
    const apart = difference(wantedStem, stem(known));
    return apart === Number.POSITIVE_INFINITY ? apart : apart + editDistance(wanted, known) / wanted.length;
  });
}

function stem(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");
}

function nearest(candidates: Iterable<string>, distanceOf: (candidate: string) => number): string[] {
  const near: [string, number][] = [];
  for (const candidate of candidates) {
    const distance = distanceOf(candidate);
    if (distance !== Number.POSITIVE_INFINITY) near.push([candidate, distance]);
  }
  near.sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  return near.slice(0, SHOWN).map(([candidate]) => candidate);
}

/** Low for a typo, higher where one holds the other, infinite for strangers. */
function difference(wanted: string, known: string): number {
  const allowed = Math.min(3, Math.floor(wanted.length / 4) + 1);
  const gap = Math.abs(wanted.length - known.length);
  if (gap <= allowed) {
    const distance = editDistance(wanted, known);
    if (distance <= allowed && distance < wanted.length) return distance;
  }
  const [short, long] = wanted.length < known.length ? [wanted, known] : [known, wanted];
  const holds = short.length >= Math.max(3, wanted.length / 2) && long.includes(short);
  return holds ? allowed + gap / long.length : Number.POSITIVE_INFINITY;
}

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], before[j - 2] + 1);
    }
    [before, above] = [above, row];
  }
  return above[b.length];
}
