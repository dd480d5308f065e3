// Preloaded into each thread of a process. On exit, one adds a line with the CPU time that went by while its workers
// parsed or linked, and the main thread's line has the total.
const { appendFileSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
let [workers, sharedMs, sharedSince] = [0, 0, 0];

process.on("worker", (worker) => {
  if (workers++ === 0) sharedSince = cpuMs();
  // Its exit is seen only when this thread next rests, so the request to end counts instead. The worker that builds a
  // first index ends by itself, and so counts as serial.
  const terminate = worker.terminate.bind(worker);
  worker.terminate = () => {
    if (--workers === 0) sharedMs += cpuMs() - sharedSince;
    return terminate();
  };
});
process.on("exit", () => {
  appendFileSync(
    process.env.SERIAL_SHARE_FILE,
    `${JSON.stringify({ sharedMs, totalMs: isMainThread ? cpuMs() : 0 })}\n`,
  );
});
