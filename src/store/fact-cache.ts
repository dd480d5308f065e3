import Keyv from "keyv";
import { type FactRecord, factKey, fromRecord } from "../extract/fact-record.js";
import { withOwnStrings } from "../extract/own-strings.js";
import { contentOf, type ParseJob, type ParseOutcome } from "../extract/parse-job.js";
import type { ParsePool } from "../extract/pool.js";
import { messageOf } from "../model/errors.js";
import type { Facts } from "../model/facts.js";
import type { Pace } from "../model/pace.js";
import type { OwnFolder } from "./own-folder.js";
import { PackStore } from "./pack-store.js";
import { SharedCache } from "./shared-cache.js";

/** A few files parse sooner than a connection opens, and work in progress is of no use to a team. */
const WORTH_SHARING = 8;
/** Up to this much source, facts stay decoded for the linker. Past it, workers link, and decode for themselves. */
export const SOURCE_KEPT_BYTES = 16 * 1024 * 1024;

/** Where a content's facts are to be found, or why it has none. */
export type Source = Pick<ParseOutcome, "key" | "size" | "problem" | "transient">;

export interface GatherOptions {
  pace: Pace;
  /** The source to keep for a job, if its key is one that the caller already has. */
  known?(job: number, key: string): Source | undefined;
  /** When to involve the shared cache. `fill` also gives it what only the local cache holds. */
  sharing?: "if-many" | "always" | "fill";
  /** Parse even what the caches hold. */
  distrust?: boolean;
  onProgress?(progress: { parsed: number; total: number }): void;
}

export interface Gathered {
  sources: Source[];
  parsed: number;
  fromCache: number;
  /** How many records the shared cache was given. */
  uploaded: number;
}

/** Facts by content: from the local packs, else the team's cache, else the parser. */
export class FactCache {
  readonly #packs: PackStore;
  readonly #local: Keyv<FactRecord>;
  readonly #shared: SharedCache | undefined;
  /** Facts that were just read on this thread. Each spares one decoding. */
  readonly #fresh = new Map<string, Facts>();
  #pool: ParsePool | undefined;
  #users = 0;

  constructor(
    private readonly folder: OwnFolder,
    sharedUrl: string | undefined,
    private readonly warn: (message: string) => void,
  ) {
    this.#packs = new PackStore(folder);
    this.#local = new Keyv({ store: this.#packs, useKeyPrefix: false, serialize: undefined, deserialize: undefined });
    this.#shared = sharedUrl ? new SharedCache(sharedUrl, warn) : undefined;
  }

  /** The other methods work only inside `work`. Between uses the cache holds no file or socket. */
  async use<T>(work: () => Promise<T>): Promise<T> {
    this.#users++;
    try {
      this.#packs.open();
      return await work();
    } finally {
      if (--this.#users === 0) {
        this.#fresh.clear();
        this.#shared?.disconnect();
        this.#packs.close();
        if (this.#packs.failure) this.warn(`${messageOf(this.#packs.failure)} Answering from memory.`);
      }
    }
  }

  /** Sees to it that the cache holds the facts of each job's content. */
  async gather(jobs: readonly ParseJob[], options: GatherOptions): Promise<Gathered> {
    const result: Gathered = { sources: [], parsed: 0, fromCache: 0, uploaded: 0 };
    // With nowhere to look, reading the files here first would only hold up the workers.
    const worthLooking = !options.distrust && (options.known || this.#shared || !this.#packs.isEmpty);
    let missing = worthLooking ? await this.#findLocally(jobs, options, result) : [...jobs.keys()];

    const { sharing = "if-many" } = options;
    const shared = sharing !== "if-many" || missing.length >= WORTH_SHARING ? this.#shared : undefined;
    const keysOf = (indexes: number[]) => [...new Set(indexes.map((job) => result.sources[job].key))];
    const offered = sharing === "fill" ? [...jobs.keys()] : missing;
    const alreadyShared = new Set<string>();
    if (shared && worthLooking) {
      await shared.fetch(keysOf(offered), async (key, record) => {
        alreadyShared.add(key);
        if (!this.#packs.get(key)) await this.#local.set(key, record);
      });
      const wanted = missing.length;
      missing = missing.filter((job) => !alreadyShared.has(result.sources[job].key));
      result.fromCache += wanted - missing.length;
    }

    if (missing.length) await this.#parse(jobs, missing, options, result);
    if (shared) {
      const fresh = keysOf(offered).filter((key) => !alreadyShared.has(key));
      result.uploaded = await shared.store(fresh, (key) => this.#packs.get(key)?.value);
    }
    return result;
  }

  /** Synchronous, for the linker. Undefined if the record is gone or damaged. */
  facts(key: string, forLinking = true): Facts | undefined {
    const fresh = this.#fresh.get(key);
    if (this.#fresh.delete(key)) return fresh;
    const record = this.#packs.get(key)?.value;
    return record && fromRecord(record, forLinking);
  }

  /** Puts every record on disk, where other threads can read it. Gives the folder, unless that cannot be written. */
  writeOut(): string | undefined {
    this.#packs.flush();
    return this.#packs.failure ? undefined : this.folder.location;
  }

  /** Gives back the memory of idle workers. */
  releaseParsers(): void {
    this.#pool?.release();
    this.#packs.flush();
  }

  tidy(liveKeys: () => readonly string[]): void {
    // Another user may count on records that are not live.
    if (this.#users === 1) this.#packs.tidy(liveKeys);
  }

  /** Gives the jobs that are left. */
  async #findLocally(jobs: readonly ParseJob[], { pace, known }: GatherOptions, result: Gathered): Promise<number[]> {
    const missing: number[] = [];
    for (const [index, job] of jobs.entries()) {
      if (pace.due) await pace.rest();
      const source = identify(job);
      const kept = source.problem ? source : known?.(index, source.key);
      result.sources[index] = kept ?? source;
      if (kept) continue;
      if (await this.#local.get(source.key)) result.fromCache++;
      else missing.push(index);
    }
    return missing;
  }

  async #parse(jobs: readonly ParseJob[], missing: number[], options: GatherOptions, result: Gathered): Promise<void> {
    this.#pool = (await import("../extract/pool.js")).parsePool();
    const chosen = missing.map((job) => jobs[job]);
    const keepsFacts = chosen.reduce((bytes, { size }) => bytes + size, 0) <= SOURCE_KEPT_BYTES;
    options.onProgress?.({ parsed: 0, total: missing.length });
    await this.#pool.parse(chosen, options.pace.signal, async (i, { record, facts, ...source }) => {
      result.sources[missing[i]] = source;
      if (facts && keepsFacts) this.#fresh.set(source.key, withOwnStrings(facts));
      if (record) await this.#local.set(source.key, record);
      result.parsed++;
      options.onProgress?.({ parsed: result.parsed, total: missing.length });
    });
  }
}

function identify(job: ParseJob): Source {
  try {
    const content = contentOf(job);
    return { key: factKey(job.language, content), size: content.length };
  } catch (error) {
    return { key: "", size: job.size, problem: messageOf(error) };
  }
}
