const PALETTE = [
  "#4c8dff",
  "#f59e42",
  "#2fbf8f",
  "#b07cf7",
  "#f06fb0",
  "#2bb8d9",
  "#d4bb2a",
  "#84c445",
  "#7a7ff2",
  "#c9885e",
  "#5fa8a0",
  "#d98fd6",
];

/** More edges than this are only haze, and slow to draw. The lists and the impact still count them all. */
const MOST_DRAWN = 6000;

/** The embedded data with what the page derives from it. Nodes are known by their index. */
export function readModel(json) {
  const data = JSON.parse(json);
  const nodes = data.nodes.map((node, index) => ({ ...node, index, dependents: [], dependencies: [] }));
  for (const [source, target, uses] of data.edges) {
    nodes[source].dependencies.push({ node: nodes[target], uses });
    nodes[target].dependents.push({ node: nodes[source], uses });
  }
  labelNodes(nodes);
  const groupings = {
    cluster: groupBy(
      nodes,
      (node) => node.cluster,
      (cluster) => `${data.clusters[cluster]}/`,
    ),
    folder: groupBy(nodes, folderKeys(nodes), (folder) => folder || "./"),
  };
  const drawnEdges = data.edges.toSorted((a, b) => b[3] - a[3] || b[2] - a[2]).slice(0, MOST_DRAWN);
  return { ...data, nodes, drawnEdges, groupings, byRank: nodes.toSorted((a, b) => b.rank - a.rank) };
}

/** Each node that depends on `start`, however far away, with its distance. */
export function impactOf(start) {
  const depths = new Map([[start, 0]]);
  for (const [node, depth] of depths) {
    for (const dependent of node.dependents) if (!depths.has(dependent.node)) depths.set(dependent.node, depth + 1);
  }
  return depths;
}

/** Files whose name holds the query, then other files and symbols that do, each by rank. */
export function search(model, query) {
  const has = (text) => text.toLowerCase().includes(query.toLowerCase());
  const named = model.byRank.filter((node) => has(node.label));
  const others = model.byRank.filter((node) => !has(node.label) && has(node.id));
  const inside = model.byRank.flatMap((node) =>
    (node.paths ?? node.symbols.map(([name]) => name)).filter(has).map((text) => ({ node, text })),
  );
  return [...[...named, ...others].map((node) => ({ node })), ...inside];
}

/** A file's name, with the nearest folder that tells it from its namesakes. */
function labelNodes(nodes) {
  const namesakes = new Map();
  const nameOf = (node) =>
    node.id
      .split("/")
      .slice(node.paths ? -2 : -1)
      .join("/");
  for (const node of nodes) namesakes.set(nameOf(node), (namesakes.get(nameOf(node)) ?? 0) + 1);
  for (const node of nodes) {
    const folder = node.id
      .slice(0, -nameOf(node).length)
      .split("/")
      .findLast((part) => !/^(src|lib|)$/.test(part));
    node.label = namesakes.get(nameOf(node)) > 1 && folder ? `${folder}/${nameOf(node)}` : nameOf(node);
  }
}

/** Goes down into any folder that holds over a third of the nodes. */
function folderKeys(nodes) {
  const foldersOf = (node) => [...node.id.matchAll(/\//g)].map((slash) => node.id.slice(0, slash.index + 1));
  const counts = new Map();
  for (const folder of nodes.flatMap(foldersOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return (node) =>
    foldersOf(node).find((folder) => counts.get(folder) <= nodes.length / 3) ?? foldersOf(node).at(-1) ?? "";
}

function groupBy(nodes, keyOf, nameOf) {
  const groups = new Map();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.has(key)) groups.set(key, { name: nameOf(key), nodes: [], rank: 0, files: 0 });
    const group = groups.get(key);
    group.nodes.push(node);
    group.rank += node.rank;
    group.files += node.files;
  }
  const coloured = [...groups.values()]
    .filter((group) => group.files > 1)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, PALETTE.length);
  const legend = coloured.map((group, i) => ({
    ...group,
    colour: PALETTE[i],
    nodes: group.nodes.sort((a, b) => b.rank - a.rank),
  }));
  return { legend, colours: new Map(legend.flatMap((group) => group.nodes.map((node) => [node, group.colour]))) };
}
