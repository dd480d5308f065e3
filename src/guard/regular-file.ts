import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { GraftError } from "../model/errors.js";

/** Opening neither follows a link that was swapped in after the checks, nor waits for a FIFO's writer. */
export const SAFE_READ = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** A regular file's bytes. Throws `NOT_FOUND`, `NOT_A_FILE`, `TOO_LARGE` or `UNREADABLE`, which call it `name`. */
export function readRegularFile(absolute: string, name: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, SAFE_READ);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw notAFile(name, stats.isDirectory());
    if (stats.size > maxBytes) {
      throw new GraftError("TOO_LARGE", `${name} has ${stats.size} bytes, over the limit of ${maxBytes}.`);
    }
    return readFileSync(descriptor);
  } catch (error) {
    if (error instanceof GraftError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") throw new GraftError("NOT_FOUND", `${name} does not exist.`);
    if (code === "EISDIR" || code === "ENXIO") throw notAFile(name, code === "EISDIR");
    throw new GraftError("UNREADABLE", `${name} cannot be read: the system answers ${code}.`, { cause: error });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function notAFile(name: string, isFolder: boolean): GraftError {
  return new GraftError("NOT_A_FILE", `${name} is ${isFolder ? "a folder" : "not a regular file"}.`);
}
