// How often symbols changed, counted by following their lines through patches. Nothing is parsed, so it takes a tenth of
// the time of their exact histories, but it ends where a symbol moved.
import { getOrCompute } from "../model/collections.js";
import { wordPattern } from "../model/spelling.js";
import { filesAt } from "./at-ref.js";
import { parseCommits } from "./changed-files.js";
import { COMMENT, indentOf, OPENS_BODY } from "./excerpts.js";
import { runGit } from "./git.js";
import { type HistoryHost, shallowCommits } from "./host.js";
import { readSource } from "./origins.js";
import { type Hunk, type Patch, patchesTo } from "./patch-log.js";
import type { Source, Span, Version } from "./spans.js";
import { stepBack } from "./step-back.js";
import type { Churn } from "./trail.js";

/** A symbol's lines in one version. Its heading runs from `line` to `headEnd`. */
interface Lines {
  name: RegExp;
  line: number;
  headEnd: number;
  indent: number;
  end: number;
  /** Whether each commit that changed it changed its heading. */
  commits: Map<string, boolean>;
}

/** A version of a file from which the way back is still to be taken. */
interface Place {
  blob: string;
  symbols: Lines[];
}

/** A command line is short on Windows. */
const MOST_ARGUMENTS = 100;

/** By track, for the spans of all the versions, which are of the work tree. */
export async function countChurn(host: HistoryHost, head: string, versions: Version[], signal?: AbortSignal) {
  const commits = new Map(
    versions.flatMap(({ spans }) => spans.map(({ track }) => [track, new Map<string, boolean>()])),
  );
  let paths = versions.map(({ source }) => source.path);
  let starts = [head];
  let places: Place[] = [];
  for (const file of await filesAt(host, head, ...(paths.length > MOST_ARGUMENTS ? [] : paths))) {
    const source = paths.includes(file.path) && (await readSource(host, file));
    if (!source) continue;
    const { older } = await stepBack(versions[paths.indexOf(file.path)], source);
    places.push({
      blob: file.blob!,
      symbols: older.spans.map((span) => linesOf(span, source, commits.get(span.track)!)),
    });
  }

  // Git sees a rename only if it is asked about both paths, so each renaming takes another round.
  const asked = new Set<string>();
  while (places.length > 0) {
    const beginnings = followBack(places, await patchesTo(host.root, starts, paths, signal));
    const input = [...new Set(beginnings.map(({ commit }) => `${commit}\n`))].join("");
    const changes = parseCommits(
      await runGit(host.root, ["diff-tree", "--stdin", "-r", "-z", "-M"], { input, signal }),
    );
    [places, starts, paths] = [[], [], []];
    for (const beginning of beginnings) {
      const { commit, blob, symbols } = beginning;
      const { before, after } = changes.get(commit)?.find((pair) => pair.after?.blob === blob) ?? {};
      if (!before || host.refusal(before.path) || asked.has(`${commit} ${blob}`)) {
        for (const symbol of symbols) symbol.commits.set(commit, false);
        continue;
      }
      asked.add(`${commit} ${blob}`);
      places.push(beginning);
      starts.push(commit);
      paths.push(before.path, after!.path);
    }
  }

  const shallow = shallowCommits(host);
  const churnOf = (changed: Map<string, boolean>): Churn => ({
    changeCount: changed.size,
    signatureChangeCount: [...changed.values()].filter(Boolean).length,
    cut: shallow.some((commit) => changed.has(commit)) ? "shallow" : undefined,
  });
  return new Map([...commits].map(([track, changed]) => [track, churnOf(changed)]));
}

function linesOf({ name, line, endLine }: Span, source: Source, commits: Lines["commits"]): Lines {
  let headEnd = line;
  while (headEnd < endLine && !OPENS_BODY.test(source.split[headEnd - 1])) headEnd++;
  return {
    name: wordPattern(name),
    line,
    headEnd: headEnd === endLine ? line - 1 : headEnd,
    end: endLine,
    indent: indentOf(source.split[line - 1]),
    commits,
  };
}

/** Notes every commit on the way, and gives the versions that a commit added as new files. */
function followBack(start: Place[], patches: Map<string, Patch[]>): (Place & { commit: string })[] {
  const beginnings: (Place & { commit: string })[] = [];
  const reached = new Map<string, Set<Lines["commits"]>>();
  const places = [...start];
  for (const { blob, symbols: arrived } of places) {
    const known = getOrCompute(reached, blob, () => new Set());
    const symbols = arrived.filter(({ commits }) => !known.has(commits) && known.add(commits));
    for (const patch of symbols.length ? (patches.get(blob) ?? []) : []) {
      if (patch.oldBlob)
        places.push({ blob: patch.oldBlob, symbols: symbols.flatMap((lines) => linesBefore(lines, patch) ?? []) });
      else if (!patch.isMerge) beginnings.push({ blob, symbols, commit: patch.commit });
    }
  }
  return beginnings;
}

/** Undefined if the patch added the symbol. */
function linesBefore(lines: Lines, { commit, isMerge, hunks }: Patch): Lines | undefined {
  const { name, line, headEnd, end, commits } = lines;
  const own = hunks.filter((hunk) => overlaps(hunk, line, end));
  const heading = own.find((hunk) => hunk.added.length > 0 && overlaps(hunk, line, line));
  const named = heading?.removed.findIndex((text) => name.test(text)) ?? -1;
  const kept = end - line + 1 - own.reduce((sum, hunk) => sum + addedWithin(hunk, line, end).length, 0);
  // Under another name, it is the same symbol if most of its lines stay.
  const isNew = heading && named < 0 && kept * 2 <= end - line + 1;
  if (!isMerge && (isNew || differs(own, line, end, named))) {
    const inHeading = own.filter((hunk) => overlaps(hunk, line, headEnd));
    commits.set(commit, !isNew && headEnd >= line && isResigned(inHeading, lines, named));
  }
  if (isNew) return undefined;
  const oldLine = heading && named >= 0 ? heading.oldStart + named : lineBefore(hunks, line);
  const oldEnd = Math.max(oldLine, Math.min(lineBefore(hunks, end), lastBeforeSibling(own, oldLine, lines.indent)));
  return {
    ...lines,
    line: oldLine,
    headEnd: Math.min(oldEnd, headEnd < line ? oldLine - 1 : Math.max(oldLine, lineBefore(hunks, headEnd))),
    end: oldEnd,
  };
}

/** A gap counts only between two of the lines. */
function overlaps({ newStart, added }: Hunk, first: number, last: number): boolean {
  return newStart <= last && (added.length ? newStart + added.length > first : newStart > first);
}

function addedWithin({ newStart, added }: Hunk, first: number, last: number): string[] {
  return added.slice(Math.max(0, first - newStart), last - newStart + 1);
}

/** A line that a hunk added stands for the line as far from the end of those that it removed. */
function lineBefore(hunks: Hunk[], line: number): number {
  const hunk = hunks.findLast(({ newStart }) => newStart <= line);
  if (!hunk) return line;
  const fromEnd = line - hunk.newStart - hunk.added.length;
  return Math.max(hunk.oldStart - 1, hunk.oldStart + hunk.removed.length + fromEnd);
}

/** A hunk may also have removed what followed the symbol. */
function lastBeforeSibling(hunks: Hunk[], oldLine: number, indent: number): number {
  const { oldStart = 0, removed = [] } = hunks.at(-1) ?? {};
  const sibling = removed.findIndex(
    (text, at) => oldStart + at > oldLine && indentOf(text) <= indent && /^\s*[\w@]/.test(text),
  );
  return sibling < 0 ? Number.POSITIVE_INFINITY : oldStart + sibling - 1;
}

function differs(hunks: Hunk[], first: number, last: number, named: number): boolean {
  const [old, fresh] = [hunks.flatMap(({ removed }) => removed), hunks.flatMap(({ added }) => added)].map(code);
  return (
    old !== fresh &&
    code(hunks.flatMap((hunk) => addedWithin(hunk, first, last))) !==
      code(hunks.flatMap(({ removed }, at) => removed.slice(at ? 0 : Math.max(0, named))))
  );
}

function isResigned(hunks: Hunk[], { line, headEnd }: Lines, named: number): boolean {
  const removed = hunks.flatMap((hunk, at) => hunk.removed.slice(at ? 0 : Math.max(0, named)));
  const opener = removed.findIndex((text) => OPENS_BODY.test(text));
  return (
    code(opener < 0 ? removed : removed.slice(0, opener + 1)) !==
    code(hunks.flatMap((hunk) => addedWithin(hunk, line, headEnd)))
  );
}

/** Lines without their comments and what formatters change. */
function code(lines: string[]): string {
  return lines
    .filter((line) => !COMMENT.test(line))
    .join("")
    .replace(/[\s"'(),;\\]+/g, "");
}
