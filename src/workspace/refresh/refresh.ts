import type { ParseJob } from "../../extract/parse-job.js";
import type { Config } from "../../model/config.js";
import { GraftError, messageOf } from "../../model/errors.js";
import type { Facts } from "../../model/facts.js";
import type { Pace } from "../../model/pace.js";
import { FileFlag } from "../../model/snapshot.js";
import type { FactCache, Source } from "../../store/fact-cache.js";
import type { Index, IndexState } from "../../store/index-files.js";
import { saveIndex } from "../../store/save-index.js";
import type { Project } from "../project.js";
import type { Progress, RefreshReport } from "../workspace.js";
import { type Draft, LostFacts } from "./draft.js";
import { type Listing, listFiles, listingOf, sameFiles } from "./listing.js";
import { Manifests } from "./manifests.js";
import { preludeJobs } from "./preludes.js";
import { examine } from "./sources.js";
import { StampBook } from "./stamps.js";

export interface RefreshRequest {
  previous: IndexState | undefined;
  /** The previous inputs that moved; undefined if none of them can be relied on. */
  moved: number[] | undefined;
  settingsText: string;
  pace: Pace;
  onProgress(progress: Progress): void;
}

export interface RefreshResult {
  state: Required<IndexState>;
  report: RefreshReport;
}

interface Attempt extends RefreshRequest {
  project: Project;
  cache: FactCache;
  config: Config;
  /** Parse everything, whatever the caches hold. */
  distrust: boolean;
}

/** Brings an index up to date and saves it. If facts turn out to be lost, each further try takes less on trust. */
export async function refresh(project: Project, cache: FactCache, request: RefreshRequest): Promise<RefreshResult> {
  const attempt: Attempt = { ...request, project, cache, config: await project.settings.config(), distrust: false };
  const cold = { ...attempt, previous: undefined, moved: undefined };
  for (const next of [attempt, cold, { ...cold, distrust: true }]) {
    try {
      const result = await cache.use(() => update(next));
      save(project, result.state);
      return result;
    } catch (error) {
      if (!(error instanceof LostFacts)) throw error;
    }
  }
  throw new GraftError(
    "UNREADABLE",
    "The fact cache keeps changing while it is read. Delete .graft/cache and ask again.",
  );
}

async function update(attempt: Attempt): Promise<RefreshResult> {
  const { project, cache, config, previous, pace } = attempt;
  const settings = JSON.stringify([project.settings.graftignore(), config.maxFileBytes, config.tests]);
  const isUsable = previous && (previous.index.file?.readAll() ?? true) && previous.index.meta.settings === settings;
  const base = isUsable ? previous.index : undefined;
  const stamps = new StampBook(project.root, base && previous?.inputs, attempt.moved);

  const listing = base && stamps.listingHolds ? listingOf(base) : await listAndStamp(project, stamps, pace);
  const filesChanged = !base || !sameFiles(listing, listingOf(base));
  const origin = Int32Array.from(listing.indexed, (path, file) =>
    filesChanged ? (base?.snapshot.fileAt(path) ?? -1) : file,
  );
  const { changed, parsed, fromCache } = await findChanged(attempt, listing, base, origin, stamps);
  const manifests = new Manifests(project, stamps);
  const manifestsChanged = manifests.survey(listing, base, filesChanged);

  const sameProblems = JSON.stringify(listing.problems) === JSON.stringify(base?.meta.listingProblems);
  let built = base && sameProblems && !filesChanged && !manifestsChanged && !changed.size && { index: base, linked: 0 };
  if (!built) {
    const [{ assemble }, preludes] = await Promise.all([import("./assemble.js"), gatherPreludes(attempt, listing)]);
    const draft = { listing, base, origin, changed, filesChanged, manifestsChanged, pace };
    built = await assemble(
      { ...draft, ...factReaders(cache, draft) },
      {
        root: project.root,
        settings,
        testPatterns: config.tests,
        manifests,
        prelude: ({ prelude = "" }) => factsOf(cache, preludes.get(prelude)),
      },
    );
    const { fileKey } = built.index.columns;
    cache.tidy(() => fileKey.all().concat([...preludes.values()].map(({ key }) => key)));
  }
  const state = { index: built.index, inputs: stamps.toInputs(attempt.settingsText) };
  return { state, report: { parsed, fromCache, linked: built.linked } };
}

async function listAndStamp(project: Project, stamps: StampBook, pace: Pace): Promise<Listing> {
  const began = Date.now();
  const { listing, inputs } = await listFiles(project, pace);
  stamps.stampListing(inputs, began);
  return listing;
}

/** Looks into each file whose stamp moved, and gets the facts of those whose content did too. */
async function findChanged(
  attempt: Attempt,
  listing: Listing,
  base: Index | undefined,
  origin: Int32Array,
  stamps: StampBook,
) {
  const { project, cache, config, pace, distrust } = attempt;
  const changed = new Map<number, Source>();
  const jobs: ParseJob[] = [];
  const files: number[] = [];
  for (const [file, path] of listing.indexed.entries()) {
    if (origin[file] >= 0 && stamps.keep(path)) continue;
    if (pace.due) await pace.rest();
    const found = examine(project, path, config.maxFileBytes, stamps);
    if ("key" in found) changed.set(file, found);
    else files[jobs.push(found) - 1] = file;
  }

  const unchanged: Source = { key: "", size: 0 };
  const { sources, parsed, fromCache } = await cache.gather(jobs, {
    pace,
    distrust,
    sharing: base ? "if-many" : "always",
    known:
      base &&
      ((job, key) =>
        origin[files[job]] >= 0 && base.columns.fileKey.at(origin[files[job]]) === key ? unchanged : undefined),
    onProgress: (parsed, total) => attempt.onProgress({ parsed, total }),
  });
  for (const [job, source] of sources.entries()) if (source !== unchanged) changed.set(files[job], source);
  return { changed, parsed, fromCache };
}

async function gatherPreludes(
  { cache, pace, distrust, previous }: Attempt,
  listing: Listing,
): Promise<Map<string, Source>> {
  const jobs = preludeJobs(listing.indexed);
  const { sources } = await cache.gather([...jobs.values()], {
    pace,
    distrust,
    sharing: previous ? "if-many" : "always",
  });
  return new Map([...jobs.keys()].map((name, job) => [name, sources[job]]));
}

/** Each file's facts are decoded once, for the rows and the linker alike. */
function factReaders(cache: FactCache, { base, origin, changed }: Pick<Draft, "base" | "origin" | "changed">) {
  const decoded = new Map<number, Facts | undefined>();
  const factsInBase = (file: number) => {
    const { fileFlags, fileKey } = base!.columns;
    return fileFlags[file] & FileFlag.Skipped ? undefined : factsOf(cache, { key: fileKey.at(file), size: 0 });
  };
  const facts = (file: number) => {
    if (!decoded.has(file)) {
      decoded.set(file, changed.has(file) ? factsOf(cache, changed.get(file)) : factsInBase(origin[file]));
    }
    return decoded.get(file);
  };
  return { facts, factsInBase };
}

function factsOf(cache: FactCache, source: Source | undefined): Facts | undefined {
  if (!source || source.problem !== undefined) return undefined;
  const facts = cache.facts(source.key);
  if (!facts) throw new LostFacts();
  return facts;
}

function save({ folder, root, warn }: Project, { index, inputs }: Required<IndexState>): void {
  try {
    saveIndex(folder, root, index, inputs);
  } catch (error) {
    warn(`${messageOf(error)} Answering from memory.`);
  }
}
