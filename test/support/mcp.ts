import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ListRootsRequestSchema, ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { createRepoLocalGraft } from "../../src/index.js";
import { CLI } from "./repo.js";

/** The official client, with shorthands. It closes when the running test ends. */
export async function connect(transport, roots?: string[]) {
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: roots ? { roots: { listChanged: true } } : {} },
  );
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  const seen = { listChanges: 0 };
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void seen.listChanges++);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = (name: string, args?: object) => client.callTool({ name, arguments: args });
  const text = async (name: string, args?: object): Promise<string> => (await call(name, args)).content[0].text;
  const data = async (name: string, args?: object) => JSON.parse(await text(name, args));
  const listed = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, seen, call, text, data, listed };
}

/** `graft serve` in a process of its own. */
export function startServer(cwd: string, args: string[] = [], options: { env?: object; roots?: string[] } = {}) {
  const server = { command: process.execPath, args: [CLI, "serve", ...args], cwd, env: { ...options.env } };
  return connect(new StdioClientTransport(server), options.roots);
}

/** The same server in this process, which is quicker. */
export async function embedServer(cwd: string, format?: "text" | "json") {
  const graft = createRepoLocalGraft({ cwd });
  onTestFinished(() => graft.close());
  const [near, far] = InMemoryTransport.createLinkedPair();
  await graft.getMcpServer({ format }).connect(far);
  return { graft, ...(await connect(near)) };
}
