import { redactFile } from "../guard/redact.js";
import { GraftError, type Refusal } from "../model/errors.js";
import { checksumOfText } from "../model/hash.js";
import type { Snapshot } from "../model/snapshot.js";
import type { FileText, ListedText } from "./workspace.js";

/** How much text is kept for later searches. */
const KEPT_CHARS = 48_000_000;

interface Kept {
  text: string;
  checksum: number;
  /** Set if the checksum could not vouch for the text, which then holds for this snapshot alone. */
  snapshot?: WeakRef<Snapshot>;
}

/** The texts of the files that snapshots list, kept across edits to other files. */
export class Texts {
  readonly #kept = new Map<string, Kept>();
  #chars = 0;
  #filledFor: WeakRef<Snapshot> | undefined;

  /** `read` applies the policy and does not redact. */
  constructor(private readonly read: (path: string) => FileText | Refusal) {}

  at(snapshot: Snapshot, path: string): ListedText {
    const checksum = checksumAt(snapshot, path);
    const kept = this.#kept.get(path);
    if (kept?.checksum === checksum && (!kept.snapshot || kept.snapshot.deref() === snapshot)) return kept;
    const refused = snapshot.derived(refusedPaths);
    if (refused.has(path)) return "refused";
    let file: FileText | Refusal;
    try {
      file = this.read(path);
    } catch (error) {
      if (!(error instanceof GraftError)) throw error;
      return error.code === "TOO_LARGE" || error.code === "UNREADABLE" ? "unread" : "refused";
    }
    if (!("text" in file)) {
      // A change to another file that the index could not read makes no new snapshot.
      if (checksum !== 0 || snapshot.fileAt(path) >= 0) refused.add(path);
      return "refused";
    }
    // The index's checksum is of the text without its secrets, so a text that has it holds none.
    const source: Kept =
      checksum !== 0 && checksumOfText(file.text) === checksum
        ? { text: file.text, checksum }
        : { text: redactFile(path, file.text), checksum, snapshot: new WeakRef(snapshot) };
    if (checksum !== 0) this.#keep(snapshot, path, source);
    return source;
  }

  /** A search of more than fits would push out what the next one needs first, so a full cache stays until an edit. */
  #keep(snapshot: Snapshot, path: string, source: Kept): void {
    if (this.#chars > KEPT_CHARS) {
      if (this.#filledFor?.deref() === snapshot) return;
      this.#kept.clear();
      this.#chars = 0;
    }
    this.#chars += source.text.length - (this.#kept.get(path)?.text.length ?? 0);
    this.#kept.set(path, source);
    if (this.#chars > KEPT_CHARS) this.#filledFor = new WeakRef(snapshot);
  }
}

/** Filled as they are met. A change to the policy makes a new snapshot. */
function refusedPaths(): Set<string> {
  return new Set();
}

function checksumAt(snapshot: Snapshot, path: string): number {
  const file = snapshot.fileAt(path);
  return file >= 0 ? snapshot.columns.fileChecksum[file] : (snapshot.derived(otherChecksums).get(path) ?? 0);
}

function otherChecksums({ columns }: Snapshot): Map<string, number> {
  return new Map(columns.otherPath.all().map((path, file) => [path, columns.otherChecksum[file]]));
}
