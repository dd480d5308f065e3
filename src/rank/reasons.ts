import type { FocusEvidence } from "./focus-signals.js";
import { inTitle } from "./task.js";
import type { TaskEvidence } from "./task-signals.js";
import { termsOfFile } from "./vocabulary.js";

const WORDS_SHOWN = 3;
/** The values of these signals from which they are worth telling. */
export const TELLING = { phrase: 1, coChange: 1, called: 1 };
/** Beside the task's weightiest word that any file holds. A lighter one is no reason. */
const LEAST_WEIGHT = 0.25;
/** These may count a little in the ranking, but they tell a reader nothing. */
const VAGUE =
  /^(?:(?:add|allow|avoid|break|chang|correct|do|fail|get|handl|improv|mak|miss|need|remov|support|us|work)(?:e|e?s|ed|ing)?|after|all|before|broken|instead|new|other|properly|correctly|incorrect(?:ly)?|same|until|without|wrong|public|private|protected|static|const|function|class|return|import|export)$/i;

/** Why a file matches a task, the strongest reason first. */
export function taskReasons(evidence: TaskEvidence, file: number): string[] {
  const { indexSignals, fileSignals, finalists, mentions } = evidence;
  const mention = mentions.find((mention) => mention.file === file);
  const direct = [
    mention && (mention.line ? `line ${mention.line} named` : "named"),
    fileSignals["best phrase"][finalists.indexOf(file)] > TELLING.phrase && "quoted",
    tellingWords(evidence, termsOfFile(evidence.postings, file)),
  ].filter((reason): reason is string => Boolean(reason));
  if (direct.length) return direct;
  if (indexSignals.name[file] + indexSignals.folder[file] > 0) return ["path matches"];
  if (indexSignals.called[file] > TELLING.called) return ["called from what is named"];
  return indexSignals.text[file] > 0 ? [] : ["used by a matching test"];
}

/** The few of a file's terms that say most, as the task spells them. */
export function tellingWords({ task, weights, heaviest }: TaskEvidence, held: number[]): string {
  const least = LEAST_WEIGHT * heaviest.weight;
  const isTelling = (term: number) => {
    const { form, likeCode, spelling } = task.terms[term];
    if (weights[term] < least || form === "shortened" || form === "part") return false;
    return likeCode || (inTitle(task.terms[term]) && !VAGUE.test(spelling));
  };
  const words: string[] = [];
  const terms = held.filter(isTelling);
  for (const term of terms.sort((a, b) => weights[b] - weights[a] || a - b)) {
    const word = task.terms[term].spelling;
    if (!words.some((shown) => shown.toLowerCase().includes(word.toLowerCase()))) words.push(word);
    if (words.length === WORDS_SHOWN) break;
  }
  return words.join(", ");
}

/** How a file is tied to what was asked about, which the reasons call "it". */
export function focusReasons({ signals }: FocusEvidence, { used, users }: Ties, file: number): string[] {
  const reasons = [users.has(file) && "uses it", used.has(file) && "used by it"].filter((reason) => reason !== false);
  const coChange = signals.coChange[file];
  return coChange > (reasons.length ? TELLING.coChange : 0) ? [...reasons, "changes with it"] : reasons;
}

/** The files that something uses, and those that use it. */
export type Ties = Pick<FocusEvidence, "used" | "users">;
