import { contentOf } from "../../extract/parse-job.js";
import { languageOfFile } from "../../graph/lookup.js";
import { createPolicy, type Policy } from "../../guard/policy.js";
import { decodeText } from "../../guard/text.js";
import { detectLanguage, mayBeScript } from "../../languages/detect.js";
import type { Language } from "../../languages/language.js";
import { isIndexed } from "../../languages/registry.js";
import { memoize } from "../../model/collections.js";
import type { Config } from "../../model/config.js";
import type { Pace } from "../../model/pace.js";
import type { Problem } from "../../model/snapshot.js";
import { lowerBound, positionIn, positionsIn } from "../../model/sorted.js";
import { TextColumn } from "../../model/text-column.js";
import { cacheIdentity, createCache } from "../../store/cache-folder.js";
import type { Index } from "../../store/index-files.js";
import type { OwnFolder } from "../../store/own-folder.js";
import type { Patch } from "../../store/patch.js";
import { discover } from "../discover.js";
import type { Project } from "../project.js";
import type { Attempt } from "./attempt.js";
import { builtManifests } from "./built-manifests.js";
import type { Changes } from "./draft.js";
import { examine } from "./sources.js";
import type { StampBook } from "./stamps.js";

/** The discovered files by what becomes of them, each list in path order. */
export interface Listing {
  indexed: readonly string[];
  other: readonly string[];
  opaque: readonly string[];
  problems: Problem[];
  /** Of an indexed file. */
  languageOf(path: string): Language;
}

type Detect = (path: string) => Language | undefined;

export async function listFiles(
  project: Project,
  pace: Pace,
  detect: Detect,
): Promise<{ listing: Listing; inputs: Map<string, number> }> {
  const { root, folder, warn } = project;
  const policy = listingPolicy(project);
  const { files, inputs, problems } = await discover({ root, graftDir: folder.location, policy, pace, warn });

  const [indexed, other, opaque]: string[][] = [[], [], []];
  const languages = new Map<string, Language>();
  for (const file of files) {
    if (pace.due) await pace.rest();
    const ban = policy.refusal(file)?.reason;
    if (ban === "SECRET" || ban === "GRAFTIGNORE") continue;
    const language = ban ? undefined : detect(file);
    if (isIndexed(language)) languages.set(file, language);
    (ban ? opaque : isIndexed(language) ? indexed : other).push(file);
  }
  for (const file of builtManifests(root, languages.values(), inputs))
    if (!files.includes(file) && !policy.refusal(file)) opaque.splice(lowerBound(opaque, file), 0, file);
  return { listing: { indexed, other, opaque, problems, languageOf: (path) => languages.get(path)! }, inputs };
}

/** For the listed files, none of which is refused as a build's output. */
export function listingPolicy({ settings }: Project): Policy {
  return createPolicy({ graftignore: settings.graftignore(), isGitIgnored: () => false });
}

/** Tells languages as the config and the files' first lines have it. With `stamps`, it stamps what it reads. */
export function detectorFor(project: Project, config: Config, stamps?: StampBook): Detect {
  const textOf = (path: string) => {
    const job = examine(project, path, config.maxFileBytes, stamps);
    try {
      return "key" in job ? undefined : decodeText(contentOf(job))?.text;
    } catch {
      return undefined;
    }
  };
  return (path) => detectLanguage(path, config.extensions, () => textOf(path));
}

/** The project's files, and each indexed one's number in `base`, or -1. It lists them only if the list may have changed. */
export async function findFiles({ project, config, moved, pace }: Attempt, base: Index | undefined, stamps: StampBook) {
  const before = base && listingOf(base);
  const detectAfresh = memoize(detectorFor(project, config, stamps));
  const asBefore = (path: string) =>
    before && positionIn(before.indexed, path) >= 0 ? before.languageOf(path) : undefined;
  const detect: Detect = (path) => (mayBeScript(path) && stamps.isUnmoved(path) ? asBefore(path) : detectAfresh(path));
  // An edit to a script's first line can move it from one list to the other.
  const scriptsHold = () =>
    [...(moved?.files ?? [])].every((path) => !mayBeScript(path) || detect(path) === asBefore(path));
  let listing = stamps.listingHolds && scriptsHold() ? before : undefined;
  if (!listing) {
    const began = Date.now();
    const listed = await listFiles(project, pace, detect);
    stamps.stampListing(listed.inputs, began);
    listing = listed.listing;
  }
  if (makeCache(project.folder)) stamps.noteRootMoved();
  const filesChanged = !before || !sameFiles(listing, before);
  if (!filesChanged) listing = { ...before, problems: listing.problems };
  return { listing, filesChanged, origin: positionsIn(before?.indexed ?? [], listing.indexed) };
}

/** The columns that follow from the paths alone, where they changed. */
export function pathColumns({ base, listing, filesChanged }: Changes): { languages: string[]; whole: Patch["whole"] } {
  if (base && !filesChanged) return { languages: base.meta.languages, whole: {} };
  const names = listing.indexed.map((path) => listing.languageOf(path).name);
  const languages = [...new Set(names)].sort();
  const whole = {
    path: TextColumn.of(listing.indexed),
    otherPath: TextColumn.of(listing.other),
    opaquePath: TextColumn.of(listing.opaque),
    language: Uint8Array.from(names, (name) => languages.indexOf(name)),
  };
  return { languages, whole };
}

export function listingOf({ columns, meta, snapshot }: Index): Listing {
  const [indexed, other, opaque] = [columns.path.all(), columns.otherPath.all(), columns.opaquePath.all()];
  const languageOf = (path: string) => languageOfFile(snapshot, snapshot.fileAt(path))!;
  return { indexed, other, opaque, problems: meta.problemsBy.listing, languageOf };
}

/** Made now, it is older than a tick of the clock by the end, and the root's stamp can settle. */
function makeCache(folder: OwnFolder): boolean {
  try {
    return !cacheIdentity(folder) && Boolean(createCache(folder));
  } catch {
    // Saving meets the same failure, and warns of it.
    return false;
  }
}

function sameFiles(a: Listing, b: Listing): boolean {
  if (a === b) return true;
  const sameLists = sameItems(a.indexed, b.indexed) && sameItems(a.other, b.other) && sameItems(a.opaque, b.opaque);
  return sameLists && a.indexed.every((path) => !mayBeScript(path) || a.languageOf(path) === b.languageOf(path));
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a === b || (a.length === b.length && a.every((item, i) => item === b[i]));
}
