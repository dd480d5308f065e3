import * as z from "zod/mini";
import type { ClientCheck } from "../setup/check.js";
import { about, type Tool } from "../tools/tool.js";

/** Adds `--clients` to `doctor`. It starts programs, so no agent gets it through MCP. */
export function withClientChecks(doctor: Tool): Tool {
  const checksIn = (data: unknown) => (data as { clients?: ClientCheck[] }).clients;
  return {
    ...doctor,
    input: z.extend(doctor.input, {
      clients: about("Also start each configured MCP server and hook", z.optional(z.boolean())),
    }),
    async run({ clients, ...args }, context) {
      const data = (await doctor.run(args, context)) as object;
      if (!clients) return data;
      const { checkClients } = await import("../setup/check.js");
      return { ...data, clients: await checkClients(context.workspace.root) };
    },
    format(data) {
      const lines = checksIn(data)?.map(({ name, file, status, detail }) => `${status} ${name} (${file}): ${detail}`);
      if (lines?.length === 0) lines.push("No client is set up for Graft. See graft init --help.");
      // Before the details, which a tight budget cuts.
      const [verdict, ...details] = doctor.format(data).split("\n");
      return [verdict, ...(lines ?? []), ...details].join("\n");
    },
    failed: (data) => Boolean(doctor.failed?.(data) || checksIn(data)?.some(({ status }) => status === "failed")),
  };
}
