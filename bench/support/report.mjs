import { execFileSync } from "node:child_process";
import os from "node:os";

/** A Markdown table, padded so that it also reads well in a terminal. A missing cell shows as "-". */
export function markdownTable(header, rows) {
  const cells = [header, ...rows].map((row) => header.map((_, column) => String(row[column] ?? "-")));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return cells.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

export const formatMs = (ms) => (ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`);

export const formatBytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;

export function describeMachine(node = process.execPath) {
  const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  const memory = Math.round(os.totalmem() / 2 ** 30);
  return `${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory} GB, ${os.type()}, Node ${version}`;
}

/** Progress goes to stderr, so that stdout is the report alone. */
export const progress = (message) => console.error(message);
