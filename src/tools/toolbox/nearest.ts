import { diffChars } from "diff";

/** ` Did you mean x?` for the tool, command or flag that a typo most likely meant, or nothing. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const wanted = typed.slice(0, 64).toLowerCase();
  const [best] = names
    .map((name) => ({
      name,
      likeness: Math.max(...[name, ...name.split(/[ _]/)].map((part) => likeness(wanted, part))),
    }))
    .filter((each) => each.likeness > 0.6)
    .sort((a, b) => b.likeness - a.likeness || a.name.length - b.name.length);
  return best ? ` Did you mean ${best.name}?` : "";
}

/** The share of both words' letters that they have in common, in order. */
function likeness(a: string, b: string): number {
  const common = diffChars(a, b).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.length), 0);
  return (2 * common) / (a.length + b.length);
}
