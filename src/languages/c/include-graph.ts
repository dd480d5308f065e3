import { getOrCompute, once, reachable } from "../../model/collections.js";
import { hashName } from "../../model/hash.js";
import type { Module } from "../language.js";

/** Which files include which, at any remove. A file gets its number when it first comes up. */
export class IncludeGraph {
  readonly #numbers = new Map<string, number>();
  readonly #paths: string[] = [];
  readonly #hashes: number[] = [];
  readonly #includes: (number[] | undefined)[] = [];
  readonly #above = new Map<number, Uint32Array>();

  constructor(
    private readonly allFiles: () => readonly string[],
    private readonly includesOf: (path: string) => readonly string[],
  ) {}

  /** The file and all that it includes. The id stands for that set. */
  includedBy(path: string): Module {
    const reached = reachable([this.#numberOf(path)], (file) => this.#included(file));
    const bits = bitsOf(reached);
    const digest = reached.reduce((sum, file) => (sum + this.#hashes[file]) >>> 0, 0);
    const holds = (other: string) => has(bits, this.#numbers.get(other) ?? -1);
    return { kind: "module", id: `included ${reached.length} ${digest}`, files: [], isPackage: true, holds };
  }

  /** Whether some file is or includes both. */
  areCompiledTogether(a: string, b: string): boolean {
    const [first, second] = [a, b].map((path) =>
      getOrCompute(this.#above, this.#numberOf(path), (file) =>
        bitsOf(reachable([file], (each) => this.#includers()[each] ?? [])),
      ),
    );
    return first.some((word, index) => word & second[index]);
  }

  readonly #includers = once(() => {
    const includers: (number[] | undefined)[] = [];
    for (const file of this.allFiles().map((path) => this.#numberOf(path))) {
      for (const included of this.#included(file)) if (!includers[included]?.push(file)) includers[included] = [file];
    }
    return includers;
  });

  #included(file: number): number[] {
    this.#includes[file] ??= this.includesOf(this.#paths[file]).map((path) => this.#numberOf(path));
    return this.#includes[file];
  }

  #numberOf(path: string): number {
    return getOrCompute(this.#numbers, path, () => {
      this.#hashes.push(hashName(path));
      this.#includes.push(undefined);
      return this.#paths.push(path) - 1;
    });
  }
}

function bitsOf(files: readonly number[]): Uint32Array {
  const bits = new Uint32Array((files.reduce((most, file) => Math.max(most, file), 0) >> 5) + 1);
  for (const file of files) bits[file >> 5] |= 1 << (file & 31);
  return bits;
}

function has(bits: Uint32Array, file: number): boolean {
  return file >= 0 && (bits[file >> 5] & (1 << (file & 31))) !== 0;
}
