import path from "node:path";
import { admit, type Policy, refuse } from "../guard/policy.js";
import { readRegularFile } from "../guard/regular-file.js";
import { decodeText } from "../guard/text.js";
import type { Refusal } from "../model/errors.js";
import type { FileText } from "./workspace.js";

export const MAX_READ_BYTES = 64 * 1024 * 1024;

/** A located file's text under the policy, not yet redacted. Throws as `Workspace.read` does. */
export function readAllowed(root: string, policy: Policy, file: string): FileText | Refusal {
  const target = admit(policy, root, file);
  if (typeof target !== "string") return target;
  const bytes = readRegularFile(path.join(root, target), file || ".", MAX_READ_BYTES);
  const decoded = decodeText(bytes);
  return decoded ? { path: file, bytes: bytes.length, ...decoded } : refuse(file, "BINARY");
}

/** The text that `read` gives, or undefined if it refuses or fails. */
export function textOrNothing(read: () => FileText | Refusal): string | undefined {
  try {
    const file = read();
    return "text" in file ? file.text : undefined;
  } catch {
    return undefined;
  }
}
