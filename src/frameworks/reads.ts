// What a framework task rests on: the questions that it asked, each about one file or about the repo.
import { hashName, mix } from "../model/hash.js";

/** What can be asked of a file. Those that end in a space take a name after them; a bare name asks what it is defined as. */
export const OF_FILE = {
  /** Asked along with every other. */
  anything: "/",
  /** What any edit changes, such as where its code stands. */
  text: "/text",
  /** What the names in its whole slice are bound to. */
  slice: "/slice",
  uses: "/uses",
  signature: "/signature ",
  typesUsed: "/types ",
  members: "/members ",
  /** Where a symbol comes among the file's. */
  position: "/position ",
  import: "/import ",
};

export const OF_REPO = {
  paths: "/paths",
  manifests: "/manifests",
  filesNamed: "/files ",
  symbolsNamed: "/symbols ",
  activeFiles: "/active ",
};

/** Stands for a file's number, and its path is empty. */
export const REPO = -1;

/** The 32 bits under which a question is stored. */
export function readKey(pathHash: number, question: string): number {
  return mix(mix(pathHash, 0), hashName(question)) >>> 0;
}

export class Reads {
  readonly #byFile = new Map<number, Set<string>>();
  readonly #shared = new Set<Reads>();

  add(file: number, question: string): void {
    if (!this.#byFile.get(file)?.add(question)) this.#byFile.set(file, new Set([OF_FILE.anything, question]));
  }

  /** `other` is complete. */
  include(other: Reads): void {
    this.#shared.add(other);
  }

  /** Sorted. */
  keys(pathHash: (file: number) => number): Uint32Array {
    const keys = new Set<number>();
    const all = new Set<Reads>([this]);
    for (const reads of all) {
      for (const other of reads.#shared) all.add(other);
      for (const [file, questions] of reads.#byFile) {
        const hash = pathHash(file);
        for (const question of questions) keys.add(readKey(hash, question) | 0);
      }
    }
    return new Uint32Array([...keys]).sort();
  }
}
