import type { Snapshot } from "../model/snapshot.js";
import type { FocusEvidence } from "./focus-signals.js";
import type { TaskEvidence } from "./task-signals.js";
import { termsOfFile } from "./vocabulary.js";

const WORDS_SHOWN = 3;

/** Why a file matches a task, the strongest reason first. */
export function taskReasons(snapshot: Snapshot, evidence: TaskEvidence, file: number): string[] {
  const { task, signals, postings, weights, titleWeights, mentions, read } = evidence;
  const mention = mentions.find((mention) => mention.file === file);
  const terms = termsOfFile(postings, file).sort(
    (a, b) => weights[b] + titleWeights[b] - weights[a] - titleWeights[a] || a - b,
  );
  const words: string[] = [];
  for (const word of terms.map((term) => task.spelling[term])) {
    const repeats = words.some((shown) => shown.toLowerCase().includes(word.toLowerCase()));
    if (words.length < WORDS_SHOWN && !repeats) words.push(word);
  }
  return [
    mention && (mention.line ? `line ${mention.line} named` : "named"),
    signals.phrase![file] > 1 && read.has(file) && "quoted",
    words.length ? words.join(", ") : signals.path![file] > 0 ? "path matches" : !mention && "used by a matching test",
    signals.likeCommits![file] === 1 && "changed by a like commit",
  ].filter((reason) => typeof reason === "string");
}

export function focusReasons({ focus, used, users, signals }: FocusEvidence, file: number): string[] {
  if (focus.has(file)) return ["focus"];
  const tie = users.has(file) ? (used.has(file) ? "uses it, used by it" : "uses it") : used.has(file) && "used by it";
  const coChange = signals.coChange![file];
  const reasons = [tie, (coChange > 1.5 || (coChange > 0 && !tie)) && "changes with it"].filter(
    (reason) => typeof reason === "string",
  );
  return reasons.length ? reasons : ["near it"];
}
