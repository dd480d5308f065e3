import { readRegularFile } from "../guard/regular-file.js";
import { decodeText } from "../guard/text.js";
import { languageNamed } from "../languages/registry.js";
import { GraftError, messageOf } from "../model/errors.js";
import { type FactRecord, factKey, toRecord } from "./fact-record.js";

export interface ParseJob {
  language: string;
  /** The content, or the absolute path of a file that holds it. */
  source: string | Uint8Array;
  size: number;
  maxBytes: number;
}

/** A file may change after its job was made, so the outcome says which content it is about. */
export interface ParseOutcome {
  /** Empty if the content could not be read. */
  key: string;
  size: number;
  record?: FactRecord;
  /** Why there is no record. */
  problem?: string;
  /** The parser ran out of time, or its WebAssembly trapped, after which this thread's parser cannot be trusted. */
  mishap?: "slow" | "aborted";
}

/** Parses on this thread. A bad file is an outcome; only a parser that cannot be loaded is an error. */
export async function runJob(job: ParseJob, timeLimitMs?: number): Promise<ParseOutcome> {
  const { extractFacts, loadLanguage } = await import("./extract.js");
  const language = languageNamed(job.language)!;
  await loadLanguage(language);

  const outcome: ParseOutcome = { key: "", size: job.size };
  try {
    const content = contentOf(job);
    outcome.key = factKey(job.language, content);
    outcome.size = content.length;
    const decoded = decodeText(content);
    if (decoded) outcome.record = toRecord(outcome.key, extractFacts(language, decoded.text, timeLimitMs));
    else outcome.problem = "holds binary data";
  } catch (error) {
    outcome.problem = messageOf(error);
    if (error instanceof GraftError && error.code === "TIMED_OUT") outcome.mishap = "slow";
    if ((error as Error).name === "RuntimeError") outcome.mishap = "aborted";
  }
  return outcome;
}

export function contentOf({ source, maxBytes }: ParseJob): Uint8Array {
  return typeof source === "string" ? readRegularFile(source, "it", maxBytes) : source;
}
