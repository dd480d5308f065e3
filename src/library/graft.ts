import type * as z from "zod/mini";
import { Session } from "../governor/session.js";
import { callTool, type Reply } from "../tools/call.js";
import { loadTool, TOOLS, type ToolName } from "../tools/registry.js";
import { openWorkspace } from "../workspace/open.js";
import { contextOf } from "./context.js";
import { asGraftError, payloadOf } from "./payload.js";

type ToolOf<Name extends ToolName> = (typeof TOOLS)[Name] extends () => Promise<{
  default: infer Loaded extends { input: unknown; output: unknown };
}>
  ? Loaded
  : never;
export type ToolArguments<Name extends ToolName> = z.input<ToolOf<Name>["input"]>;
export type ToolData<Name extends ToolName> = z.output<ToolOf<Name>["output"]>;
export type ToolResult<Name extends ToolName> = ToolData<Name> & {
  _schema: Reply["schema"];
  _receipt: Reply["receipt"];
};

export interface GraftOptions {
  cwd?: string;
  graftDir?: string;
  graftignorePatterns?: string[];
}

export interface Graft {
  callTool(name: string, args?: object): Promise<{ content: [{ type: "text"; text: string }] }>;
  reply(name: string, args?: object): Promise<Reply>;
  getRegisteredTools(): string[];
  close(): Promise<void>;
}

export function createRepoLocalGraft(options: GraftOptions = {}): Graft {
  const workspace = openWorkspace({ ...options, cwd: options.cwd ?? process.cwd() });
  const context = contextOf({ workspace, session: new Session(), mayRunShell: true }, "library");
  const reply = async (name: string, args: object = {}) => callTool(name, await loadTool(name), args, context);
  return {
    reply,
    callTool: async (name, args) => ({
      content: [{ type: "text", text: JSON.stringify(payloadOf(await reply(name, args))) }],
    }),
    getRegisteredTools: () => Object.keys(TOOLS),
    close: () => workspace.close(),
  };
}

/** Runs a tool and gives its data. A refusal is data; any other failure throws `GraftError`. */
export async function callGraftTool<Name extends ToolName>(
  graft: Graft,
  name: Name,
  args?: ToolArguments<Name>,
): Promise<ToolResult<Name>> {
  try {
    return payloadOf(await graft.reply(name, args as object)) as ToolResult<Name>;
  } catch (error) {
    throw asGraftError(error);
  }
}
