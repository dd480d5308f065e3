import type { GitDirs } from "./head.js";

export interface BlobReader {
  /** Undefined for a blob over the limit. */
  read(blob: string, maxBytes: number): Promise<Buffer | undefined>;
  close(): void;
}

/** Each open `git cat-file`. They are kept apart from their code, so that closing a workspace loads none of it. */
export const readers = new WeakMap<GitDirs, BlobReader>();

/** Ends a repo's reader now. It also ends when idle, and never keeps Node running. */
export function closeBlobReader(git: GitDirs | undefined): void {
  if (git) readers.get(git)?.close();
}
