import { languageOfFile } from "../graph/lookup.js";
import { ownerOfRow, type Snapshot } from "../model/snapshot.js";
import { inTitle, type Task } from "./task.js";

/** A file whose path a task gives. */
export interface Mention {
  file: number;
  /** From 0 to 1: less where several files fit, and for each frame of a traceback further from the fault. */
  strength: number;
  /** For a frame or a `path:line`. */
  line?: number;
  /** The function that a frame names. */
  name?: string;
  /** How many frames lie between it and the fault. */
  depth: number;
}

const MAX_PATH_LENGTH = 400;
/** A name that fits more files, as `index.ts` may, points at none. */
const MOST_FITTING = 20;
const PATH = /([^\s"'`<>(){},:;=*|]+\.\w+)(?:(?:", line |:|#L|\()(\d+))?/g;
const FRAME_NAME = / in (?:[\w<>]+\.)*<?(\w+)>?(?:\(|\s*$)|^\s*at (?:async |new )?(?:\S*\.)?(\w+) ?[([]/;
const MOST_TITLE_WORDS = 40;
/** A word that more paths hold is no name of a file. */
const MOST_NAMED_ALIKE = 100;
const SLASH = 0x2f;
const DOTTED_NAME = /(?<![\w.])\w{1,60}(?:(?:[./]|::)\w{1,60})+/g;

/** The files that a text names by any ending of their paths, or by a longer path from another machine. */
export function mentionedFiles(snapshot: Snapshot, text: string): Mention[] {
  const mentions: Mention[] = [];
  for (const row of text.split("\n")) {
    const name = FRAME_NAME.exec(row.slice(0, MAX_PATH_LENGTH))?.find((group, i) => i > 0 && group);
    for (const chunk of row.split(/\s(?!line \d|(?<=line )\d)/)) {
      if (chunk.length > MAX_PATH_LENGTH || !chunk.includes(".")) continue;
      for (const [, path, line] of chunk.matchAll(PATH)) {
        const files = filesEndingLike(snapshot, path);
        if (files.length > MOST_FITTING) continue;
        for (const file of files)
          mentions.push({ file, strength: 1 / files.length, depth: 0, name, ...(line && { line: Number(line) }) });
      }
    }
  }
  const frames = mentions.filter(({ line }) => line !== undefined);
  if (frames.some(({ file }) => languageOfFile(snapshot, file)?.tracebackEndsAtFault)) frames.reverse();
  const order = [...new Set(frames.map(({ file }) => file))];
  frames.forEach((frame, depth) => {
    frame.depth = depth;
    frame.strength /= 1 + order.indexOf(frame.file);
  });
  return mentions;
}

/** The files that a text names as modules, as `shop.cart.total` names `shop/cart`, each with how surely. */
export function mentionedModules(snapshot: Snapshot, text: string): [file: number, strength: number][] {
  const endings = new Set<string>();
  for (const [dotted] of text.matchAll(DOTTED_NAME)) {
    const names = dotted.split(/[./]|::/);
    for (let i = 1; i < names.length; i++) endings.add(`${names[i - 1]}/${names[i]}.`);
  }
  return [...endings].slice(0, 200).flatMap((ending) => {
    const files = filesWithPart(snapshot, ending);
    return files.map((file): [number, number] => [file, 1 / files.length]);
  });
}

/** By file, how much of its name is a word of the title, however either is spelled: `PowerPoint` is in `mspowerpoint`. */
export function namedByTitle({ columns, fileCount }: Snapshot, { terms }: Task): Float32Array {
  const shares = new Float32Array(fileCount);
  const { bytes, starts } = columns.path;
  // A character for each byte keeps the offsets.
  const paths = bytes.toString("latin1").toLowerCase();
  const words = terms
    .filter((term) => inTitle(term) && term.form !== "part" && term.spelling.length > 3)
    .slice(0, MOST_TITLE_WORDS)
    .map(({ spelling }) => spelling.toLowerCase().replace(/[ -]|(?<=\w{4})s$/g, ""));
  for (const word of new Set(words)) {
    const found = new Map<number, number>();
    for (let at = paths.indexOf(word); at >= 0 && found.size < MOST_NAMED_ALIKE; at = paths.indexOf(word, at + 1)) {
      const file = ownerOfRow(starts, at);
      const path = paths.slice(starts[file], starts[file + 1] - 1);
      const [stem] = path.slice(path.lastIndexOf("/") + 1).split(".", 1);
      if (stem.includes(word)) found.set(file, word.length / stem.length);
    }
    const total = [...found.values()].reduce((sum, share) => sum + share, 1);
    for (const [file, share] of found) shares[file] = Math.max(shares[file], share * Math.sqrt(2 / total));
  }
  return shares;
}

/** The files whose paths have `part` at their start or after a slash. */
function filesWithPart({ columns }: Snapshot, part: string): number[] {
  const { bytes, starts } = columns.path;
  const files: number[] = [];
  for (let at = bytes.indexOf(part); at >= 0; at = bytes.indexOf(part, at + 1))
    if (!bytes[at - 1] || bytes[at - 1] === SLASH) files.push(ownerOfRow(starts, at));
  return files;
}

/** The files that share the longest ending with `path`. Where it has folders, a name alone is too little. */
export function filesEndingLike(snapshot: Snapshot, path: string): number[] {
  const given = path
    .replace(/^\[/, "")
    .split(/[/\\]+/)
    .filter((name) => name !== ".")
    .reverse();
  let longest = 0;
  let found: number[] = [];
  for (const file of snapshot.derived(filesByName).get(given[0]) ?? []) {
    const own = snapshot.path(file).split("/").reverse();
    let shared = 1;
    while (shared < own.length && own[shared] === given[shared]) shared++;
    const enough = shared === own.length || shared === given.length || shared > 1;
    if (!enough || shared < longest) continue;
    if (shared > longest) found = [];
    longest = shared;
    found.push(file);
  }
  return found;
}

function filesByName(snapshot: Snapshot): Map<string, number[]> {
  const files = new Map<string, number[]>();
  snapshot.columns.path.all().forEach((path, file) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (!files.get(name)?.push(file)) files.set(name, [file]);
  });
  return files;
}
