import path from "node:path";
import { type FactRecord, isIntact } from "../extract/fact-record.js";
import { cacheFiles, cacheIdentity, createCache } from "./cache-folder.js";
import { type OwnFolder, removeQuietly, uniqueName } from "./own-folder.js";
import { Pack, type Slot, slotOf } from "./pack.js";

const PACK_ENDING = ".facts";
/** A pack with more than this share in use is not worth copying for the rest. */
const MOSTLY = 0.8;

export interface PackLimits {
  /** Records wait in memory until they fill a pack of this size. */
  packBytes: number;
  /** More packs than this that are under half full get merged. */
  smallPacks: number;
  /** The room for records that the current index does not use, or twice what it uses if that is more. */
  spareBytes: number;
}

const LIMITS: PackLimits = { packBytes: 4 * 1024 * 1024, smallPacks: 24, spareBytes: 64 * 1024 * 1024 };

/**
 * Fact records on disk, as a Keyv store. It only ever adds or removes whole packs, so any number of processes can use
 * it without a lock, and a kill loses nothing but the records not yet written.
 */
export class PackStore {
  /** Oldest first. A later pack wins, so a damaged record is mended by writing it again. */
  #packs: Pack[] = [];
  readonly #pending = new Map<Slot, FactRecord>();
  #pendingBytes = 0;
  #untidyBytes = 0;
  #bytesAfterEviction = 0;
  /** Why nothing can be written. Records then stay in memory. */
  failure: unknown;

  constructor(
    private readonly folder: OwnFolder,
    private readonly limits = LIMITS,
  ) {}

  get isEmpty(): boolean {
    return this.#packs.length === 0 && this.#pending.size === 0;
  }

  /** Catches up with other processes. An open pack stays readable even if one of them removes it. */
  open(): void {
    const identity = cacheIdentity(this.folder);
    const files = new Set(identity ? cacheFiles(this.folder, PACK_ENDING) : []);
    this.failure = undefined;
    for (const pack of this.#packs) files.delete(pack.file);
    for (const file of files) {
      const pack = Pack.open(file, identity!);
      if (pack) this.#packs.push(pack);
      else removeQuietly(file);
    }
  }

  get(key: string): { value: FactRecord } | undefined {
    const slot = slotOf(key);
    const value = this.#pending.get(slot) ?? this.#holder(slot)?.read(slot);
    return value && isIntact(key, value) ? { value } : undefined;
  }

  set(key: string, { value }: { value: FactRecord }): void {
    this.#put(slotOf(key), value);
  }

  delete(key: string): boolean {
    this.flush();
    const slot = slotOf(key);
    const holders = this.#packs.filter((pack) => pack.find(slot));
    this.#rewrite(holders, (other) => other !== slot);
    return holders.length > 0;
  }

  clear(): void {
    this.#forgetPending(new Set());
    this.#rewrite(this.#packs, () => false);
  }

  flush(): void {
    if (this.#pending.size === 0 || this.failure) return;
    try {
      const identity = createCache(this.folder);
      const name = `cache/${uniqueName()}${PACK_ENDING}`;
      this.folder.write(name, [Pack.encode(identity, this.#pending)]);
      const pack = Pack.open(path.join(this.folder.location, name), identity);
      if (!pack) return;
      this.#packs.push(pack);
      this.#untidyBytes += pack.bytes;
      this.#forgetPending(new Set());
    } catch (error) {
      this.failure = error;
    }
  }

  /** Keeps the store within its limits. The records of `liveKeys` stay; of the others, the oldest go first. */
  tidy(liveKeys: () => readonly string[]): void {
    const { packBytes, smallPacks, spareBytes } = this.limits;
    const live = () => new Set(liveKeys().map(slotOf));
    const small = () => this.#packs.filter((pack) => pack.bytes < packBytes / 2).sort((a, b) => b.bytes - a.bytes);
    this.flush();
    if (this.#pendingBytes > spareBytes) this.#forgetPending(live());
    // Finding what is live takes a look-up for each file, which one small edit should not pay for.
    if (this.failure || (small().length <= smallPacks && this.#untidyBytes < spareBytes / 64)) return;

    const total = () => this.#packs.reduce((bytes, pack) => bytes + pack.bytes, 0);
    if (total() > Math.max(spareBytes, this.#bytesAfterEviction + spareBytes / 64)) {
      this.#evict(total(), live());
      this.#bytesAfterEviction = total();
    }
    // The largest is left alone, or every merge would copy a small repo's whole cache.
    if (small().length > smallPacks) this.#rewrite(small().slice(1), () => true);
    this.#untidyBytes = 0;
  }

  /** Frees the files. `open` makes the store usable again. */
  close(): void {
    this.flush();
    for (const pack of this.#packs.splice(0)) pack.close();
  }

  #evict(total: number, live: Set<Slot>): void {
    const inUse = new Map(this.#packs.map((pack) => [pack, 0]));
    let spare = total;
    for (const slot of live) {
      const pack = this.#holder(slot);
      if (!pack) continue;
      const { length } = pack.find(slot)!;
      inUse.set(pack, inUse.get(pack)! + length);
      spare -= length;
    }
    const room = Math.max(this.limits.spareBytes, 2 * (total - spare));
    if (spare <= room) return;

    const oldest: Pack[] = [];
    for (const [pack, used] of inUse) {
      if (spare <= room / 2 || used > pack.bytes * MOSTLY) continue;
      oldest.push(pack);
      spare -= pack.bytes - used;
    }
    this.#rewrite(oldest, (slot) => live.has(slot));
  }

  #rewrite(packs: Pack[], keeps: (slot: Slot) => boolean): void {
    const leaving = new Set(packs);
    for (const pack of leaving) {
      for (const slot of pack.slots()) {
        const record = keeps(slot) && this.#holder(slot) === pack && pack.read(slot);
        if (record) this.#put(slot, record);
      }
    }
    this.flush();
    if (this.failure) return;
    this.#packs = this.#packs.filter((pack) => !leaving.has(pack));
    for (const pack of leaving) {
      pack.close();
      removeQuietly(pack.file);
    }
  }

  #holder(slot: Slot): Pack | undefined {
    return this.#packs.findLast((pack) => pack.find(slot));
  }

  #put(slot: Slot, record: FactRecord): void {
    this.#pendingBytes += record.length - (this.#pending.get(slot)?.length ?? 0);
    this.#pending.set(slot, record);
    if (this.#pendingBytes >= this.limits.packBytes) this.flush();
  }

  #forgetPending(except: Set<Slot>): void {
    for (const [slot, record] of this.#pending) {
      if (except.has(slot)) continue;
      this.#pending.delete(slot);
      this.#pendingBytes -= record.length;
    }
  }
}
