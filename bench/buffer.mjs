import { createProjectionBundle, createStructuredBuffer, ensureParserReady } from "../dist/index.js";
import { readOptions } from "./support/options.mjs";
import { describeMachine, formatBytes, formatMs, markdownTable } from "./support/report.mjs";
import { median, timed } from "./support/stats.mjs";

const USAGE = `usage: node bench/buffer.mjs [options]
Times the editor API on a generated TypeScript file. Each figure is a median, but for the first two.
  --lines N   lines in the file (default 5000)
  --runs N    runs of each step (default 15)`;

const VIEWPORT_ROWS = 60;

const options = readOptions(USAGE, { lines: { type: "count", default: 5000 }, runs: { type: "count", default: 15 } });
const text = Array.from({ length: Math.ceil(options.lines / 10) }, (_, n) => tenLines(n)).join("");
const middle = options.lines >> 1;
const viewport = { start: { row: middle, column: 0 }, end: { row: middle + VIEWPORT_ROWS, column: 0 } };
const open = (source = text) => createStructuredBuffer("bench.ts", source);

const rows = [];
async function step(name, action, runs = options.runs) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push((await timed(action)).ms);
  rows.push([name, formatMs(median(times))]);
}

await step("ensureParserReady", () => ensureParserReady(), 1);
await step("first bundle, with the grammar's load", () => createProjectionBundle("bench.ts", text, { viewport }), 1);
await step(`bundle with a ${VIEWPORT_ROWS}-row viewport`, () => createProjectionBundle("bench.ts", text, { viewport }));
await step("bundle with every span", () => createProjectionBundle("bench.ts", text));
await step("new buffer and a viewport's spans", () => open().syntaxSpans({ viewport }));
const [parsed, edited] = [open(), open(text.replace("count = 0", "count = 1"))];
await step("a viewport's spans, once parsed", () => parsed.syntaxSpans({ viewport }));
await step("occurrences, once parsed", () => parsed.symbolOccurrences({ symbol: "count" }));
await step("rename, which parses its result", () => parsed.renamePreview({ symbol: "count", nextName: "total" }));
await step("diff, once parsed", () => parsed.diff(edited));
console.log(`${describeMachine()}\n${options.lines} lines, ${formatBytes(text.length)}\n`);
console.log(markdownTable(["Step", "Time"], rows));

function tenLines(n) {
  return `/** Counts the items of kind ${n}. */
export class Counter${n} {
  count = 0;
  add(items: string[], weight = ${n}): string {
    for (const item of items.filter((each) => each !== "")) {
      this.count += item.length * weight;
    }
    return \`counted \${this.count}\`;
  }
}
`;
}
