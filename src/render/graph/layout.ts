import forceAtlas2Module from "graphology-layout-forceatlas2";
import { seededRandom } from "../../graph/clusters.js";
import type { View } from "./view.js";

export interface Placed {
  x: number;
  y: number;
  size: number;
}

// Its types describe an ES module, but it is CommonJS.
const forceAtlas2 = forceAtlas2Module as unknown as typeof forceAtlas2Module.default;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** How much less an edge between clusters pulls than one inside a cluster. */
const BETWEEN_CLUSTERS = 0.12;
/** The share of the picture that the nodes cover. */
const INK = 0.1;
const RADIUS = 1000;

/** Where each node goes and how large it is, by ForceAtlas2 from a start that has each cluster together. */
export function layOut({ nodes, undirected }: View): Placed[] {
  const random = seededRandom();
  const graph = undirected.copy();
  graph.updateEachNodeAttributes((node) => {
    const { cluster } = nodes[Number(node)];
    const [distance, angle] = [60 * Math.sqrt(cluster), cluster * GOLDEN_ANGLE];
    return { x: distance * Math.cos(angle) + 40 * random(), y: distance * Math.sin(angle) + 40 * random() };
  });
  graph.updateEachEdgeAttributes((_, { weight }, source, target) => ({
    weight:
      Math.sqrt(weight) * (nodes[Number(source)].cluster === nodes[Number(target)].cluster ? 1 : BETWEEN_CLUSTERS),
  }));
  const loose = graph.filterNodes((node) => graph.degree(node) === 0);
  for (const node of loose) graph.dropNode(node);
  const settings = {
    barnesHutOptimize: graph.order > 400,
    barnesHutTheta: 1,
    strongGravityMode: true,
    gravity: 0.08,
    scalingRatio: 10,
    slowDown: 3,
  };
  if (graph.order > 0) forceAtlas2.assign(graph, { iterations: 250, settings });

  const weights = nodes.map(({ rank }) => rank + 0.15 / nodes.length);
  const scale =
    RADIUS * Math.sqrt((INK * Math.min(1, nodes.length / 60)) / weights.reduce((sum, weight) => sum + weight, 0));
  const placed = weights.map((weight) => ({ x: 0, y: 0, size: scale * Math.sqrt(weight) }));
  spread(graph.mapNodes((node, { x, y }) => Object.assign(placed[Number(node)], { x, y })));
  // Screens are wider than high.
  for (const node of placed) node.x *= 1.3;
  // Files with no edge would drift anywhere, so they stand in rows below the rest.
  const floor = Math.min(...placed.map(({ y, size }) => y - size));
  const step = 2 * Math.max(0, ...loose.map((node) => placed[Number(node)].size)) + 14;
  const perRow = Math.min(loose.length, Math.ceil((2.4 * RADIUS) / step));
  loose.forEach((node, i) => {
    Object.assign(placed[Number(node)], {
      x: step * ((i % perRow) - (perRow - 1) / 2),
      y: floor - step * (2 + Math.floor(i / perRow)),
    });
  });
  separate(placed);
  return placed.map(({ x, y, size }) => ({ x: Math.round(x), y: Math.round(y), size: Number(size.toFixed(1)) }));
}

/** Fills the disc more evenly, so that a few outliers do not squeeze the rest into its middle. */
function spread(placed: Placed[]): void {
  const mean = (axis: "x" | "y") => placed.reduce((sum, node) => sum + node[axis], 0) / placed.length;
  const [x, y] = [mean("x"), mean("y")];
  const distance = (node: Placed) => Math.hypot(node.x - x, node.y - y) || 1;
  const outward = placed.toSorted((a, b) => distance(a) - distance(b));
  const farthest = outward.length && distance(outward.at(-1)!);
  outward.forEach((node, i) => {
    const wanted = RADIUS * (0.8 * Math.sqrt((i + 1) / placed.length) + (0.2 * distance(node)) / farthest);
    const stretch = wanted / distance(node);
    Object.assign(node, { x: (node.x - x) * stretch, y: (node.y - y) * stretch });
  });
}

/** Pushes overlapping nodes apart, the smaller one further. */
function separate(placed: Placed[]): void {
  const gap = 8;
  const leftToRight = [...placed];
  for (let round = 0; round < 40; round++) {
    leftToRight.sort((a, b) => a.x - a.size - (b.x - b.size));
    leftToRight.forEach((a, i) => {
      for (let j = i + 1; j < placed.length && leftToRight[j].x - leftToRight[j].size < a.x + a.size + gap; j++) {
        const b = leftToRight[j];
        const [dx, dy] = [b.x - a.x || 0.1, b.y - a.y];
        const apart = Math.sqrt(dx * dx + dy * dy);
        const push = (a.size + b.size + gap - apart) / apart / (a.size + b.size);
        if (push <= 0) continue;
        Object.assign(a, { x: a.x - dx * push * b.size, y: a.y - dy * push * b.size });
        Object.assign(b, { x: b.x + dx * push * a.size, y: b.y + dy * push * a.size });
      }
    });
  }
}
