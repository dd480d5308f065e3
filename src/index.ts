export {
  callGraftTool,
  createRepoLocalGraft,
  type Graft,
  type GraftOptions,
  type ToolArguments,
  type ToolData,
  type ToolResult,
} from "./library/graft.js";
export { type ErrorCode, GraftError } from "./model/errors.js";
export type { ToolName } from "./tools/registry.js";
