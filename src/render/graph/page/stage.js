import { DirectedGraph } from "graphology";
import Sigma from "sigma";
import { placeLabels } from "./labels.js";
import { openFolders, pictureOf } from "./picture.js";

/** Labels are placed again once the camera has been still for this long. */
const SETTLE_MS = 120;
/** A picture of few nodes is framed as if it reached at least this far from its middle. */
const LEAST_REACH = 500;
/** In pixels: the room that framing leaves for labels, and the radius below which a picked node is hard to see. */
const MARGIN = 60;
const TINY = 2.5;
/** How many of the edges that are too weak for the whole picture are drawn for what is picked. */
const MOST_ADDED = 1000;

/** Draws the graph. `show` takes a view, the theme's colours, and a function from a file to its colour. */
export function createStage(container, model, pick) {
  const graph = new DirectedGraph();
  let [picture, opened, look, selected, lit] = [];
  let labels = new Map();
  let added = [];

  const hidden = (node) => node.test && !look.view.tests && node !== selected;
  const faded = (node) => lit && !lit.has(node);
  const marked = (item) => item.cycle && look.view.cycles;
  const colourOf = (node) => look.colourOf(node.files[0]);
  /** With something picked, the lit edges are those by which its impact spreads, and those of cycles. */
  const carries = (edge) =>
    lit.has(edge.to) &&
    lit.has(edge.from) &&
    (!selected || marked(edge) || lit.get(edge.from) === lit.get(edge.to) + 1);
  const stressed = (edge) => edge.to === selected || (selected && marked(edge));
  const edgesInSight = () => Math.min(picture.edges.length, lit ? 4 * lit.size : Number.POSITIVE_INFINITY);
  const haze = () => Math.min(0.7, 13 / Math.sqrt(edgesInSight()));
  const ringed = ({ node }, { isHovered }) => isHovered || node === selected || (marked(node) && !faded(node));

  const nodes = {
    x: { attribute: "x" },
    y: { attribute: "y" },
    size: ({ node }) => node.size,
    color: ({ node }) => (faded(node) ? look.theme.faded : colourOf(node)),
    opacity: ({ node }) => (lit?.get(node) > 1 ? 0.55 : node.test && !lit ? 0.5 : 1),
    visibility: ({ node }) => (hidden(node) ? "hidden" : "visible"),
    depth: ({ node }, { isHovered }) => (isHovered || lit?.has(node) ? "topNodes" : "nodes"),
    cursor: "pointer",
    label: ({ node }) => node.label,
    labelColor: () => look.theme.text,
    labelFont: "system-ui, sans-serif",
    labelSize: 12,
    labelDepth: "topNodes",
    labelBackgroundColor: () => `${look.theme.stage}b0`,
    labelBackgroundPadding: 2,
    labelPosition: ({ node }) => labels.get(node) ?? "right",
    labelVisibility: ({ node }, { isHovered }) =>
      isHovered || node === selected || labels.has(node) ? "visible" : "hidden",
    backdropVisibility: (attributes, nodeState) => (ringed(attributes, nodeState) ? "visible" : "hidden"),
    backdropArea: "node",
    backdropColor: () => look.theme.stage,
    backdropBorderColor: ({ node }) => (marked(node) && node !== selected ? look.theme.cycle : look.theme.text),
    backdropBorderWidth: ({ node }) => (node === selected ? 2 : 1),
    backdropPadding: ({ node }) => (node === selected ? 5 : 2),
    backdropShadowBlur: 0,
    backdropShadowColor: "#00000000",
  };
  const edges = {
    size: (edge) => (edge.to === selected ? 5 : Math.min(5, 1 + Math.sqrt(edge.uses) / 3)),
    color: (edge) => (marked(edge) ? look.theme.cycle : colourOf(edge.from)),
    opacity: (edge) => (stressed(edge) ? 0.9 : lit || edge.uses ? haze() : haze() / 2),
    visibility: (edge) => (hidden(edge.from) || hidden(edge.to) || (lit && !carries(edge)) ? "hidden" : "visible"),
    depth: (edge) => (stressed(edge) ? "topEdges" : "edges"),
  };
  const settings = {
    minEdgeThickness: 1,
    stagePadding: 50,
    nodePickingPadding: 3,
    zoomToSizeRatioFunction: (ratio) => ratio ** 0.6,
  };
  const sigma = new Sigma(graph, container, { styles: { nodes, edges }, settings });
  // A fixed frame keeps the picture still when a folder opens.
  sigma.setCustomBBox({ x: extentOf(model.groups, "x", LEAST_REACH), y: extentOf(model.groups, "y", LEAST_REACH) });
  sigma.on("clickNode", ({ node }) => pick(graph.getNodeAttribute(node, "node")));
  sigma.on("clickStage", () => pick(undefined));

  const place = (node) => ({ ...sigma.graphToViewport(node), r: sigma.scaleSize(node.size) });
  const standingOut = () => picture.nodes.filter((node) => !hidden(node) && !faded(node));
  const refresh = () => {
    const nearness = (node) => (selected ? Math.min(2, lit.get(node)) : 0);
    const nearestFirst = standingOut().sort((a, b) => nearness(a) - nearness(b));
    labels = placeLabels(nearestFirst, place, sigma.getDimensions());
    sigma.refresh();
  };
  let settling;
  const refreshSoon = () => {
    clearTimeout(settling);
    settling = setTimeout(refresh, SETTLE_MS);
  };
  const camera = sigma.getCamera();
  camera.on("updated", refreshSoon);
  sigma.on("resize", refreshSoon);

  const redraw = () => {
    picture = pictureOf(model, opened);
    graph.clear();
    added = [];
    for (const node of picture.nodes) graph.addNode(node.id, { node, x: node.x, y: node.y });
    for (const edge of picture.edges) graph.addEdge(edge.from.id, edge.to.id, edge);
    sigma.setSetting("hideEdgesOnMove", picture.edges.length > 4000);
  };

  /** The impact spreads by weak edges too, and without them the lit nodes would stand apart. */
  const addCarriers = () => {
    for (const key of added) graph.dropEdge(key);
    const carriers = selected ? picture.weaker.filter(carries) : [];
    carriers.sort((a, b) => lit.get(a.from) - lit.get(b.from));
    added = carriers.slice(0, MOST_ADDED).map((edge) => graph.addEdge(edge.from.id, edge.to.id, edge));
  };

  /** Moves the camera if some of what is lit is out of sight, or what is picked is too small to see. */
  const frame = () => {
    const { width, height } = sigma.getDimensions();
    const shown = standingOut();
    const places = shown.map(place);
    const inSight = ({ x, y, r }) => x > r && x < width - r && y > r && y < height - r;
    if (places.every(inSight) && !(selected && place(selected).r < TINY)) return;
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => extentOf(places, axis, 0));
    const scale = Math.max((right - left) / (width - 2 * MARGIN), (bottom - top) / (height - 2 * MARGIN));
    const middle = sigma.viewportToFramedGraph({ x: (left + right) / 2, y: (top + bottom) / 2 });
    camera.setState({ ...middle, ratio: Math.max(camera.getState().ratio * scale, 0.05) });
  };

  return {
    show(view, theme, colourOf) {
      look = { view, theme, colourOf };
      const open = openFolders(model, view);
      const idsOf = (groups) => groups?.map(({ id }) => id).join("\0");
      const isNew = idsOf(open) !== idsOf(opened);
      opened = open;
      if (isNew) redraw();
      selected = picture.nodeAt.get(view.file) ?? picture.nodes.find(({ id }) => id === view.folder?.id);
      lit = view.lit && litNodes(view.lit, picture.nodeAt);
      addCarriers();
      // Places on the screen are known only once new nodes have been drawn.
      if (isNew) sigma.refresh();
      if (lit && !view.results) frame();
      refresh();
    },
    fit: () => camera.setState({ x: 0.5, y: 0.5, ratio: 1, angle: 0 }),
  };
}

/** A folder is as near as its nearest file. */
function litNodes(litFiles, nodeAt) {
  const lit = new Map();
  for (const [file, depth] of litFiles) {
    const node = nodeAt.get(file);
    if (node) lit.set(node, Math.min(depth, lit.get(node) ?? depth));
  }
  return lit;
}

function extentOf(points, axis, leastReach) {
  const values = points.map((point) => point[axis]).sort((a, b) => a - b);
  const [low = 0, high = 0] = [values[0], values.at(-1)];
  const reach = Math.max((high - low) / 2, leastReach);
  return [(low + high) / 2 - reach, (low + high) / 2 + reach];
}
