import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import nodePath, { type PlatformPath } from "node:path";
import { GraftError } from "../model/errors.js";

/** As many links as Linux follows in one path. */
const MAX_LINKS = 40;
const NON_ASCII = /[^\0-\x7f]/;

/**
 * A user's path, which need not exist, relative to `root`, with `/` and spelled as on disk; "" is the root.
 * A symlink keeps its own name. Throws `OUTSIDE_ROOT` if the path, or a link in it, leaves the root.
 */
export function locate(root: string, path: string): string {
  if (path.includes("\0")) throw new GraftError("BAD_USAGE", "A path cannot hold a NUL character.");
  const absolute = toAbsolute(root, path);
  const named = relativeWithin(root, absolute) ?? throughAlias(root, absolute);
  if (named === undefined) throw outsideRoot(root, `${path} is`);

  const spelled = NON_ASCII.test(named) ? spellAsOnDisk(root, named) : named;
  const target = linkTarget(root, spelled);
  // A disk that ignores case opens any spelling, but the index knows only the real one.
  const located = target.toLowerCase() === spelled.toLowerCase() ? target : spelled;
  // Git on macOS reports composed names, whatever the disk holds, and the disk opens both forms.
  return process.platform === "darwin" ? located.normalize("NFC") : located;
}

/**
 * Where a located path really leads, relative to the root: the path itself if no segment is a symlink.
 * Open this one, and ask the policy about both. Throws `OUTSIDE_ROOT`, or `UNREADABLE` for a loop.
 */
export function linkTarget(root: string, path: string): string {
  let real: string;
  try {
    real = followLinks(nodePath.join(root, path), 0);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ELOOP" ? "its symlinks form a loop" : `the system answers ${code}`;
    throw new GraftError("UNREADABLE", `Cannot follow ${path}: ${cause}.`, { cause: error });
  }
  const target = relativeWithin(root, real) ?? relativeWithin(followLinks(root, 0), real);
  if (target === undefined) throw outsideRoot(root, `${path} leads through a symlink to a place`);
  return target;
}

/** `absolute` relative to `root` with `/`, or undefined if it lies outside. Looks at the names alone. */
export function relativeWithin(root: string, absolute: string, paths: PlatformPath = nodePath): string | undefined {
  const relative = paths.relative(root, absolute);
  const segments = relative.split(paths.sep);
  return segments[0] === ".." || paths.isAbsolute(relative) ? undefined : segments.join("/");
}

function toAbsolute(root: string, path: string): string {
  const literal = nodePath.resolve(root, path);
  if (nodePath.sep === "\\" || !path.match(/\\|^[a-z]:\//i) || existsSync(literal)) return literal;
  if (/^[a-z]:[\\/]/i.test(path)) throw outsideRoot(root, `${path} is`);
  return nodePath.resolve(root, path.replaceAll("\\", "/"));
}

/** The root may be reached by another name, as /tmp is /private/tmp on macOS. */
function throughAlias(root: string, absolute: string): string | undefined {
  // On Windows, even looking at \\host\share signs in to that host.
  if (absolute.startsWith("\\\\")) return undefined;
  try {
    return relativeWithin(followLinks(root, 0), followLinks(absolute, 0));
  } catch {
    // One answer for everything outside, so that it tells nothing about what is there.
    return undefined;
  }
}

/** Like `realpath`, but for a missing file or a dangling link it gives the place where the file would be. */
function followLinks(absolute: string, followed: number): string {
  try {
    return realpathSync.native(absolute);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if ((code !== "ENOENT" && code !== "ENOTDIR") || followed > MAX_LINKS) throw error;
  }
  const parent = nodePath.dirname(absolute);
  if (parent === absolute) return absolute;
  const folder = followLinks(parent, followed);
  const entry = nodePath.join(folder, nodePath.basename(absolute));
  return isLink(entry) ? followLinks(nodePath.resolve(folder, readlinkSync(entry)), followed + 1) : entry;
}

function isLink(absolute: string): boolean {
  try {
    return lstatSync(absolute).isSymbolicLink();
  } catch {
    return false;
  }
}

/** "é" is one code point or two, and Linux tells them apart where a person cannot. */
function spellAsOnDisk(root: string, path: string): string {
  const spelled: string[] = [];
  for (const segment of path.split("/")) {
    const names = NON_ASCII.test(segment) ? namesIn(nodePath.join(root, ...spelled)) : [];
    const twin = names.includes(segment) ? segment : names.find((name) => name.normalize() === segment.normalize());
    spelled.push(twin ?? segment);
  }
  return spelled.join("/");
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function outsideRoot(root: string, subject: string): GraftError {
  const next = "Give a path inside it, or open the other project with --cwd.";
  return new GraftError("OUTSIDE_ROOT", `${subject} outside the project root ${root}. ${next}`);
}
