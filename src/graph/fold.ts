import { append } from "../model/collections.js";
import type { Snapshot } from "../model/snapshot.js";
import { cycleTest } from "./cycles.js";
import { edgeWeight } from "./pagerank.js";

/** A file, or a folder that stands for several. */
export interface Group {
  /** A path. A folder's ends in a slash; one star after it means the files right in it, two the rest of it. */
  id: string;
  files: number[];
  rank: number;
}

export interface Link {
  /** Indexes of groups. The source depends on the target. */
  source: number;
  target: number;
  uses: number;
  weight: number;
  /** Some import along it is on a cycle at load time. */
  cycle: boolean;
}

export interface Folded {
  groups: Group[];
  links: Link[];
}

/**
 * The graph among `files` in at most `limit` nodes. Past the limit, files fold into folders, and those of the highest
 * rank are opened as far as there is room. The `kept` files never fold.
 */
export function foldGraph(
  snapshot: Snapshot,
  files: readonly number[],
  limit: number,
  kept: readonly number[] = [],
): Folded {
  const { fileRank } = snapshot.columns;
  const groupOf = (id: string, members: number[]): Group => ({
    id: members.length === 1 ? snapshot.path(members[0]) : id,
    files: members,
    rank: members.reduce((rank, file) => rank + fileRank[file], 0),
  });
  const alone = new Set(files.length <= limit ? files : kept.slice(0, limit >> 1));
  const groups = [...alone].map((file) => groupOf("", [file]));
  const rest = files.filter((file) => !alone.has(file));
  const closed = rest.length ? [groupOf("", rest)] : [];
  while (closed.length > 0) {
    const group = closed.sort((a, b) => a.rank - b.rank).pop()!;
    const parts = group.files.length > 1 ? split(snapshot, group).map(([id, members]) => groupOf(id, members)) : [];
    const room = limit - groups.length - closed.length;
    if (parts.length > 0 && parts.length <= room) closed.push(...parts);
    else if (parts.length > 0 && room > limit / 4) {
      // One node for a folder that holds most of the repo would show nothing, so its main parts come out.
      const minor = parts.sort((a, b) => b.rank - a.rank).splice(room >> 1);
      closed.push(...parts);
      groups.push(
        groupOf(
          group.id.endsWith("*") ? group.id : `${group.id}**`,
          minor.flatMap((part) => part.files),
        ),
      );
    } else groups.push(group);
  }
  groups.sort((a, b) => (a.id < b.id ? -1 : 1));
  return { groups, links: linksAmong(snapshot, groups) };
}

/** A folder's subfolders, with its own files as one part; or those files, one by one. */
function split(snapshot: Snapshot, { id, files }: Group): [string, number[]][] {
  if (id.endsWith("*")) return files.map((file) => ["", [file]]);
  const parts = new Map<string, number[]>();
  for (const file of files) {
    const path = snapshot.path(file);
    const slash = path.indexOf("/", id.length);
    append(parts, slash < 0 ? `${id}*` : path.slice(0, slash + 1), file);
  }
  return [...parts];
}

function linksAmong(snapshot: Snapshot, groups: Group[]): Link[] {
  const { edgeStart, edgeTarget, edgeUses, edgeFlags } = snapshot.columns;
  const onCycle = cycleTest(snapshot);
  const groupAt = new Int32Array(snapshot.fileCount).fill(-1);
  groups.forEach(({ files }, group) => {
    for (const file of files) groupAt[file] = group;
  });
  return groups.flatMap(({ files }, source) => {
    const links = new Map<number, Link>();
    for (const file of files) {
      for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
        const target = groupAt[edgeTarget[edge]];
        if (target < 0 || target === source) continue;
        if (!links.has(target)) links.set(target, { source, target, uses: 0, weight: 0, cycle: false });
        const link = links.get(target)!;
        link.cycle ||= onCycle(file, edge);
        link.uses += edgeUses[edge];
        link.weight += edgeWeight(edgeUses[edge], edgeFlags[edge]);
      }
    }
    return [...links.values()];
  });
}
