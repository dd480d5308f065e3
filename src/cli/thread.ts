import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { ThreadRole } from "../extract/threads.js";

const ROLES: Record<ThreadRole, () => Promise<{ work(port: MessagePort, job: never): Promise<void> }>> = {
  parse: () => import("../extract/parse-worker.js"),
  link: () => import("../workspace/refresh/link-worker.js"),
  index: () => import("../workspace/refresh/index-worker.js"),
};

/** Does the work of a thread that `startThread` started. False on the main thread. */
export async function runThread(role: string): Promise<boolean> {
  if (parentPort) await (await ROLES[role as ThreadRole]()).work(parentPort, workerData.job as never);
  return parentPort !== null;
}
