import { lstatSync } from "node:fs";
import path from "node:path";
import type { ParseJob } from "../../extract/parse-job.js";
import { linkTarget } from "../../guard/paths.js";
import type { Language } from "../../languages/language.js";
import { GraftError } from "../../model/errors.js";
import type { Source } from "../../store/fact-cache.js";
import type { Index } from "../../store/index-files.js";
import { statOf } from "../../store/stamp.js";
import type { Project } from "../project.js";
import type { Attempt } from "./attempt.js";
import type { StampBook } from "./stamps.js";

type Unparsed = Omit<ParseJob, "language">;

const UNCHANGED: Source = { key: "", size: 0 };

/** Looks into each file whose stamp moved, and sees to it that the cache holds the facts of those whose content did too. */
export async function parseChanged(
  { project, cache, config, pace, distrust, onProgress }: Attempt,
  { indexed: paths, languageOf }: { indexed: readonly string[]; languageOf(path: string): Language },
  base: Index | undefined,
  origin: Int32Array,
  stamps: StampBook,
) {
  const changed = new Map<number, Source>();
  const jobs: ParseJob[] = [];
  const fileOfJob: number[] = [];
  for (const file of stamps.toExamine(paths, origin)) {
    if (pace.due) await pace.rest();
    const found = examine(project, paths[file], config.maxFileBytes, stamps);
    if ("key" in found) changed.set(file, found);
    else {
      jobs.push({ ...found, language: languageOf(paths[file]).name, skipsHashes: !base });
      fileOfJob.push(file);
    }
  }

  const asBefore = (job: number, key: string) => {
    const from = origin[fileOfJob[job]];
    return from >= 0 && base?.columns.fileKey.at(from) === key ? UNCHANGED : undefined;
  };
  const { sources, parsed, fromCache } = await cache.gather(jobs, {
    pace,
    distrust,
    onProgress,
    sharing: base ? "if-many" : "always",
    known: base && asBefore,
  });
  for (const [job, source] of sources.entries()) {
    // Such a failure says nothing of the content.
    if (source.transient) stamps.retry(paths[fileOfJob[job]], source.transient !== "no grammar");
    if (source !== UNCHANGED) changed.set(fileOfJob[job], source.transient ? { ...source, key: "" } : source);
  }
  return { changed, parsed, fromCache };
}

/** Stamps a file and gives the job that reads it, or why it is skipped. */
export function examine(project: Project, file: string, maxBytes: number, stamps?: StampBook): Unparsed | Source {
  const { root } = project;
  const absolute = `${root}/${file}`;
  const lookedAt = Date.now();
  const own = lstatOf(absolute);
  const stats = own?.isSymbolicLink() ? statOf(absolute) : own;
  stamps?.stamp(file, stats, lookedAt);

  const size = stats?.isFile() ? stats.size : 0;
  const job = { source: absolute, size, maxBytes };
  const skip = (problem: string, size = 0): Source => ({ key: "", size, problem });
  if (own?.isSymbolicLink()) {
    try {
      const target = linkTarget(root, file);
      if (project.settings.policy().refusal(target)) return skip("a symlink to a withheld file");
      if (!stats) return skip("a symlink to nothing");
      job.source = path.join(root, target);
    } catch (error) {
      const leaves = error instanceof GraftError && error.code === "OUTSIDE_ROOT";
      return skip(leaves ? "a symlink that leaves the project" : "a symlink that cannot be followed");
    }
  }
  if (!stats) return skip("vanished, or its name is not UTF-8");
  if (!stats.isFile()) return skip("not a regular file");
  if (size > maxBytes) return skip(`${size} bytes, over maxFileBytes, which is ${maxBytes}`, size);
  return job;
}

function lstatOf(file: string) {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}
