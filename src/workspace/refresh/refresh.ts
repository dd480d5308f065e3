import { GraftError, messageOf } from "../../model/errors.js";
import type { FactCache } from "../../store/fact-cache.js";
import type { IndexState } from "../../store/index-files.js";
import { saveIndex } from "../../store/save-index.js";
import type { Project } from "../project.js";
import type { RefreshReport } from "../workspace.js";
import type { Attempt, RefreshRequest } from "./attempt.js";
import { draftOf, LostFacts } from "./draft.js";
import { changesNothing, type Survey, survey } from "./survey.js";

export interface RefreshResult {
  state: Required<IndexState>;
  report: RefreshReport;
}

/** Brings an index up to date and saves it. If facts turn out to be lost, each further try takes less on trust. */
export async function refresh(project: Project, cache: FactCache, request: RefreshRequest): Promise<RefreshResult> {
  const incremental: Attempt = { ...request, project, cache, config: await project.settings.config(), distrust: false };
  const cold = { ...incremental, previous: undefined, moved: undefined };
  for (const attempt of [incremental, cold, { ...cold, distrust: true }]) {
    try {
      const result = await cache.use(() => update(attempt));
      save(project, result.state);
      return result;
    } catch (error) {
      if (!(error instanceof LostFacts)) throw error;
    }
  }
  throw new GraftError("UNREADABLE", "The fact cache changes while it is read. Delete .graft/cache and ask again.");
}

async function update(attempt: Attempt): Promise<RefreshResult> {
  const { project, config, previous } = attempt;
  const settings = JSON.stringify([project.settings.graftignore(), config.maxFileBytes, config.tests]);
  const isWhole = previous?.index.file?.readAll() ?? true;
  const base = isWhole && previous?.index.meta.settings === settings ? previous.index : undefined;

  const found = await survey(attempt, base);
  const { index, linked } =
    base && changesNothing(found.changes) ? { index: base, linked: 0 } : await rebuild(attempt, found, settings);
  if (found.madeCache) found.stamps.restampRoot();
  return {
    state: { index, inputs: found.stamps.toInputs(attempt.settingsText) },
    report: { parsed: found.parsed, fromCache: found.fromCache, linked },
  };
}

async function rebuild(attempt: Attempt, { changes, manifests }: Survey, settings: string) {
  const { project, cache, config, pace } = attempt;
  cache.releaseParsers();
  const { assemble } = await import("./assemble.js");
  const draft = draftOf(changes, cache, pace);
  const built = await assemble(draft, { root: project.root, settings, testPatterns: config.tests, manifests });
  cache.tidy(() => built.index.columns.fileKey.all());
  return built;
}

function save({ folder, root, warn }: Project, { index, inputs }: Required<IndexState>): void {
  try {
    saveIndex(folder, root, index, inputs);
  } catch (error) {
    warn(`${messageOf(error)} Answering from memory.`);
  }
}
