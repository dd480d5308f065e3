export const CONTEXT_TOOLS = { graft_map: () => import("./map.js") };
