import type { CommitLog } from "../model/commit-log.js";
import { FileFlag, type Snapshot } from "../model/snapshot.js";
import { rarity, type Vocabulary } from "./vocabulary.js";

/** The log's commits, newest first, with their files as the snapshot numbers them. */
export type Commits = readonly { files: readonly number[]; words: readonly number[] }[];

/** In commits: after so many, a change counts half as much as recent work, and as evidence of a tie between files. */
const HALF_LIFE = 3;
const TIE_HALF_LIFE = 400;
/** The same for a commit that is like the task. */
const LIKE_HALF_LIFE = 30;
/** A word must stand in more subjects of a file that changed more often than this. */
const USUAL_CHANGES = 20;
/** A file that the log does not show counts as so many commits older than the log. */
const UNSEEN_AGE = 100;

export function commitsIn(snapshot: Snapshot, log: CommitLog): Commits {
  const numbers = log.paths.map((path) => snapshot.fileAt(path));
  return renumbered(log, numbers);
}

/** The same for a few paths, numbered as they are given. */
export function commitsAmong(log: CommitLog, paths: readonly string[]): Commits {
  const numbers = log.paths.map((path) => paths.indexOf(path));
  return paths.length ? renumbered(log, numbers) : [];
}

function renumbered({ commits }: CommitLog, numbers: readonly number[]): Commits {
  return commits.map((commit) => {
    const files: number[] = [];
    for (let i = 0; i < commit.files.length; i++)
      if (numbers[commit.files[i]] >= 0) files.push(numbers[commit.files[i]]);
    return { files, words: commit.words };
  });
}

/** How much each file changed in the last few commits: work comes in runs. */
export function justChanged(commits: Commits, fileCount: number): Float32Array {
  const changes = new Float32Array(fileCount);
  commits.slice(0, HALF_LIFE * 10).forEach(({ files }, age) => {
    for (const file of files) changes[file] += 0.5 ** (age / HALF_LIFE) / Math.sqrt(files.length);
  });
  return changes.map((amount) => Math.log1p(2 * amount));
}

/** How often each file changed, recent commits weighed most. */
export function churn(commits: Commits, fileCount: number, halfLife = TIE_HALF_LIFE): Float32Array {
  const changes = new Float32Array(fileCount);
  commits.forEach(({ files }, age) => {
    const amount = 0.5 ** (age / halfLife) / Math.sqrt(files.length);
    for (const file of files) changes[file] += amount;
  });
  return changes.map(Math.log1p);
}

/** How long ago the log first shows each file, beside the whole log. */
export function sinceEarliest(commits: Commits, fileCount: number): Float32Array {
  const unseen = commits.length + UNSEEN_AGE;
  const ages = new Float32Array(fileCount).fill(unseen);
  commits.forEach(({ files }, age) => {
    for (const file of files) ages[file] = age;
  });
  return ages.map((age) => Math.log((age + 5) / unseen));
}

/** By term, how many subjects hold it. */
export function subjectsHolding(commits: Commits, vocabulary: Vocabulary): Float32Array {
  const holders = new Float32Array(vocabulary.size + 1);
  for (const { words } of commits) for (let i = 0; i < words.length; i++) holders[vocabulary.termOf(words[i]) + 1]++;
  return holders.subarray(1);
}

/** By file, what the subjects of its commits have in common with a task. Tests are left out. */
export interface Likeness {
  /** Of the likest subject, and of all of them with the latest weighed most. */
  likest: Float32Array;
  recent: Float32Array;
  /** BM25 of all its subjects as one text. */
  described: Float32Array;
  /** For each term, the share of the commits that speak of it which changed the file, summed. */
  follows: Float32Array;
}

/** `stress` is how much each term counts, and `holders` is how many subjects hold it. */
export function likeCommits(
  commits: Commits,
  { fileCount, columns: { fileFlags } }: Snapshot,
  vocabulary: Vocabulary,
  stress: Float32Array,
  holders: Float32Array,
): Likeness {
  const [likest, recent, described, follows, changes] = [0, 1, 2, 3, 4].map(() => new Float32Array(fileCount));
  const weights = stress.map((amount, term) => amount * rarity(holders[term], commits.length));
  // By term and file.
  const counts = new Map<number, number>();
  const terms: number[] = [];
  for (let age = 0; age < commits.length; age++) {
    const { files, words } = commits[age];
    let [shared, found, changed] = [0, 0, 0];
    for (let i = 0; i < words.length; i++) {
      const term = vocabulary.termOf(words[i]);
      if (term < 0) continue;
      shared += weights[term];
      terms[found++] = term;
    }
    for (let i = 0; i < files.length; i++) if (!(fileFlags[files[i]] & FileFlag.Test)) changed++;
    const share = 1 / Math.sqrt(changed);
    const score = shared / Math.sqrt(words.length + 5);
    for (let i = 0; i < files.length; i++) {
      const file = files[i];
      if (fileFlags[file] & FileFlag.Test) continue;
      changes[file] += share;
      if (found === 0) continue;
      likest[file] = Math.max(likest[file], score * Math.sqrt(share));
      recent[file] += (score * score * share) / (age + LIKE_HALF_LIFE);
      for (let at = 0; at < found; at++) {
        const key = terms[at] * fileCount + file;
        counts.set(key, (counts.get(key) ?? 0) + share);
      }
    }
  }
  counts.forEach((count, key) => {
    const file = key % fileCount;
    const term = (key - file) / fileCount;
    described[file] += (weights[term] * count) / (count + 1 + changes[file] / USUAL_CHANGES);
    follows[file] += (stress[term] * count) / (holders[term] + 2);
  });
  return { likest, recent: recent.map(Math.sqrt), described, follows };
}

/** For each file, the share of each seed's commits that changed it too, summed by the seeds' weights. */
export function changedWith(commits: Commits, fileCount: number, seeds: ReadonlyMap<number, number>): Float32Array {
  const weights = new Float32Array(fileCount);
  const totals = new Float32Array(fileCount).fill(1);
  for (const [seed, weight] of seeds) weights[seed] = weight;
  const freshness = (age: number) => TIE_HALF_LIFE / (age + TIE_HALF_LIFE);
  commits.forEach(({ files }, age) => {
    for (const file of files) totals[file] += freshness(age);
  });
  const shares = new Float32Array(fileCount);
  commits.forEach(({ files }, age) => {
    for (const seed of files) {
      if (weights[seed] === 0) continue;
      const share = (weights[seed] * freshness(age)) / totals[seed] / Math.sqrt(files.length - 1);
      for (const file of files) if (file !== seed) shares[file] += share;
    }
  });
  return shares;
}
