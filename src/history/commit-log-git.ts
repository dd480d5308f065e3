import { redact } from "../guard/redact.js";
import { COUNT_BITS, countWords } from "../model/words.js";
import { runGit } from "./git.js";

/** What one commit did. It follows from the commit and its parent alone, so it can be kept whatever HEAD does. */
export interface CommitRecord<Path = string> {
  id: string;
  changed: Path[];
  renames: [from: Path, to: Path][];
  words: number[];
}

interface Change {
  path: string;
  status: string;
  blob: string;
}

const MAX_COMMITS = 2000;
/** A commit that edits more files is a sweep: a reformat, an upgrade or an import. */
const MAX_CHANGED_FILES = 40;

/** The latest commits up to `head`, newest first. Git is asked for the changes of those not `known`. */
export async function readRecords(root: string, head: string, known: CommitRecord[]): Promise<CommitRecord[]> {
  const listed = await runGit(root, ["rev-list", "--no-merges", `--max-count=${MAX_COMMITS}`, head, "--"]);
  const ids = listed.split("\n").filter(Boolean);
  const records = new Map(known.map((record) => [record.id, record]));
  const missing = ids.filter((id) => !records.has(id));
  if (missing.length) {
    // Without `--root`, a first commit and the oldest ones of a shallow clone list no files, as they should not.
    const args = ["diff-tree", "--stdin", "--always", "-r", "-z", "--no-renames", "--format=%H %s"];
    const output = await runGit(root, args, { input: `${missing.join("\n")}\n` });
    for (const record of parseRecords(output)) records.set(record.id, record);
  }
  return ids.flatMap((id) => records.get(id) ?? []);
}

function parseRecords(output: string): CommitRecord[] {
  const commits: { header: string; changes: Change[] }[] = [];
  const fields = output.split("\0");
  for (let i = 0; i < fields.length - 1; i++) {
    const field = fields[i].trimStart();
    if (field.startsWith(":")) {
      const [, , before, after, status] = field.split(" ");
      commits.at(-1)?.changes.push({ path: fields[++i], status, blob: status === "D" ? before : after });
    } else commits.push({ header: field, changes: [] });
  }
  return commits.map(({ header, changes }) => {
    const [id] = header.split(" ", 1);
    const renames = pairRenames(changes);
    const onlyMoved = new Set(renames.filter(([from, to]) => from.blob === to.blob).map(([, to]) => to));
    const changed = changes.filter((change) => change.status !== "D" && !onlyMoved.has(change));
    return {
      id,
      changed: changed.length > MAX_CHANGED_FILES ? [] : changed.map((change) => change.path),
      renames: renames.map(([from, to]) => [from.path, to.path]),
      words: Array.from(countWords(redact(header.slice(id.length))), (entry) => entry >>> COUNT_BITS),
    };
  });
}

/** What a deleted file and an added one may share, the surest first. */
const LIKENESSES: ((change: Change) => string)[] = [
  ({ blob }) => blob,
  ({ path }) => path.replace(/\.[^./]*$/, ""),
  ({ path }) => path.split("/").slice(-3).join("/"),
  ({ path }) => path.split("/").slice(-2).join("/"),
  ({ path }) => path.slice(path.lastIndexOf("/") + 1),
  ({ path }) => path.replace(/[^/]*?(\.[^/]*)?$/, "*$1"),
];

/**
 * Pairs a deleted file with an added one where each is the other's only match. Git's own detection compares contents,
 * which takes longer and fails in a clone that lacks old blobs.
 */
function pairRenames(changes: Change[]): [Change, Change][] {
  const deleted = new Set(changes.filter((change) => change.status === "D"));
  const added = new Set(changes.filter((change) => change.status === "A"));
  const pairs: [Change, Change][] = [];
  for (const likeness of LIKENESSES) {
    if (!deleted.size || !added.size) break;
    const targets = byUniqueKey(added, likeness);
    for (const [key, from] of byUniqueKey(deleted, likeness)) {
      const to = targets.get(key);
      if (!from || !to) continue;
      pairs.push([from, to]);
      deleted.delete(from);
      added.delete(to);
    }
  }
  return pairs;
}

function byUniqueKey(changes: Set<Change>, keyOf: (change: Change) => string): Map<string, Change | undefined> {
  const unique = new Map<string, Change | undefined>();
  for (const change of changes) {
    const key = keyOf(change);
    unique.set(key, unique.has(key) ? undefined : change);
  }
  return unique;
}
