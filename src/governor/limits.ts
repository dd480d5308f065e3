import type { Config } from "../model/config.js";

export const SESSION_DEPTHS = ["early", "mid", "late"] as const;
export type SessionDepth = (typeof SESSION_DEPTHS)[number];

export const MID_SESSION_CALLS = 100;
export const LATE_SESSION_CALLS = 500;
/** The bytes that one read may return, which shrink as a context fills. */
export const SESSION_CAPS: Record<SessionDepth, number> = { early: 20_480, mid: 10_240, late: 4096 };
export const BUDGET_SHARE = 0.05;
export const MAX_RANGE_LINES = 250;
/** Turns a budget in tokens into a cap on a file's size. */
export const BYTES_PER_TOKEN = 4;

export interface ByteCap {
  bytes: number;
  /** The limit that binds, as the reason for withholding content. */
  reason: "OUTLINE" | "SESSION_CAP" | "BUDGET_CAP";
}

export function depthAfter(calls: number): SessionDepth {
  if (calls < MID_SESSION_CALLS) return "early";
  return calls <= LATE_SESSION_CALLS ? "mid" : "late";
}

/** The least of the configured size, the session's cap and a share of the budget left. */
export function byteCap(read: Config["read"], depth: SessionDepth, bytesLeft = Number.POSITIVE_INFINITY): ByteCap {
  const caps: ByteCap[] = [
    { bytes: read.maxBytes, reason: "OUTLINE" },
    { bytes: SESSION_CAPS[depth], reason: "SESSION_CAP" },
    { bytes: Math.floor(bytesLeft * BUDGET_SHARE), reason: "BUDGET_CAP" },
  ];
  return caps.reduce((least, cap) => (cap.bytes < least.bytes ? cap : least));
}

/** A range, an outline or a command's output gets this much even with no budget left, so that work can go on. */
const MIN_PART_BYTES = 256;

export function partCap(cap: ByteCap): number {
  return Math.max(cap.bytes, MIN_PART_BYTES);
}

/** Why a file cannot be returned whole, if it cannot. */
export function withholding(
  actual: { lines: number; bytes: number },
  read: Config["read"],
  cap = byteCap(read, "early"),
): ByteCap["reason"] | undefined {
  if (actual.bytes > cap.bytes) return cap.reason;
  return actual.lines > read.maxLines ? "OUTLINE" : undefined;
}
