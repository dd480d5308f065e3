export const GRAPH_TOOLS = {};
