import * as z from "zod/mini";
import { countLines } from "../../governor/lines.js";
import { GraftError, messageOf, REFUSAL_REASONS, type Refusal } from "../../model/errors.js";
import type { FileText } from "../../workspace/workspace.js";
import type { ToolContext } from "../tool.js";

export const pathArgument = z.string().check(z.minLength(1));
export const lineArgument = z.int().check(z.minimum(1));

export const refusalSchema = z.object({
  path: z.string(),
  projection: z.literal("refused"),
  reason: z.enum(REFUSAL_REASONS),
  reasonDetail: z.string(),
  next: z.array(z.string()),
});

/** What every reply about a file's text says of the file. */
export const fileFields = {
  path: z.string(),
  actual: z.object({ lines: z.int(), bytes: z.int() }),
  lossy: z.optional(z.boolean()),
};

/** As `Workspace.read`, but a missing file names the nearest ones. */
export async function readFile(path: string, context: ToolContext): Promise<FileText | Refusal> {
  try {
    return context.workspace.read(path);
  } catch (error) {
    if (!isMissing(error)) throw error;
    const { hintFor } = await import("./missing-file.js");
    throw new GraftError("NOT_FOUND", messageOf(error) + (await hintFor(path, context.workspace)));
  }
}

export function isMissing(error: unknown): boolean {
  return error instanceof GraftError && error.code === "NOT_FOUND";
}

export function describeFile({ path, text, bytes, lossy }: FileText) {
  return { path, actual: { lines: countLines(text), bytes }, ...(lossy && { lossy }) };
}

export function formatRefusal({ path, reason, reasonDetail, next }: Refusal): string {
  return `${path}: refused (${reason}). ${reasonDetail} ${next.join(" ")}`;
}

export function withLossNote(text: string, { lossy }: { lossy?: boolean }): string {
  return lossy ? `[not valid UTF-8: some bytes are shown as \uFFFD]\n${text}` : text;
}

export function isRefused(data: { projection?: string }): boolean {
  return data.projection === "refused";
}
