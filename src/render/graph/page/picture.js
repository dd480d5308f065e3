import { byRank } from "./model.js";

/** More edges than this are only haze, and slow to draw. The lists and the impact still count them all. */
const MOST_DRAWN = 6000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The folders that are drawn as their files: those that the user opened, and that of the picked file. */
export function openFolders(model, { open, file }) {
  return model.groups.filter((group) => group.files.length > 1 && (open.includes(group.id) || group === file?.group));
}

/** The nodes, by rank, and the edges among them: the strongest, and the `weaker` rest. */
export function pictureOf(model, opened) {
  const nodes = model.groups.flatMap((group) => (opened.includes(group) ? spreadOut(group) : nodeOf(group)));
  const nodeAt = new Map(nodes.flatMap((node) => node.files.map((file) => [file, node])));
  const edges = nodes.flatMap((from) => {
    const byTarget = new Map();
    for (const { file, uses, cycle } of from.files.flatMap((each) => each.dependencies)) {
      const to = nodeAt.get(file);
      if (!to || to === from) continue;
      const edge = byTarget.get(to) ?? { from, to, uses: 0, cycle: false };
      byTarget.set(to, { ...edge, uses: edge.uses + uses, cycle: edge.cycle || cycle });
    }
    return [...byTarget.values()];
  });
  edges.sort((a, b) => b.cycle - a.cycle || b.uses - a.uses);
  return { nodes: byRank(nodes), nodeAt, edges: edges.slice(0, MOST_DRAWN), weaker: edges.slice(MOST_DRAWN) };
}

function nodeOf({ id, files, x, y, size }) {
  const isFolder = files.length > 1;
  return {
    id,
    isFolder,
    files,
    x,
    y,
    size,
    label: isFolder ? id.split("/").slice(-2).join("/") : files[0].label,
    rank: files.reduce((sum, file) => sum + file.rank, 0),
    test: files.every((file) => file.test),
    cycle: files.some((file) => file.cycles.length > 0),
  };
}

/** A folder's files share its area, in a spiral with the highest rank in the middle. */
function spreadOut(group) {
  const { rank } = nodeOf(group);
  let covered = 0;
  return group.files.map((file, i) => {
    const share = (file.rank / rank + 1 / group.files.length) / 2;
    const [distance, angle] = [1.3 * group.size * Math.sqrt(covered + (i && share / 2)), i * GOLDEN_ANGLE];
    covered += share;
    const [x, y] = [group.x + distance * Math.cos(angle), group.y + distance * Math.sin(angle)];
    return nodeOf({ id: file.path, files: [file], x, y, size: 0.8 * group.size * Math.sqrt(share) });
  });
}
