const SHOWN = 5;

/** ` Did you mean x?` for the tool, command or file that a typo most likely meant, or nothing. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const wanted = typed.slice(0, 64).toLowerCase();
  const [best] = nearest(names, (name) => {
    const known = name.toLowerCase();
    // One word of a name, such as "refs", also finds it.
    return Math.min(difference(wanted, known), ...known.split(/[ _]/).map((word) => difference(wanted, word) + 0.5));
  });
  return best ? ` Did you mean ${best}?` : "";
}

/** The few candidates at the least distance, nearest first. */
export function nearest(candidates: Iterable<string>, distanceOf: (candidate: string) => number): string[] {
  const near: [string, number][] = [];
  for (const candidate of candidates) {
    const distance = distanceOf(candidate);
    if (distance !== Number.POSITIVE_INFINITY) near.push([candidate, distance]);
  }
  near.sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  return near.slice(0, SHOWN).map(([candidate]) => candidate);
}

/** Low for a typo, higher where one holds the other, infinite for unrelated names. */
export function difference(wanted: string, known: string): number {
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
export function editDistance(a: string, b: string): number {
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
