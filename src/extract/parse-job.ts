import { readRegularFile } from "../guard/regular-file.js";
import { decodeText } from "../guard/text.js";
import { languageNamed } from "../languages/registry.js";
import { GraftError, messageOf } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import { type FactRecord, factKey, toRecord } from "./fact-record.js";
import type { SentTree } from "./sent-tree.js";

export interface ParseJob {
  language: string;
  /** The content, or the absolute path of a file that holds it. */
  source: string | Uint8Array;
  size: number;
  maxBytes: number;
  /** See `Facts.isHashed`. */
  skipsHashes?: boolean;
  /** The reading of a tree of up to so many nodes is left to the thread that sent the job. */
  handOverNodes?: number;
}

/** A file may change after its job was made, so the outcome says which content it is about. */
export interface ParseOutcome {
  /** Empty if the content could not be read. */
  key: string;
  size: number;
  record?: FactRecord;
  /** What the record holds, if it was made on this thread. */
  facts?: Facts;
  sentTree?: SentTree;
  /** Why there is no record. */
  problem?: string;
  /** A failure that need not come again. After its WebAssembly has aborted, this thread's parser cannot be trusted. */
  transient?: "slow" | "aborted" | "no grammar";
}

/**
 * Parses on this thread. A bad file is an outcome; only a parser that cannot be loaded is an error. If the tree is handed
 * over, the outcome has it for `finishJob` in place of the facts.
 */
export async function runJob(job: ParseJob, timeLimitMs?: number): Promise<ParseOutcome> {
  const { loadLanguage, parseBriefly } = await import("./extract.js");
  const { toSentTree } = await import("./sent-tree.js");
  const { readMaskedFacts } = await import("./read.js");
  const language = languageNamed(job.language)!;
  await loadLanguage(language);

  return fillIn({ key: "", size: job.size }, (outcome) => {
    const content = contentOf(job);
    outcome.key = factKey(job.language, content);
    outcome.size = content.length;
    const decoded = decodeText(content);
    if (!decoded) throw new Error("holds binary data");
    const tree = parseBriefly(language, decoded.text, timeLimitMs);
    if (tree.after[0] > 1 && tree.after[0] <= (job.handOverNodes ?? 0)) outcome.sentTree = toSentTree(language, tree);
    else giveFacts(outcome, readMaskedFacts(language, tree, !job.skipsHashes));
  });
}

/** Reads the tree that another thread handed over. */
export async function finishJob(job: ParseJob, { key, size, sentTree }: ParseOutcome): Promise<ParseOutcome> {
  const { readSentTree } = await import("./sent-tree.js");
  const { loadSyntax } = await import("./read.js");
  const language = languageNamed(job.language)!;
  await loadSyntax(language);
  return fillIn({ key, size }, (outcome) => giveFacts(outcome, readSentTree(language, sentTree!, !job.skipsHashes)));
}

function giveFacts(outcome: ParseOutcome, facts: Facts): void {
  outcome.record = toRecord(outcome.key, facts);
  outcome.facts = facts;
}

function fillIn(outcome: ParseOutcome, work: (outcome: ParseOutcome) => void): ParseOutcome {
  try {
    work(outcome);
  } catch (error) {
    outcome.problem = messageOf(error);
    if (error instanceof GraftError && error.code === "TIMED_OUT") outcome.transient = "slow";
    if (error instanceof GraftError && error.code === "PARSER_RUNTIME_NOT_READY") outcome.transient = "no grammar";
    if ((error as Error).name === "RuntimeError") outcome.transient = "aborted";
  }
  return outcome;
}

export function contentOf({ source, maxBytes }: Pick<ParseJob, "source" | "maxBytes">): Uint8Array {
  return typeof source === "string" ? readRegularFile(source, "it", maxBytes) : source;
}
