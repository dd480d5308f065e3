// Every worker runs the CLI's script, and so starts from its code cache; src/cli/thread.ts gives it its work.
import { type ResourceLimits, Worker, workerData } from "node:worker_threads";
import { IS_CLI, installedFile } from "../model/install.js";

export type ThreadRole = "parse" | "link" | "index";

export function startThread(
  role: ThreadRole,
  job: unknown,
  resourceLimits: ResourceLimits,
  script = installedFile("dist", "graft.cjs"),
): Worker {
  const data = { job, ownsProcess: ownsProcess() };
  // The host's flags, such as --input-type, need not suit a worker.
  return new Worker(script, { argv: ["thread", role], execArgv: [], resourceLimits, workerData: data });
}

/** The process is Graft's own, and no library's host. */
export function ownsProcess(): boolean {
  return IS_CLI && (workerData?.ownsProcess ?? true);
}
