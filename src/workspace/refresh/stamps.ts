import type { Stats } from "node:fs";
import type { Inputs } from "../../store/index-files.js";
import { type Stamp, settledStamp, statOf } from "../../store/stamp.js";
import { inputPath } from "../freshness.js";

/** Collects the inputs of one refresh. A file is stamped before it is read, so a later write always moves its stamp. */
export class StampBook {
  readonly #unmoved = new Map<string, Stamp>();
  readonly #files = new Map<string, Stamp>();
  #listing: { paths: readonly string[]; stamps: ArrayLike<Stamp> } | undefined;

  /** `moved` is undefined if nothing can be taken from the previous inputs. */
  constructor(
    private readonly root: string,
    previous: Inputs | undefined,
    moved: readonly number[] | undefined,
  ) {
    if (!previous || !moved) return;
    const { paths, stamps, listed } = previous;
    for (let i = listed; i < paths.length; i++) this.#unmoved.set(paths[i], stamps[i]);
    for (const i of moved) if (i >= listed) this.#unmoved.delete(paths[i]);
    if (!(moved[0] < listed)) this.#listing = { paths: paths.slice(0, listed), stamps: stamps.subarray(0, listed) };
  }

  get listingHolds(): boolean {
    return this.#listing !== undefined;
  }

  /** Folders are known only after the listing, so one that changed since it began is left unsettled. */
  stampListing(paths: string[], began: number): void {
    this.#listing = { paths, stamps: paths.map((input) => settledStamp(statOf(inputPath(this.root, input)), began)) };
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
    return { settings, paths: listing.paths.concat([...this.#files.keys()]), stamps, listed: listing.paths.length };
  }
}
