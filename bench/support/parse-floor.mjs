// The least that any cold index must do: read and parse every file, on all cores, and keep nothing.
// usage: node parse-floor.mjs LIST.json, where the list holds a [grammar's .wasm, file] for each file.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { Language, Parser } from "web-tree-sitter";

const { list, counters } = workerData ?? { list: process.argv[2], counters: new Int32Array(new SharedArrayBuffer(8)) };
const [NEXT, PARSED] = [0, 1];
if (isMainThread) {
  for (let core = 1; core < availableParallelism(); core++) {
    new Worker(new URL(import.meta.url), { workerData: { list, counters } });
  }
  process.on("exit", () => console.log(`parsed ${counters[PARSED]} files`));
}

const jobs = JSON.parse(readFileSync(list, "utf8"));
await Parser.init();
const parser = new Parser();
const grammars = new Map();
for (let next = Atomics.add(counters, NEXT, 1); next < jobs.length; next = Atomics.add(counters, NEXT, 1)) {
  const [wasm, file] = jobs[next];
  if (!grammars.has(wasm)) grammars.set(wasm, await Language.load(wasm));
  if (parser.language !== grammars.get(wasm)) parser.setLanguage(grammars.get(wasm));
  parser.parse(readFileSync(file, "utf8")).delete();
  Atomics.add(counters, PARSED, 1);
}
