import { accessSync, constants } from "node:fs";
import path from "node:path";
import { tuneCompilerFor } from "../extract/compiler-tuning.js";
import type { ParseJob } from "../extract/parse-job.js";
import { detectLanguage } from "../languages/detect.js";
import { GraftError } from "../model/errors.js";
import type { Facts, FactsNeed } from "../model/facts.js";
import { hashName } from "../model/hash.js";
import { Pace } from "../model/pace.js";
import type { Snapshot } from "../model/snapshot.js";
import { cacheIdentity } from "../store/cache-folder.js";
import { FactCache } from "../store/fact-cache.js";
import { type Index, loadIndex } from "../store/index-files.js";
import { OwnFolder } from "../store/own-folder.js";
import { statOf } from "../store/stamp.js";
import type { Project } from "./project.js";
import type { RefreshRequest } from "./refresh/attempt.js";
import { detectorFor, listFiles } from "./refresh/listing.js";
import type { RefreshResult } from "./refresh/pipeline.js";
import { refresh } from "./refresh/refresh.js";
import { examine } from "./refresh/sources.js";
import { gitLayoutAt, mainWorkTree } from "./root.js";
import { guessSourceBytes } from "./size-guess.js";
import type { FillReport, OtherTexts, Progress, RefreshOptions, Shard } from "./workspace.js";

/** A first index of less takes little memory on any thread. */
const SOURCE_WORTH_A_THREAD = 1024 * 1024;

/** All that a workspace does beyond answering from a fresh index. A warm query never loads it. */
export interface Indexer {
  refresh(request: RefreshRequest): Promise<RefreshResult>;
  factsOf(
    files: readonly { path: string; text: string }[],
    need: FactsNeed,
    signal: AbortSignal,
  ): Promise<(Facts | undefined)[]>;
  otherVersion(base: Index, others: OtherTexts, signal: AbortSignal): Promise<Snapshot>;
  fillSharedCache(shard: Shard, options?: RefreshOptions): Promise<FillReport>;
}

/** With `staysHere` it builds a first index on the calling thread, however large. */
export function createIndexer(project: Project, staysHere = false): Indexer {
  const sharedUrl = process.env.GRAFT_CACHE_URL?.trim();
  const facts = factFolder(project);
  const cache = new FactCache(facts, sharedUrl, project.warn);
  return {
    async refresh(request) {
      const bytes = request.previous ? 0 : guessSourceBytes(project.root);
      if (bytes >= SOURCE_WORTH_A_THREAD && !staysHere && isWritable(project.folder.location)) {
        const built = await (await import("./refresh/index-thread.js")).indexInWorker(project, request);
        if (built) return built;
      }
      // With no cache all will be parsed, so workers can start up during the listing.
      if (bytes && !sharedUrl && !cacheIdentity(facts)) (await import("../extract/pool.js")).parsePool().prepare(bytes);
      return refresh(project, cache, { ...request, onProgress: tuning(request.onProgress) });
    },
    factsOf: (files, need, signal) => cache.use(() => factsOf(project, cache, files, need, signal)),
    async otherVersion(base, others, signal) {
      const { otherVersion } = await import("./refresh/other-version.js");
      return cache.use(() => otherVersion(project, cache, base, others, new Pace(signal)));
    },
    async fillSharedCache(shard, options = {}) {
      if (sharedUrl) return cache.use(() => fill(project, cache, shard, options));
      throw new GraftError(
        "BAD_USAGE",
        "A shard fills a shared cache. Name one with GRAFT_CACHE_URL=redis://HOST:PORT.",
      );
    },
  };
}

/** Linked worktrees keep facts in the main work tree, unless the caller chose a folder or a sandbox forbids it. */
function factFolder({ root, folder }: Project): OwnFolder {
  const layout = folder.location === path.join(root, ".graft") ? gitLayoutAt(root) : undefined;
  const main = layout && mainWorkTree(layout);
  if (!main) return folder;
  const shared = path.join(main, ".graft");
  return isWritable(shared) ? new OwnFolder(shared) : folder;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(statOf(folder) ? folder : path.dirname(folder), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function tuning(onProgress: RefreshOptions["onProgress"]) {
  return (progress: Progress) => {
    tuneCompilerFor(progress.total);
    onProgress?.(progress);
  };
}

async function factsOf(
  { root, folder, settings }: Project,
  cache: FactCache,
  files: readonly { path: string; text: string }[],
  need: FactsNeed,
  signal: AbortSignal,
): Promise<(Facts | undefined)[]> {
  const { maxFileBytes: maxBytes, extensions } = await settings.config();
  const jobs = new Map<number, ParseJob>();
  for (const [i, { path, text }] of files.entries()) {
    const language = detectLanguage(path, extensions, () => text)?.name;
    const source = language && new TextEncoder().encode(text);
    if (source && source.length <= maxBytes) jobs.set(i, { language, source, size: source.length, maxBytes });
  }
  const facts = new Map<number, Facts | undefined>();
  // What a first index left in the cache has no hashes, and is parsed again for them.
  for (let wanted = [...jobs.keys()], distrust = false; wanted.length; distrust = true) {
    const { sources } = await cache.gather(
      wanted.map((i) => jobs.get(i)!),
      { pace: new Pace(signal), distrust },
    );
    for (const [job, { key, problem }] of sources.entries())
      facts.set(wanted[job], problem ? undefined : cache.facts(key));
    wanted = need === "hashes" ? wanted.filter((i) => facts.get(i)?.isHashed === false) : [];
  }
  cache.tidy(() => keysOnDisk(folder, root));
  return files.map((_, i) => facts.get(i));
}

function keysOnDisk(folder: OwnFolder, root: string): readonly string[] {
  const index = loadIndex(folder, root)?.index;
  return index?.root?.file?.readAll() ? index.columns.fileKey.all() : [];
}

async function fill(project: Project, cache: FactCache, shard: Shard, options: RefreshOptions): Promise<FillReport> {
  const pace = new Pace(options.signal);
  const config = await project.settings.config();
  const { listing } = await listFiles(project, pace, detectorFor(project, config));
  // The hash's high bits are the well-mixed ones.
  const mine = listing.indexed.filter((path) => (hashName(path) >>> 8) % shard.count === shard.index - 1);
  const jobs = mine.flatMap((path) => {
    const found = examine(project, path, config.maxFileBytes);
    return "key" in found ? [] : { ...found, language: listing.languageOf(path).name, skipsHashes: true };
  });
  const onProgress = tuning(options.onProgress);
  const { parsed, fromCache, uploaded } = await cache.gather(jobs, { pace, sharing: "fill", onProgress });
  return { files: mine.length, parsed, fromCache, uploaded };
}
