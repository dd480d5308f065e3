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
