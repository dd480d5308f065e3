import { redact } from "../guard/redact.js";
import { filesOfCommit, filesSince } from "./changed-files.js";
import { type FileCommit, logOfFile } from "./file-log.js";
import { type HistoryHost, shallowCommits } from "./host.js";
import { findOrigins, readSource } from "./origins.js";
import { holds, type Source, type Span, type Version } from "./spans.js";
import { type Step, stepBack } from "./step-back.js";
import type { SymbolEvent, Trail } from "./trail.js";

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
  const unplaced = only(current, ({ track }) => trails[track].anchor === undefined);
  if (unplaced.spans.length) {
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
    Object.assign(trails[span.track], { anchor: anchorOf(commit, span), uncommitted: edits.has(span.track) });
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
  const version = only(arrived, (span) => isNew(trace, commit, span));
  const steps: Step[] = [];
  for (const [i, source] of sources.entries()) {
    if (!source) continue;
    const step = await stepBack(version, source);
    steps.push(step);
    const parent = commit.parents[i];
    if (step.older.spans.length) pending.set(parent, joined(pending.get(parent), step.older));
  }

  const unreadable = commit.before.some((side, i) => side && !sources[i]);
  const cut = trace.shallow.has(commit.sha) ? "shallow" : unreadable ? "unreadable" : undefined;
  const inParents = steps.map((step) => new Set(step.older.spans.map((span) => span.track)));
  const lost = only(version, ({ track }) => !inParents.some((tracks) => tracks.has(track)));
  const moves =
    lost.spans.length && !cut ? await findOrigins(host, lost, await filesOfCommit(host.root, commit.sha)) : [];

  for (const span of version.spans) {
    const { track } = span;
    const edits = steps.filter((_, i) => inParents[i].has(track)).map((step) => step.edits.get(track));
    const move = moves.find((step) => holds(step.older, track));
    let changes: SymbolEvent["changes"] | undefined;
    if (move) changes = ["moved", ...(move.edits.get(track) ?? [])];
    else if (!edits.length) changes = cut ? [] : ["added"];
    // A merge made a version of its own only if no parent has it.
    else if (edits.every(Boolean)) changes = steps.length > 1 ? ["merged"] : edits[0];
    if (cut && !edits.length) trails[track].cut = cut;
    if (changes) trails[track].events.push(eventOf(commit, version.source.path, span, changes));
  }
  return moves.map(({ older }) => ({ commit: `${commit.sha}^`, version: older }));
}

/** Whether the symbol's history from this commit on is still to be found. If it is known, it is taken over. */
function isNew({ trails, known, visited }: Trace, commit: FileCommit, span: Span): boolean {
  const { track } = span;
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

function only({ source, spans }: Version, keep: (span: Span) => boolean): Version {
  return { source, spans: spans.filter(keep) };
}

/** One version that two branches led back to, with the traced symbols of both. */
function joined(known: Version | undefined, found: Version): Version {
  if (!known) return found;
  return { source: known.source, spans: [...known.spans, ...found.spans.filter((span) => !holds(known, span.track))] };
}
