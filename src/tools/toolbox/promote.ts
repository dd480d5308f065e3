import * as z from "zod/mini";
import { defineHostTool } from "../daemon/host.js";
import { loadTool } from "../registry.js";
import { MAX_PROMOTED } from "./toolbox.js";

export default defineHostTool({
  description: "Add tools from find_tool to your list, for repeated use.",
  version: "1.0.0",
  effect: "state",
  input: z.object({ names: z.array(z.string()).check(z.minLength(1), z.maxLength(MAX_PROMOTED)) }),
  output: z.object({ promoted: z.array(z.string()), demoted: z.array(z.string()) }),

  async run({ names }, { toolbox }) {
    for (const name of names) await loadTool(name, toolbox.tools);
    return { promoted: names, demoted: toolbox.promote(names) };
  },

  format: ({ promoted, demoted }) =>
    `Listed: ${promoted.join(", ")}${demoted.length > 0 ? `\nUnlisted to make room: ${demoted.join(", ")}` : ""}`,
});
