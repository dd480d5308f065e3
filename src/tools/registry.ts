import { CONTEXT_TOOLS } from "./context/index.js";
import { GRAPH_TOOLS } from "./graph/index.js";
import { HISTORY_TOOLS } from "./history/index.js";
import { READ_TOOLS } from "./reads/index.js";

/** Every tool by name, as `name: () => import("./file.js")`. A tool's module loads when it is first needed. */
export const TOOLS = { ...CONTEXT_TOOLS, ...GRAPH_TOOLS, ...READ_TOOLS, ...HISTORY_TOOLS };

export type ToolName = keyof typeof TOOLS;
