import type { FocusEvidence } from "./focus-signals.js";
import type { TaskEvidence } from "./task-signals.js";
import { termsOfFile } from "./vocabulary.js";

const WORDS_SHOWN = 3;
/** The values of these signals from which they are worth telling. */
export const TELLING = { phrase: 1, coChange: 1 };

/** Why a file matches a task, the strongest reason first. */
export function taskReasons(evidence: TaskEvidence, file: number): string[] {
  const { indexSignals, signals, mentions } = evidence;
  const mention = mentions.find((mention) => mention.file === file);
  const indirect = indexSignals.path[file] > 0 ? "path matches" : !mention && "used by a matching test";
  return [
    mention && (mention.line ? `line ${mention.line} named` : "named"),
    signals.phrase[file] > TELLING.phrase && "quoted",
    tellingWords(evidence, file).join(", ") || indirect,
    indexSignals.likeCommits[file] === 1 && "a like commit changed it",
  ].filter((reason) => typeof reason === "string");
}

function tellingWords({ task, postings, weights, titleWeights }: TaskEvidence, file: number): string[] {
  const weight = (term: number) => weights[term] + titleWeights[term];
  const words: string[] = [];
  for (const term of termsOfFile(postings, file).sort((a, b) => weight(b) - weight(a) || a - b)) {
    const word = task.spelling[term];
    if (!words.some((shown) => shown.toLowerCase().includes(word.toLowerCase()))) words.push(word);
    if (words.length === WORDS_SHOWN) break;
  }
  return words;
}

/** How a file is tied to what was asked about, which the reasons call "it". */
export function focusReasons({ signals }: FocusEvidence, { used, users }: Ties, file: number): string[] {
  const reasons = [users.has(file) && "uses it", used.has(file) && "used by it"].filter((reason) => reason !== false);
  const coChange = signals.coChange[file];
  return coChange > (reasons.length ? TELLING.coChange : 0) ? [...reasons, "changes with it"] : reasons;
}

/** The files that something uses, and those that use it. */
export type Ties = Pick<FocusEvidence, "used" | "users">;
