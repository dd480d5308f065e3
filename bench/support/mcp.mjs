import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const COLD_INDEX_MS = 600_000;

/** Starts an MCP server and connects a real client. `call` gives the reply's text, and throws on an error reply. */
export async function connect([command, ...args], { cwd, env }) {
  const client = new Client({ name: "graft-bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
  return {
    client,
    async call(name, input) {
      const reply = await client.callTool({ name, arguments: input }, undefined, { timeout: COLD_INDEX_MS });
      const text = reply.content.map((block) => block.text).join("\n");
      if (reply.isError) throw new Error(`${name} failed: ${text}`);
      return text;
    },
    close: () => client.close(),
  };
}
