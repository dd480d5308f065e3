export const TOOLBOX_TOOLS = {
  find_tool: () => import("./find-tool.js"),
  promote: () => import("./promote.js"),
  demote: () => import("./demote.js"),
  run_tool: () => import("./run-tool.js"),
};
