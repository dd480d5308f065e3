import type { RepoFiles } from "../../languages/language.js";
import { type Index, type IndexState, indexOf, patched } from "../../store/index-files.js";
import type { Part } from "../../store/patch.js";
import { createRepoFiles } from "../repo-files.js";
import type { RefreshReport } from "../workspace.js";
import type { Attempt } from "./attempt.js";
import { type Draft, draftOf } from "./draft.js";
import type { LinkContext, Links } from "./linking.js";
import { findFiles, pathColumns } from "./listing.js";
import { Manifests } from "./manifests.js";
import { metaOf } from "./meta.js";
import { buildOtherRows } from "./other-rows.js";
import { buildOwnRows } from "./own-rows.js";
import { parseChanged } from "./sources.js";
import { StampBook } from "./stamps.js";

export interface RefreshResult {
  state: Required<IndexState>;
  report: RefreshReport;
  resolvers: Attempt["resolvers"];
}

/** From the files on disk to an index. With an earlier index, each step redoes only what changed and adds it as a patch. */
export async function runPipeline(attempt: Attempt): Promise<RefreshResult> {
  const { project, cache, config, previous, moved, pace } = attempt;
  const settings = JSON.stringify([
    project.settings.graftignore(),
    config.maxFileBytes,
    config.tests,
    config.extensions,
  ]);
  const base = previous?.index.meta.settings === settings ? previous.index : undefined;
  const inputs = previous?.inputs;
  const stamps = new StampBook(project.root, base && inputs && moved && { columns: base.columns, inputs, moved });

  // List the files, and read those whose stamps moved: source through the parser or the fact cache, the rest as text.
  const { listing, origin, filesChanged } = await findFiles(attempt, base, stamps);
  const [{ changed, parsed, fromCache }, other] = await Promise.all([
    parseChanged(attempt, listing, base, origin, stamps),
    buildOtherRows(attempt, listing.other, base, stamps),
  ]);
  const manifests = new Manifests(project, stamps);
  const manifestsChanged = manifests.survey(listing, base, filesChanged);
  cache.releaseParsers();

  const finish = (index: Index, links?: Links): RefreshResult => ({
    state: { index, inputs: stamps.toInputs(attempt.settingsText, index.columns) },
    report: { parsed, fromCache, linked: links?.files.length ?? 0 },
    resolvers: (links ?? attempt).resolvers,
  });
  const listsAlike = JSON.stringify(listing.problems) === JSON.stringify(base?.meta.problemsBy.listing);
  if (base && listsAlike && !filesChanged && !manifestsChanged && changed.size === 0) {
    const meta = { ...base.meta, builtAt: Date.now() };
    return finish(other ? indexOf(patched(base, { parts: { other }, whole: {} }), meta) : base);
  }

  const draft = draftOf({ listing, base, origin, changed, filesChanged, manifestsChanged }, cache, pace);
  const { layers, languages, own, links } = await indexDraft(draft, attempt, manifests, other);
  const linked = patched(layers, { parts: {}, whole: manifests.columns(base) });

  // Ranks are worked out when they are first read.
  const meta = metaOf(draft, { settings, languages, own, links, manifests: manifests.problems });
  cache.tidy(() => linked.columns.fileKey.all());
  return finish(indexOf(linked, meta), links);
}

/** The steps that follow once it is known what changed. `other` is the rows of the text files that are not source. */
export async function indexDraft(
  draft: Draft,
  context: LinkContext & Pick<Attempt, "config">,
  manifests: Pick<RepoFiles, "read" | "report">,
  other?: Part,
) {
  // Turn each changed file's facts into rows.
  const { languages, whole } = pathColumns(draft);
  const own = await buildOwnRows(draft, context.config.tests);
  const unlinked = patched(draft.base, { parts: { own: own.part, ...(other && { other }) }, whole });

  // Bind the references of those files, and of the files whose look-ups now give something else.
  const { linkFiles } = await import("./linking.js");
  const repo = createRepoFiles(context.project.root, unlinked.columns, languages, manifests);
  const links = await linkFiles(context, draft, repo, unlinked.columns, languages);
  const bound = patched(unlinked, { ...links.patch, whole: {} });

  // Add what frameworks' rules find: routes, and the links that go through URLs and other strings.
  const { applyFrameworks } = await import("./frameworks.js");
  const layers = patched(bound, await applyFrameworks(draft, repo, bound.columns, links));
  return { layers, languages, own: own.problems, links };
}
