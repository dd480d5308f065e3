// Builds a first index on a thread of its own. Much of what that allocates survives, so V8 grows the young generation to
// its limit, and only a worker's limit can be set. A server also stays responsive, and gets all of that memory back.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { expectFlagsToChange, isShortRun } from "../../extract/compiler-tuning.js";
import { startThread } from "../../extract/threads.js";
import { loadIndex } from "../../store/index-files.js";
import type { Project } from "../project.js";
import type { Progress, RefreshReport } from "../workspace.js";
import type { RefreshRequest } from "./attempt.js";
import type { RefreshResult } from "./pipeline.js";

const YOUNG_GENERATION_MB = 24;

export interface IndexJob {
  root: string;
  graftDir: string;
  extraPatterns: readonly string[];
  settingsText: string;
  isShortRun: boolean;
}

interface Built {
  id: string;
  report: RefreshReport;
}

export type IndexNews = { progress: Progress } | { warning: string } | Built;

/** Each has parsers of its own, so a process runs one at a time. */
let isRunning = false;

/** Undefined if it leaves no index on disk, for whatever reason: the caller then does the work, and meets any real fault itself. */
export async function indexInWorker(project: Project, request: RefreshRequest): Promise<RefreshResult | undefined> {
  if (isRunning) return undefined;
  isRunning = true;
  const built = await runWorker(project, request);
  isRunning = false;
  request.pace.signal?.throwIfAborted();
  const { index, inputs } = (built && loadIndex(project.folder, project.root)) ?? {};
  // Another process's index may be older than this call.
  if (built && inputs && index?.meta.id === built.id)
    return { state: { index, inputs }, report: built.report, resolvers: undefined };
  index?.root?.file?.close();
  return undefined;
}

async function runWorker(
  { root, folder, settings: { extraPatterns }, warn }: Project,
  { settingsText, onProgress, pace }: RefreshRequest,
): Promise<Built | undefined> {
  const job: IndexJob = { root, graftDir: folder.location, extraPatterns, settingsText, isShortRun: isShortRun() };
  let worker: Worker | undefined;
  let built: Built | undefined;
  try {
    worker = startThread("index", job, { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB });
    worker.on("message", (news: IndexNews) => {
      if ("progress" in news) onProgress(news.progress);
      else if ("warning" in news) warn(news.warning);
      else built = news;
    });
    expectFlagsToChange();
    await once(worker, "exit", { signal: pace.signal });
  } catch {
    await worker?.terminate();
  }
  return built;
}
