// Links a large repo on every core. Neighbours use the same types, so each worker starts on a stretch of its own.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { startThread } from "../../extract/threads.js";
import type { IndexColumns } from "../../store/columns.js";
import type { Part } from "../../store/patch.js";
import { LINKER_HEAP_BYTES, type LinkInput } from "./file-linker.js";
import { LINK_COLUMNS, type LinkJob, type LinkReply, receiveColumns, sendColumns } from "./link-messages.js";

/** Each worker warms the linker up, and works out the common types, for itself. */
const SOURCE_PER_WORKER = 8 * 1024 * 1024;
const MAX_WORKERS = 8;
const BATCHES_PER_WORKER = 32;
const LEAST_HEAP_BYTES = 96 * 1024 * 1024;
/** Under its usual limit V8 lets a heap grow fourfold before it collects. A worker that passes this one is replaced. */
const HEAP_LIMIT_MB = 768;

export interface Batch {
  files: number[];
  /** Missing where no worker gave them. */
  columns?: Part["columns"];
}

export type LinkPlace = Pick<LinkJob, "root" | "graftignore" | "factFolder" | "languages">;

/** How many workers this much source pays for. One would gain nothing. */
export function linkWorkersFor(bytes: number): number {
  const count = Math.min(Math.floor(bytes / SOURCE_PER_WORKER), availableParallelism(), MAX_WORKERS);
  return count > 1 ? count : 0;
}

/** The files in batches, in order. What the workers learned and met is added to `input`. */
export async function linkInWorkers(
  files: readonly number[],
  count: number,
  input: LinkInput & { columns: IndexColumns },
  place: LinkPlace,
  signal: AbortSignal | undefined,
): Promise<Batch[]> {
  const { repo, modules, problems } = input;
  const batches: Batch[] = cut(files, input.columns.fileBytes, count * BATCHES_PER_WORKER).map((run) => ({
    files: run,
  }));
  const common = {
    ...place,
    columns: sendColumns(LINK_COLUMNS.map((name) => [name, input.columns[name]])),
    batches: batches.map((batch) => batch.files),
    taken: new Int32Array(new SharedArrayBuffer(4 * batches.length)),
    heapBytes: Math.max(LINKER_HEAP_BYTES / count, LEAST_HEAP_BYTES),
  };
  const startOf = (worker: number) => Math.floor((worker * batches.length) / count);
  const replies = await Promise.all(
    Array.from({ length: count }, (_, i) => runWorker({ ...common, own: [startOf(i), startOf(i + 1)] }, signal)),
  );
  signal?.throwIfAborted();

  for (const reply of replies) {
    // Reading a manifest here makes the index depend on it, and shows whether it changed in between.
    if (!reply || [...reply.texts].some(([file, text]) => repo.read(file) !== text)) continue;
    for (const [batch, columns] of reply.batches) batches[batch].columns = receiveColumns(columns);
    for (const [path, detail] of reply.reports) repo.report(path, detail);
    problems.push(...reply.problems);
    modules.absorb(reply.learned);
  }
  return batches;
}

/** Undefined if it fails, for whatever reason: the main thread then links its files, and meets any real fault itself. */
async function runWorker(job: LinkJob, signal: AbortSignal | undefined): Promise<LinkReply | undefined> {
  let worker: Worker | undefined;
  try {
    worker = startThread("link", job, { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: 24 });
    const [reply] = await once(worker, "message", { signal });
    return reply;
  } catch {
    return undefined;
  } finally {
    await worker?.terminate();
  }
}

/** Into about `count` runs of equal size. */
function cut(files: readonly number[], fileBytes: Uint32Array, count: number): number[][] {
  const size = files.reduce((sum, file) => sum + fileBytes[file], 0) / count;
  const runs: number[][] = [];
  let room = 0;
  for (const file of files) {
    if (room <= 0) {
      runs.push([]);
      room = size;
    }
    runs.at(-1)!.push(file);
    room -= fileBytes[file];
  }
  return runs;
}
