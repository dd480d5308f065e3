import * as z from "zod/mini";
import { GraftError } from "../model/errors.js";
import type { Tool, ToolContext } from "./tool.js";

export interface Reply {
  data: object;
  /** What an agent or a terminal gets. */
  text: string;
  failed: boolean;
  schema: { id: string; version: string };
  receipt: object;
}

/** The one path of every call: check the arguments, run, format and account for it. Throws `GraftError`. */
export async function callTool(name: string, tool: Tool, args: unknown, context: ToolContext): Promise<Reply> {
  const parsed = z.safeParse(tool.input, args);
  if (!parsed.success) throw new GraftError("BAD_USAGE", z.prettifyError(parsed.error));
  const data = (await tool.run(parsed.data, context)) as object;
  const schema = { id: `graft.mcp.${name}`, version: tool.version };
  return { data, text: tool.format(data), failed: tool.failed?.(data) ?? false, schema, receipt: {} };
}
