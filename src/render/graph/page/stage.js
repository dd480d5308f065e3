import { DirectedGraph } from "graphology";
import Sigma from "sigma";
import { placeLabels } from "./labels.js";

/** Labels are placed again once the camera has been still for this long. */
const SETTLE_MS = 120;

/** Draws the graph. Every style is a function of `state`, so `refresh` shows a change to it. */
export function createStage(container, model, state, actions) {
  const graph = new DirectedGraph();
  for (const node of model.nodes) graph.addNode(node.index, { node, x: node.x, y: node.y });
  for (const [source, target, uses, cycle] of model.drawnEdges) {
    graph.addEdge(source, target, { from: model.nodes[source], to: model.nodes[target], uses, cycle });
  }

  const hidden = (node) => node.test && !state.tests && node !== state.selected;
  const faded = (node) => state.lit && !state.lit.has(node);
  const marked = (item) => item.cycle && state.cycles;
  /** With a file chosen, the lit edges are those by which its impact spreads. */
  const carries = ({ from, to }) =>
    state.lit?.has(to) && state.lit.has(from) && (!state.selected || state.lit.get(from) === state.lit.get(to) + 1);
  const direct = (edge) => edge.to === state.selected;
  const haze = Math.min(0.7, 13 / Math.sqrt(model.drawnEdges.length));
  const ringed = ({ node }, { isHovered }) => isHovered || node === state.selected || (marked(node) && !faded(node));

  let labels = new Map();
  const nodes = {
    x: { attribute: "x" },
    y: { attribute: "y" },
    size: ({ node }) => node.size,
    color: ({ node }) => (faded(node) ? state.theme.faded : actions.colourOf(node)),
    opacity: ({ node }) => (state.lit?.get(node) > 1 ? 0.55 : node.test && !state.lit ? 0.5 : 1),
    visibility: ({ node }) => (hidden(node) ? "hidden" : "visible"),
    depth: ({ node }, { isHovered }) => (isHovered || state.lit?.has(node) ? "topNodes" : "nodes"),
    cursor: "pointer",
    label: ({ node }) => node.label,
    labelColor: () => state.theme.text,
    labelFont: "system-ui, sans-serif",
    labelSize: 12,
    labelDepth: "topNodes",
    labelBackgroundColor: () => `${state.theme.stage}b0`,
    labelBackgroundPadding: 2,
    labelPosition: ({ node }) => labels.get(node) ?? "right",
    labelVisibility: ({ node }, { isHovered }) =>
      isHovered || node === state.selected || labels.has(node) ? "visible" : "hidden",
    backdropVisibility: (attributes, nodeState) => (ringed(attributes, nodeState) ? "visible" : "hidden"),
    backdropArea: "node",
    backdropColor: () => state.theme.stage,
    backdropBorderColor: ({ node }) => (marked(node) && node !== state.selected ? state.theme.cycle : state.theme.text),
    backdropBorderWidth: ({ node }) => (node === state.selected ? 2 : 1),
    backdropPadding: ({ node }) => (node === state.selected ? 5 : 2),
    backdropShadowBlur: 0,
    backdropShadowColor: "#00000000",
  };
  const edges = {
    size: (edge) => (direct(edge) ? 5 : Math.min(5, 1 + Math.sqrt(edge.uses) / 3)),
    color: (edge) => (marked(edge) && !state.lit ? state.theme.cycle : actions.colourOf(edge.from)),
    opacity: (edge) => (direct(edge) ? 0.9 : state.lit ? haze : edge.uses ? haze : haze / 2),
    visibility: (edge) =>
      hidden(edge.from) || hidden(edge.to) || (state.lit && !carries(edge)) ? "hidden" : "visible",
    depth: (edge) => (direct(edge) ? "topEdges" : "edges"),
  };
  const settings = {
    minEdgeThickness: 1,
    stagePadding: 50,
    nodePickingPadding: 3,
    zoomToSizeRatioFunction: (ratio) => ratio ** 0.6,
    hideEdgesOnMove: model.drawnEdges.length > 4000,
  };
  const sigma = new Sigma(graph, container, { styles: { nodes, edges }, settings });
  sigma.on("clickNode", ({ node }) => actions.select(model.nodes[node]));
  sigma.on("clickStage", () => actions.select(undefined));

  const place = (node) => ({ ...sigma.graphToViewport(node), r: sigma.scaleSize(node.size) });
  const refresh = () => {
    const nearness = (node) => (state.selected ? Math.min(2, state.lit.get(node)) : 0);
    const shown = model.byRank.filter((node) => !hidden(node) && !faded(node));
    labels = placeLabels(
      shown.sort((a, b) => nearness(a) - nearness(b)),
      place,
      sigma.getDimensions(),
    );
    sigma.refresh();
  };
  let settling;
  const refreshSoon = () => {
    clearTimeout(settling);
    settling = setTimeout(refresh, SETTLE_MS);
  };
  sigma.getCamera().on("updated", refreshSoon);
  sigma.on("resize", refreshSoon);
  return {
    refresh,
    fit: () => sigma.getCamera().setState({ x: 0.5, y: 0.5, ratio: 1, angle: 0 }),
    centre: (node) => sigma.getCamera().setState(sigma.graphToFramedGraph(node)),
  };
}
