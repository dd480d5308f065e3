import { writeSync } from "node:fs";
import { printable } from "../guard/text.js";
import type { Progress } from "../workspace/workspace.js";

/** Ends the output with one newline. An empty answer prints nothing, so `xargs` gets no empty line. */
export function print(text: string): void {
  if (!text) return;
  const bytes = Buffer.from(text.endsWith("\n") ? text : `${text}\n`);
  let written = 0;
  try {
    // Setting up `process.stdout` takes as long as a query, but only it can write any script to a Windows console.
    if (process.platform !== "win32") written = writeSync(1, bytes);
  } catch {
    // The stream waits for a full pipe, and reports anything else.
  }
  if (written < bytes.length) process.stdout.on("error", onOutputError).write(bytes.subarray(written));
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // The reader has what it wanted, as in `graft map | head`.
  if (error.code === "EPIPE") return;
  printProblem("WRITE_FAILED", error.message);
  process.exit(1);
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
  let shownAt = Date.now();
  const show = (line: string) => {
    process.stderr.write(`\r${line.padEnd(shown)}${line ? "" : "\r"}`);
    shown = line.length;
    shownAt = Date.now();
  };
  return {
    update({ parsed, total }: Progress) {
      // Setting up the stream would slow an edit.
      if (total > 10 && Date.now() - shownAt > 100 && process.stderr.isTTY)
        show(`Indexing: ${parsed} of ${total} files`);
    },
    clear() {
      if (shown > 0) show("");
    },
  };
}
