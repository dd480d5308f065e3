/** The grammar counts lines in 16 bits, and fails past them. */
const MAX_LINES = 32_000;
/** It overruns its memory some 250 levels deep. */
const MAX_INDENT = 200;

/** Makes a long or deep file parsable: each run of its most deeply indented lines becomes one line of plain text. */
export function foldDeepLines(text: string): string {
  const lines = text.split("\n");
  const indents = lines.map((line) => (/^\s*(#|$)/.test(line) ? -1 : /^(?: |[-?:] )*/.exec(line)![0].length));
  // A kept line may have a folded one after it.
  const cut = lines.length > MAX_LINES ? indents.toSorted((a, b) => a - b)[MAX_LINES / 2] : MAX_INDENT;
  const limit = Math.min(Math.max(cut, 1), MAX_INDENT);
  let isFolding = false;
  return lines
    .map((line, row) => {
      const wasFolding = isFolding;
      isFolding = indents[row] < 0 ? wasFolding : indents[row] >= limit;
      if (!isFolding) return row ? `\n${line}` : line;
      if (wasFolding) return (indents[row] < 0 ? " " : "x").repeat(line.length + 1);
      return (row ? "\n" : "") + " ".repeat(indents[row]).padEnd(line.length, "x");
    })
    .join("");
}
