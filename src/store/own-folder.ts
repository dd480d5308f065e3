import {
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { readRegularFile } from "../guard/regular-file.js";
import { GraftError, messageOf } from "../model/errors.js";

/** Ignores itself too, so that using Graft leaves `git status` as it was. */
const GITIGNORE = "*\n!config.json\n";
const MAX_OWN_FILE_BYTES = 2 ** 31 - 1;
export const TEMPORARY_ENDING = ".tmp";

/** A `.graft` folder. A repo can hold symlinks by any name, so nothing here follows one. */
export class OwnFolder {
  /** Nothing is written once `owner` is gone, so that a late write cannot bring a deleted project back. */
  constructor(
    readonly location: string,
    private readonly owner = path.dirname(location),
  ) {}

  /** The absolute path of a file in it, if every folder on the way exists and is no symlink. */
  find(name: string): string | undefined {
    const folders = this.#foldersOf(name);
    return folders.every(isRealFolder) ? path.join(this.location, name) : undefined;
  }

  read(name: string): Buffer | undefined {
    const file = this.find(name);
    try {
      const exists = file && lstatSync(file, { throwIfNoEntry: false });
      return exists ? readRegularFile(file, name, MAX_OWN_FILE_BYTES) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Whole or not at all. `durable` also outlasts a power cut, which a checksummed cache need not. */
  write(name: string, parts: readonly (string | Uint8Array)[], { durable = false } = {}): void {
    const file = this.#prepare(name);
    const temporary = `${file}.${uniqueName()}${TEMPORARY_ENDING}`;
    try {
      const descriptor = openSync(temporary, "wx");
      try {
        for (const part of parts) writeFileSync(descriptor, part);
        if (durable) fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(temporary, file);
    } catch (error) {
      removeQuietly(temporary);
      throw this.#failure(error);
    }
  }

  /** Writes a file unless it is there, so that racing processes agree on one. */
  create(name: string, content: string): void {
    const file = this.#prepare(name);
    try {
      writeFileSync(file, content, { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw this.#failure(error);
    }
  }

  #prepare(name: string): string {
    try {
      if (!existsSync(this.owner)) throw new Error(`${this.owner} is gone`);
      for (const folder of this.#foldersOf(name)) {
        if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true });
        if (!isRealFolder(folder)) throw new Error(`${folder} is a symlink or a file, not a folder`);
      }
    } catch (error) {
      throw this.#failure(error);
    }
    // An empty one is what a kill in mid-write leaves.
    if (name !== ".gitignore" && !this.read(".gitignore")?.length) this.write(".gitignore", [GITIGNORE]);
    return path.join(this.location, name);
  }

  #foldersOf(name: string): string[] {
    const segments = name.split(/[\\/]/);
    if (segments.includes("..")) throw new GraftError("OUTSIDE_ROOT", `${name} is outside ${this.location}.`);
    return segments.map((_, depth) => path.join(this.location, ...segments.slice(0, depth)));
  }

  #failure(error: unknown): GraftError {
    const cause = messageOf(error).replace(/, \w+( '.*')?$/s, "");
    return new GraftError("WRITE_FAILED", `Cannot write in ${this.location}: ${cause}.`, { cause: error });
  }
}

let lastNamed = 0;

/** Sorts by time of making. */
export function uniqueName(): string {
  lastNamed = Math.max(lastNamed + 1, Date.now() * 1000);
  return `${lastNamed.toString(36).padStart(11, "0")}-${Math.random().toString(36).slice(2, 10)}`;
}

/** For cache files, which cost only space if they stay. */
export function removeQuietly(file: string): void {
  try {
    rmSync(file, { force: true, recursive: true });
  } catch {}
}

function isRealFolder(folder: string): boolean {
  try {
    return lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}
