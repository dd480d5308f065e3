import * as z from "zod/mini";

/** A record that Graft wrote. One that is missing, cut short by a crash or from another version counts as none. */
export function parseStored<Schema extends z.ZodMiniType>(schema: Schema, json: Buffer | string | undefined) {
  try {
    return z.parse(schema, JSON.parse(String(json)));
  } catch {
    return undefined;
  }
}
