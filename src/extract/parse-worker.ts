import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { type ParseJob, runJob } from "./parse-job.js";

// One reply a job, in order, so that the pool knows which file a worker died on.
const port = parentPort!;
const batches = on(port, "message") as AsyncIterable<[ParseJob[]]>;
await import("./extract.js");
port.postMessage("ready");
for await (const [jobs] of batches) {
  for (const job of jobs) {
    const outcome = await runJob(job);
    port.postMessage(outcome, outcome.record ? [outcome.record.buffer as ArrayBuffer] : []);
  }
}
