import { hash } from "node:crypto";
import { LANGUAGES } from "../../languages/registry.js";
import { once } from "../../model/collections.js";
import type { Problem } from "../../model/snapshot.js";
import { TextColumn } from "../../model/text-column.js";
import type { Index } from "../../store/index-files.js";
import type { Patch } from "../../store/patch.js";
import { statOf } from "../../store/stamp.js";
import type { Project } from "../project.js";
import { readAllowed, textOrNothing } from "../read.js";
import { type Listing, listingPolicy } from "./listing.js";
import type { StampBook } from "./stamps.js";

const MANIFEST_NAMES = [...new Set(LANGUAGES.flatMap((language) => language.manifests ?? []))];

/** The files that steer import resolution: those that a language names, and whatever else a resolver has read. */
export class Manifests {
  readonly problems: Problem[] = [];
  readonly #digests = new Map<string, string>();
  readonly #texts = new Map<string, string | undefined>();
  readonly #policy = once(() => listingPolicy(this.project));

  constructor(
    private readonly project: Project,
    private readonly stamps: StampBook,
  ) {}

  /** Takes stock of them, and says whether any differs from what `base` was linked with. */
  survey(listing: Listing, base: Index | undefined, filesChanged: boolean): boolean {
    const before = new Map(
      base?.columns.manifestPath.all().map((file, i) => [file, base.columns.manifestDigest.at(i)]),
    );
    const wanted = (file: string) => before.has(file) || isManifest(file);
    const files = filesChanged
      ? listing.indexed.concat(listing.other, listing.opaque).filter(wanted)
      : [...before.keys()];
    for (const file of files) {
      if (before.has(file) && this.stamps.isUnmoved(file)) this.#digests.set(file, before.get(file)!);
      else this.read(file);
    }
    return files.length !== before.size || files.some((file) => this.#digests.get(file) !== before.get(file));
  }

  /** One text for the whole refresh, however often it is asked for. */
  read(file: string): string | undefined {
    if (!this.#texts.has(file)) {
      const { root } = this.project;
      const lookedAt = Date.now();
      this.stamps.stamp(file, statOf(`${root}/${file}`), lookedAt);
      const text = textOrNothing(() => readAllowed(root, this.#policy(), file));
      const digest = text === undefined ? "" : hash("sha256", text).slice(0, 32);
      // A change since the survey: the rows that are kept saw the old text, so the next refresh must find a difference.
      this.#digests.set(file, (this.#digests.get(file) ?? digest) === digest ? digest : "changed");
      this.#texts.set(file, text);
    }
    return this.#texts.get(file);
  }

  report(path: string, detail: string): void {
    this.problems.push({ path, kind: "manifest", detail });
  }

  /** Their columns, unless those of `base` still hold. */
  columns(base: Index | undefined): Patch["whole"] {
    const paths = [...this.#digests.keys()].sort();
    const [manifestPath, manifestDigest] = [paths, paths.map((file) => this.#digests.get(file)!)].map(TextColumn.of);
    const holds =
      base?.columns.manifestPath.bytes.equals(manifestPath.bytes) &&
      base.columns.manifestDigest.bytes.equals(manifestDigest.bytes);
    return holds ? {} : { manifestPath, manifestDigest };
  }
}

function isManifest(file: string): boolean {
  const name = file.slice(file.lastIndexOf("/") + 1);
  return MANIFEST_NAMES.some((pattern) => pattern.test(name));
}
