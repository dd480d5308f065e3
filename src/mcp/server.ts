import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import type { CallOptions, Conversation } from "../host/conversation.js";
import { asGraftError } from "../host/payload.js";
import { VERSION } from "../model/install.js";
import { loadTool } from "../tools/registry.js";
import { annotationsOf, inputSchemaOf } from "../tools/toolbox/listing.js";
import { INVALID_PARAMS, rpcError } from "./error-codes.js";
import { RESOURCE_TEMPLATES, RESOURCES, readResource } from "./resources.js";
import { errorResult, type ReplyFormat, replyResult } from "./results.js";
import { sdk } from "./sdk.js";

/** Codex may keep only the first 512 characters, the daemon's addition included. */
const WORK_FLOW =
  "Graft is a live index of the code; use it before grep or whole reads. Start with graft_map (query: the task), " +
  "or graft_grep if you know a text. graft_search finds definitions, code_show gives their source, code_refs their uses. " +
  "Read with safe_read (large files come as outlines), then read_range. " +
  "graft_impact names what an edit reaches and the tests to run; graft_review checks your changes. " +
  "For history, routes, unused code and more: find_tool, then run_tool.";

const PROGRESS_EVERY_MS = 200;

/** An MCP server for one client, ready to connect to any transport. */
export function createMcpServer(conversation: Conversation, format: ReplyFormat = "text"): McpServer {
  const types = sdk().types;
  const instructions = conversation.host.daemon ? `Call workspace_open first. ${WORK_FLOW}` : WORK_FLOW;
  const capabilities = { tools: { listChanged: true }, resources: {}, prompts: {} };
  const mcp = new (sdk().McpServer)({ name: "graft", version: VERSION }, { capabilities, instructions });
  const { server } = mcp;
  refuseBadParams(server);

  server.setRequestHandler(types.ListToolsRequestSchema, async () => ({
    tools: await Promise.all(conversation.toolbox.listed.map((name) => describeTool(name, conversation))),
  }));
  server.setRequestHandler(types.CallToolRequestSchema, ({ params }, extra) =>
    conversation.call(params.name, params.arguments, callOptions(extra)).then(
      (reply) => replyResult(reply, format),
      (error) => errorResult(asGraftError(error), format),
    ),
  );
  server.setRequestHandler(types.ListResourcesRequestSchema, () => ({ resources: RESOURCES }));
  server.setRequestHandler(types.ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: RESOURCE_TEMPLATES }));
  server.setRequestHandler(types.ReadResourceRequestSchema, ({ params }, extra) =>
    readResource(params.uri, conversation, callOptions(extra)),
  );
  server.setRequestHandler(types.ListPromptsRequestSchema, () => ({ prompts: [] }));
  server.setRequestHandler(types.GetPromptRequestSchema, () => {
    throw rpcError(INVALID_PARAMS, "Graft has no prompts.");
  });
  conversation.toolbox.onChange = () => void server.sendToolListChanged().catch(clientHasGone);
  return mcp;
}

/** The SDK answers a request whose params it cannot parse as an internal error, so they are checked before it sees them. */
function refuseBadParams(server: McpServer["server"]): void {
  const { ClientRequestSchema, isJSONRPCRequest } = sdk().types;
  const connect = server.connect.bind(server);
  server.connect = (transport) => {
    const connected = connect(transport);
    const receive = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if (!isJSONRPCRequest(message)) return receive?.(message, extra);
      const schema = ClientRequestSchema.options.find(({ shape }) => shape.method.value === message.method);
      const [issue] = schema?.safeParse(message).error?.issues ?? [];
      if (!issue) return receive?.(message, extra);
      const error = { code: INVALID_PARAMS, message: `${issue.path.join(".")}: ${issue.message}` };
      transport.send({ jsonrpc: "2.0", id: message.id, error }).catch(clientHasGone);
    };
    return connected;
  };
}

async function describeTool(name: string, conversation: Conversation) {
  const tool = await loadTool(name, conversation.toolbox.tools);
  const inputSchema = inputSchemaOf(tool);
  if (conversation.host.daemon && tool.needsWorkspace !== false) inputSchema.properties.cwd = { type: "string" };
  const { listed } = conversation.toolbox.tools[name];
  return {
    name,
    description: tool.description,
    inputSchema,
    annotations: annotationsOf(tool),
    // Claude Code hides other tools behind a search.
    ...((listed === "preloaded" || listed === "daemon") && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}

function callOptions({
  signal,
  _meta,
  sendNotification,
}: RequestHandlerExtra<ServerRequest, ServerNotification>): CallOptions {
  const progressToken = _meta?.progressToken;
  let sent = { progress: -1, at: 0 };
  return {
    front: "mcp",
    signal,
    onProgress({ parsed: progress, total }) {
      // MCP wants each notification's figure above the one before.
      if (progressToken === undefined || progress <= sent.progress || Date.now() - sent.at < PROGRESS_EVERY_MS) return;
      sent = { progress, at: Date.now() };
      const params = { progressToken, progress, total, message: `Indexing: ${progress} of ${total} files` };
      sendNotification({ method: "notifications/progress", params }).catch(clientHasGone);
    },
  };
}

function clientHasGone(): void {}
