import { printable } from "../guard/text.js";
import type { Progress } from "../workspace/workspace.js";

/** Ends the output with one newline. An empty answer prints nothing, so `xargs` gets no empty line. */
export function print(text: string): void {
  if (text) process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

export function printProblem(label: string, message: string): void {
  const coloured = process.stderr.isTTY && process.stderr.hasColors() && !process.env.NO_COLOR;
  process.stderr.write(`${coloured ? `\x1b[1;31m${label}\x1b[0m` : label}: ${printable(message)}\n`);
}

export function warn(message: string): void {
  printProblem("warning", message);
}

/** One line on a terminal's stderr that rewrites itself. */
export function progressLine() {
  let shown = 0;
  let shownAt = performance.now();
  const show = (line: string) => {
    process.stderr.write(`\r${line.padEnd(shown)}${line ? "" : "\r"}`);
    shown = line.length;
    shownAt = performance.now();
  };
  return {
    update({ parsed, total }: Progress) {
      if (performance.now() - shownAt > 100 && process.stderr.isTTY) show(`Indexing: ${parsed} of ${total} files`);
    },
    clear() {
      if (shown > 0) show("");
    },
  };
}
