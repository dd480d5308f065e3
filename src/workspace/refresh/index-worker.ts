import type { MessagePort } from "node:worker_threads";
import { expectShortRun } from "../../extract/compiler-tuning.js";
import { Pace } from "../../model/pace.js";
import { OwnFolder } from "../../store/own-folder.js";
import { isGitIgnored } from "../git-ignored.js";
import { createIndexer } from "../indexer.js";
import { Settings } from "../settings.js";
import type { Progress } from "../workspace.js";
import type { IndexJob, IndexNews } from "./index-thread.js";

const PROGRESS_EVERY_MS = 50;

export async function work(port: MessagePort, job: IndexJob): Promise<void> {
  const { root, graftDir, extraPatterns, settingsText } = job;
  const tell = (news: IndexNews) => port.postMessage(news);
  if (job.isShortRun) expectShortRun();
  const folder = new OwnFolder(graftDir, root);
  const settings = new Settings(root, folder, extraPatterns, (file) => isGitIgnored(root, file));
  const indexer = createIndexer({ root, folder, settings, warn: (warning) => tell({ warning }) }, true);
  let toldAt = 0;
  const onProgress = (progress: Progress) => {
    if (progress.parsed < progress.total && Date.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = Date.now();
    tell({ progress });
  };
  const request = { previous: undefined, moved: undefined, settingsText, pace: new Pace(), onProgress };
  const { state, report } = await indexer.refresh(request);
  tell({ id: state.index.meta.id, report });
  // In a worker this ends only the thread, and unlike `terminate` it lets the launcher save its code cache.
  process.exit();
}
