import { closeSync } from "node:fs";
import path from "node:path";
import { type FactRecord, isIntact } from "../extract/fact-record.js";
import { cacheFiles, cacheIdentity, createCache } from "./cache-folder.js";
import { type OwnFolder, removeQuietly, uniqueName } from "./own-folder.js";
import { encodePack, openPack, type Pack, type PackEntry, readEntry, type Slot, slotOf } from "./pack.js";

const PACK_ENDING = ".facts";

export interface PackLimits {
  /** Records wait in memory until they fill a pack of this size. */
  packBytes: number;
  /** More packs than this that are under half full get merged. */
  smallPacks: number;
  /** The room for records that the current index does not use, or twice what it uses if that is more. */
  spareBytes: number;
}

const LIMITS: PackLimits = { packBytes: 8 * 1024 * 1024, smallPacks: 24, spareBytes: 64 * 1024 * 1024 };

/**
 * Fact records on disk, as a Keyv store. It only ever adds or removes whole packs, so any number of processes can use
 * it without a lock, and a kill loses nothing but the records not yet written.
 */
export class PackStore {
  #packs: Pack[] = [];
  readonly #entries = new Map<Slot, PackEntry>();
  readonly #pending = new Map<Slot, FactRecord>();
  #pendingBytes = 0;
  #grew = false;
  /** Why nothing can be written. Records then stay in memory. */
  failure: unknown;

  constructor(
    private readonly folder: OwnFolder,
    private readonly limits = LIMITS,
  ) {}

  get isEmpty(): boolean {
    return this.#entries.size === 0 && this.#pending.size === 0;
  }

  /** Catches up with other processes. An open pack stays readable even if one of them removes it. */
  open(): void {
    const identity = cacheIdentity(this.folder);
    const files = new Set(identity ? cacheFiles(this.folder, PACK_ENDING) : []);
    this.failure = undefined;
    for (const pack of this.#packs) files.delete(pack.file);
    for (const file of files) {
      const pack = openPack(file, identity!);
      if (pack) this.#add(pack);
      else removeQuietly(file);
    }
  }

  get(key: string): { value: FactRecord } | undefined {
    const slot = slotOf(key);
    const entry = this.#entries.get(slot);
    const value = this.#pending.get(slot) ?? (entry && readEntry(entry));
    return value && isIntact(key, value) ? { value } : undefined;
  }

  set(key: string, { value }: { value: FactRecord }): void {
    this.#put(slotOf(key), value);
  }

  delete(key: string): boolean {
    return [this.#entries, this.#pending].map((map) => map.delete(slotOf(key))).includes(true);
  }

  clear(): void {
    this.#pending.clear();
    this.#pendingBytes = 0;
    this.#drop(this.#packs);
  }

  flush(): void {
    if (this.#pending.size === 0 || this.failure) return;
    try {
      const identity = createCache(this.folder);
      const name = `cache/${uniqueName()}${PACK_ENDING}`;
      this.folder.write(name, [encodePack(identity, this.#pending)]);
      const pack = openPack(path.join(this.folder.location, name), identity);
      if (!pack) return;
      this.#add(pack);
      this.#pending.clear();
      this.#pendingBytes = 0;
      this.#grew = true;
    } catch (error) {
      this.failure = error;
    }
  }

  /** Keeps the store within its limits. The records of `liveKeys` stay; of the others, the oldest go first. */
  tidy(liveKeys: () => readonly string[]): void {
    this.flush();
    if (this.#pendingBytes > this.limits.spareBytes) this.#forgetPending(new Set(liveKeys().map(slotOf)));
    if (!this.#grew || this.failure) return;
    this.#grew = false;

    const total = this.#packs.reduce((bytes, pack) => bytes + pack.bytes, 0);
    if (total > this.limits.spareBytes) this.#evict(total, new Set(liveKeys().map(slotOf)));
    const small = this.#packs.filter((pack) => pack.bytes < this.limits.packBytes / 2);
    // The largest is left alone, or every merge would copy a small repo's whole cache.
    if (small.length > this.limits.smallPacks)
      this.#rewrite(small.sort((a, b) => b.bytes - a.bytes).slice(1), () => true);
  }

  /** Frees the files. `open` makes the store usable again. */
  close(): void {
    this.flush();
    for (const pack of this.#packs) closeSync(pack.descriptor);
    this.#packs = [];
    this.#entries.clear();
  }

  #evict(total: number, live: Set<Slot>): void {
    let liveBytes = 0;
    for (const slot of live) liveBytes += this.#entries.get(slot)?.length ?? 0;
    const room = Math.max(this.limits.spareBytes, 2 * liveBytes);
    let spare = total - liveBytes;
    if (spare <= room) return;

    const oldest: Pack[] = [];
    for (const pack of this.#packs) {
      if (spare <= room / 2) break;
      const freed = pack.entries.filter((entry) => !live.has(entry.slot) || !this.#isCurrent(entry));
      if (freed.length) oldest.push(pack);
      for (const entry of freed) spare -= entry.length;
    }
    this.#rewrite(oldest, (slot) => live.has(slot));
  }

  #rewrite(packs: Pack[], keeps: (slot: Slot) => boolean): void {
    for (const entry of packs.flatMap((pack) => pack.entries)) {
      const record = this.#isCurrent(entry) && keeps(entry.slot) && readEntry(entry);
      if (record) this.#put(entry.slot, record);
    }
    this.flush();
    if (!this.failure) this.#drop(packs);
  }

  #forgetPending(live: Set<Slot>): void {
    for (const [slot, record] of this.#pending) {
      if (live.has(slot)) continue;
      this.#pending.delete(slot);
      this.#pendingBytes -= record.length;
    }
  }

  #put(slot: Slot, record: FactRecord): void {
    this.#pendingBytes += record.length - (this.#pending.get(slot)?.length ?? 0);
    this.#pending.set(slot, record);
    if (this.#pendingBytes >= this.limits.packBytes) this.flush();
  }

  /** A later pack wins, so a damaged record is mended by writing it again. */
  #add(pack: Pack): void {
    this.#packs.push(pack);
    for (const entry of pack.entries) this.#entries.set(entry.slot, entry);
  }

  #drop(packs: Pack[]): void {
    for (const pack of packs) {
      for (const entry of pack.entries) if (this.#isCurrent(entry)) this.#entries.delete(entry.slot);
      closeSync(pack.descriptor);
      removeQuietly(pack.file);
    }
    this.#packs = this.#packs.filter((pack) => !packs.includes(pack));
  }

  #isCurrent(entry: PackEntry): boolean {
    return this.#entries.get(entry.slot) === entry;
  }
}
