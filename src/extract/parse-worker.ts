import { on } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { type ParseJob, runJob } from "./parse-job.js";
import { startRuntime } from "./runtime.js";

/** One reply a job, in order, so that the pool knows which file a worker died on. */
export async function work(port: MessagePort): Promise<void> {
  const batches = on(port, "message") as AsyncIterable<[ParseJob[]]>;
  await startRuntime();
  port.postMessage("ready");
  for await (const [jobs] of batches) {
    for (const job of jobs) {
      const { facts, ...outcome } = await runJob(job);
      const moved = outcome.sentTree?.nodes ?? (outcome.record?.buffer as ArrayBuffer | undefined);
      port.postMessage(outcome, moved ? [moved] : []);
    }
  }
}
