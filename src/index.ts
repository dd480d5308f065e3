export * from "./buffer/index.js";
export { type FileGraph, getFileGraph } from "./library/file-graph.js";
export {
  callGraftTool,
  createRepoLocalGraft,
  type Graft,
  type GraftOptions,
  type ToolArguments,
  type ToolData,
  type ToolName,
  type ToolResult,
} from "./library/graft.js";
export { createRepoWorkspace, type RepoWorkspace } from "./library/repo-workspace.js";
export { type ErrorCode, GraftError } from "./model/errors.js";
