import { redact } from "../guard/redact.js";
import { filesOfCommit, filesSince } from "./changed-files.js";
import { type FileCommit, logOfFile } from "./file-log.js";
import { type HistoryHost, shallowCommits } from "./host.js";
import { findOrigins, readSource } from "./origins.js";
import { inOrder, type Source, type Span, type Version } from "./spans.js";
import { type Step, stepBack } from "./step-back.js";
import type { SymbolEvent, Trail } from "./symbol-history.js";

interface Trace {
  host: HistoryHost;
  /** By track. */
  trails: Trail[];
  /** What was found for the same symbols at an earlier HEAD. */
  known: readonly (Trail | undefined)[];
  shallow: Set<string>;
  /** Each `commit track` that was dealt with. */
  visited: Set<string>;
  signal?: AbortSignal;
}

/** Where a walk through one path's history begins. */
interface Start {
  commit: string;
  version: Version;
}

/** How many commits' blobs are asked for ahead of their use. */
const READ_AHEAD = 16;

/** The history of each traced symbol of a work-tree file, back to where it began and through every path that it had. */
export async function traceSymbols(
  host: HistoryHost,
  head: string,
  current: Version,
  known: Trace["known"],
  signal?: AbortSignal,
): Promise<Trail[]> {
  const trails = known.map((): Trail => ({ events: [], uncommitted: true }));
  const trace = { host, trails, known, shallow: new Set(shallowCommits(host)), visited: new Set<string>(), signal };
  const starts = await walk(trace, { commit: head, version: current }, true);
  const unplaced = onlyTracks(current, (track) => trails[track].anchor === undefined);
  if (tracksOf(unplaced).length) {
    const moved = await findOrigins(host, unplaced, await filesSince(host.root, head, signal));
    starts.push(...moved.map(({ older }) => ({ commit: head, version: older })));
  }
  for (const start of starts) starts.push(...(await walk(trace, start, false)));
  for (const trail of trails) {
    trail.events = [...new Map(trail.events.map((event) => [event.sha, event])).values()].sort(
      (a, b) => b.time - a.time,
    );
  }
  return trails;
}

/** Goes through one path's commits for as long as a traced symbol is in them. Gives the places that symbols came from. */
async function walk(trace: Trace, start: Start, fromWorkTree: boolean): Promise<Start[]> {
  const { host, signal } = trace;
  const origins: Start[] = [];
  const pending = new Map<string, Version>();
  const seen = new Map<string, FileCommit>();
  for await (const commits of logOfFile(host.root, start.commit, start.version.source.path, signal)) {
    while (commits.length) {
      signal?.throwIfAborted();
      const batch = commits.splice(0, READ_AHEAD);
      const sources = batch.map((commit) => sourcesBefore(host, commit));
      for (const [i, commit] of batch.entries()) {
        if (!seen.size) {
          const first = fromWorkTree ? await committed(trace, start.version, commit) : start.version;
          if (first) pending.set(commit.sha, first);
        }
        seen.set(commit.sha, commit);
        // With equal or skewed dates git can list a commit before one of its children, so it is taken up again.
        for (const [sha, version] of pending) {
          const ready = seen.get(sha);
          if (!ready) continue;
          pending.delete(sha);
          const before = await (ready === commit ? sources[i] : sourcesBefore(host, ready));
          origins.push(...(await visit(trace, ready, version, before, pending)));
        }
        if (!pending.size) return origins;
      }
    }
  }
  return origins;
}

function sourcesBefore(host: HistoryHost, commit: FileCommit): Promise<(Source | undefined)[]> {
  const sources = Promise.all(commit.before.map((side) => readSource(host, side)));
  // The walk may end before it needs them.
  sources.catch(() => {});
  return sources;
}

/** The work tree's symbols as the file's latest commit has them. */
async function committed({ host, trails }: Trace, current: Version, commit: FileCommit): Promise<Version | undefined> {
  const source = await readSource(host, commit.after);
  if (!source) return undefined;
  const { older, edits } = await stepBack(current, source);
  for (const span of older.spans) {
    for (const track of span.tracks) {
      Object.assign(trails[track], { anchor: anchorOf(commit, span), uncommitted: edits.has(track) });
    }
  }
  return older;
}

/** Records what one commit did to the traced symbols, and hands them on to its parents. */
async function visit(
  trace: Trace,
  commit: FileCommit,
  arrived: Version,
  sources: (Source | undefined)[],
  pending: Map<string, Version>,
): Promise<Start[]> {
  const { host, trails } = trace;
  const version = onlyTracks(arrived, (track, span) => isNew(trace, commit, track, span));
  const steps: Step[] = [];
  for (const [i, source] of sources.entries()) {
    if (!source) continue;
    const step = await stepBack(version, source);
    steps.push(step);
    const parent = commit.parents[i];
    if (tracksOf(step.older).length) pending.set(parent, joined(pending.get(parent), step.older));
  }

  const inParents = steps.map((step) => new Set(tracksOf(step.older)));
  const lost = onlyTracks(version, (track) => !inParents.some((tracks) => tracks.has(track)));
  const unreadable = commit.before.some((side, i) => side && !sources[i]);
  const cut = trace.shallow.has(commit.sha) ? "shallow" : unreadable ? "unreadable" : undefined;
  const searched = tracksOf(lost).length > 0 && !cut;
  const moves = searched ? await findOrigins(host, lost, await filesOfCommit(host.root, commit.sha)) : [];

  for (const span of version.spans) {
    for (const track of span.tracks) {
      const holders = steps.filter((_, i) => inParents[i].has(track));
      const move = moves.find((step) => tracksOf(step.older).includes(track));
      let changes: SymbolEvent["changes"] | undefined;
      if (move) changes = ["moved", ...(move.edits.get(track) ?? [])];
      else if (!holders.length) changes = cut ? [] : ["added"];
      // A merge made a version of its own only if no parent has it.
      else if (holders.every((step) => step.edits.has(track)))
        changes = steps.length > 1 ? ["merged"] : steps[0].edits.get(track);
      if (cut && !holders.length) trails[track].cut = cut;
      if (changes) trails[track].events.push(eventOf(commit, version.source.path, span, changes));
    }
  }
  return moves.map(({ older }) => ({ commit: `${commit.sha}^`, version: older }));
}

/** Whether the symbol's history from this commit on is still to be found. If it is known, it is taken over. */
function isNew({ trails, known, visited }: Trace, commit: FileCommit, track: number, span: Span): boolean {
  const key = `${commit.sha} ${track}`;
  if (visited.has(key)) return false;
  visited.add(key);
  const earlier = known[track];
  if (earlier?.anchor !== anchorOf(commit, span)) return true;
  trails[track].events.push(...earlier.events);
  trails[track].cut ??= earlier.cut;
  return false;
}

function anchorOf(commit: FileCommit, span: Span): string {
  return `${commit.sha} ${span.line}`;
}

function eventOf(commit: FileCommit, path: string, span: Span, changes: SymbolEvent["changes"]): SymbolEvent {
  const { sha, time, date, author, subject } = commit;
  const { signature, line: startLine, endLine } = span;
  return { sha, time, date, author, subject: redact(subject), changes, path, signature, startLine, endLine };
}

function tracksOf(version: Version): number[] {
  return version.spans.flatMap((span) => span.tracks);
}

function onlyTracks({ source, spans }: Version, keep: (track: number, span: Span) => boolean): Version {
  const thinned = (span: Span) => ({ ...span, tracks: span.tracks.filter((track) => keep(track, span)) });
  return { source, spans: spans.map((span) => (span.tracks.length ? thinned(span) : span)) };
}

/** One version that two branches led back to, with the traced symbols of both. */
function joined(known: Version | undefined, found: Version): Version {
  if (!known) return found;
  const tracked = new Set(tracksOf(known));
  const more = onlyTracks(found, (track) => !tracked.has(track)).spans.filter((span) => span.tracks.length);
  return { source: known.source, spans: inOrder([...known.spans, ...more]) };
}
