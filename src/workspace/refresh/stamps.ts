import { readdirSync, type Stats } from "node:fs";
import type { Inputs } from "../../store/index-files.js";
import { type Stamp, settledStamp, statOf, UNSETTLED } from "../../store/stamp.js";
import { digestEntries } from "../discover.js";
import { inputPath } from "../freshness.js";

/** Collects the inputs of one refresh. A file is stamped before it is read, so a later write always moves its stamp. */
export class StampBook {
  readonly #unmoved = new Map<string, Stamp>();
  readonly #files = new Map<string, Stamp>();
  #listing: Omit<Inputs, "settings"> | undefined;

  /** `moved` is undefined if nothing can be taken from the previous inputs. */
  constructor(
    private readonly root: string,
    previous: Inputs | undefined,
    moved: readonly number[] | undefined,
  ) {
    if (!previous || !moved) return;
    const { paths, stamps, entries } = previous;
    const listed = entries.length;
    for (let i = listed; i < paths.length; i++) this.#unmoved.set(paths[i], stamps[i]);
    this.#listing = { paths: paths.slice(0, listed), stamps: stamps.slice(0, listed), entries };
    for (const i of moved) {
      if (i >= listed) this.#unmoved.delete(paths[i]);
      else if (this.#listing && !this.#restamp(i)) this.#listing = undefined;
    }
  }

  get listingHolds(): boolean {
    return this.#listing !== undefined;
  }

  /** Folders are known only after the listing, so one that changed since it began is left unsettled. */
  stampListing(inputs: Map<string, number>, began: number): void {
    const paths = [...inputs.keys()];
    const stamps = Float64Array.from(paths, (input) => settledStamp(statOf(inputPath(this.root, input)), began));
    // Such a folder's entries may be later than git's list.
    const entries = Uint32Array.from(inputs.values(), (digest, i) => (Number.isNaN(stamps[i]) ? 0 : digest));
    this.#listing = { paths, stamps, entries };
  }

  /** Spares the next query a refresh, unless the root has gained or lost more than Graft's own folder. */
  restampRoot(): void {
    const root = this.#listing!.paths.indexOf("");
    if (!this.#restamp(root)) this.#listing!.stamps[root] = UNSETTLED;
  }

  /** Carries a file's stamp over if it has not moved. */
  keep(file: string): boolean {
    const stamp = this.#unmoved.get(file);
    if (stamp !== undefined) this.#files.set(file, stamp);
    return stamp !== undefined;
  }

  /** The first stamp stands: it is the one from before every read. */
  stamp(file: string, stats: Stats | undefined, lookedAt: number): void {
    if (!this.#files.has(file)) this.#files.set(file, settledStamp(stats, lookedAt));
  }

  toInputs(settings: string): Inputs {
    const listing = this.#listing!;
    const stamps = new Float64Array(listing.paths.length + this.#files.size);
    stamps.set(listing.stamps);
    stamps.set([...this.#files.values()], listing.paths.length);
    return { settings, paths: listing.paths.concat([...this.#files.keys()]), stamps, entries: listing.entries };
  }

  /** Editors save by renaming, which moves a folder's stamp but leaves its entries, and so the list, as they were. */
  #restamp(input: number): boolean {
    const { paths, stamps, entries } = this.#listing!;
    if (entries[input] === 0) return false;
    const folder = inputPath(this.root, paths[input]);
    const lookedAt = Date.now();
    stamps[input] = settledStamp(statOf(folder), lookedAt);
    try {
      return digestEntries(readdirSync(folder, { withFileTypes: true })) === entries[input];
    } catch {
      return false;
    }
  }
}
