// An index of the project as it was or would be with some files otherwise. It is a patch that is never saved.
import type { ParseJob } from "../../extract/parse-job.js";
import { detectLanguage, mayBeSource } from "../../languages/detect.js";
import type { Language } from "../../languages/language.js";
import { isIndexed } from "../../languages/registry.js";
import type { Pace } from "../../model/pace.js";
import type { Snapshot } from "../../model/snapshot.js";
import { positionIn, positionsIn } from "../../model/sorted.js";
import type { FactCache } from "../../store/fact-cache.js";
import { type Index, indexOf } from "../../store/index-files.js";
import type { Project } from "../project.js";
import { readAllowed, textOrNothing } from "../read.js";
import type { OtherTexts } from "../workspace.js";
import { draftOf } from "./draft.js";
import { listingOf, listingPolicy } from "./listing.js";
import { indexDraft } from "./pipeline.js";

export async function otherVersion(
  project: Project,
  cache: FactCache,
  base: Index,
  others: OtherTexts,
  pace: Pace,
): Promise<Snapshot> {
  const { root, settings } = project;
  const config = await settings.config();
  const manifests = new Set(base.columns.manifestPath.all());
  const texts = new Map<string, string | undefined>();
  const languages = new Map<string, Language>();
  for (const [path, read] of others) {
    if (!mayBeSource(path, config.extensions) && !manifests.has(path)) continue;
    const text = await read();
    const language = text === undefined ? undefined : detectLanguage(path, config.extensions, () => text);
    texts.set(path, text);
    if (isIndexed(language)) languages.set(path, language);
  }

  const present = [...languages.keys()];
  const before = listingOf(base);
  const indexed = [...before.indexed.filter((path) => !texts.has(path)), ...present].sort();
  const origin = positionsIn(before.indexed, indexed);
  const jobs = present.map((path): ParseJob => {
    const source = new TextEncoder().encode(texts.get(path));
    return { language: languages.get(path)!.name, source, size: source.length, maxBytes: config.maxFileBytes };
  });
  const { sources } = await cache.gather(jobs, { pace });
  const changes = {
    listing: { ...before, indexed, languageOf: (path: string) => languages.get(path) ?? before.languageOf(path) },
    base,
    origin,
    changed: new Map(present.map((path, job) => [positionIn(indexed, path), sources[job]])),
    filesChanged:
      indexed.length !== before.indexed.length ||
      origin.includes(-1) ||
      present.some((path) => languages.get(path) !== before.languageOf(path)),
    manifestsChanged: [...texts.keys()].some((path) => manifests.has(path)),
  };
  const policy = listingPolicy(project);
  const read = (path: string) =>
    texts.has(path) ? texts.get(path) : textOrNothing(() => readAllowed(root, policy, path));
  const draft = draftOf(changes, cache, pace);
  const built = await indexDraft(draft, { project, config, resolvers: undefined }, { read, report() {} });
  return indexOf(built.layers, { ...base.meta, languages: built.languages }).snapshot;
}
