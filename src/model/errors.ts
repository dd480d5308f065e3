/** Why a file is withheld. A refusal is data, not a failure. */
export const REFUSAL_REASONS = ["BINARY", "LOCKFILE", "MINIFIED", "BUILD_OUTPUT", "SECRET", "GRAFTIGNORE"] as const;
export type RefusalReason = (typeof REFUSAL_REASONS)[number];

export interface Refusal {
  path: string;
  projection: "refused";
  reason: RefusalReason;
  reasonDetail: string;
  next: string[];
}

export type ErrorCode =
  | "BAD_USAGE"
  | "BAD_CONFIG"
  | "BAD_ROOT"
  | "BAD_REF"
  | "NOT_FOUND"
  | "NOT_A_FILE"
  | "OUTSIDE_ROOT"
  | "TOO_LARGE"
  | "UNREADABLE"
  | "WRITE_FAILED"
  | "INVALID_RANGE"
  | "UNKNOWN_TOOL"
  | "CANCELLED"
  | "TIMED_OUT"
  | "COMMAND_FAILED"
  | "GIT_UNAVAILABLE"
  | "GIT_FAILED"
  | "NOT_A_GIT_REPO"
  | "PARSER_RUNTIME_NOT_READY"
  | "DAEMON_UNAVAILABLE"
  | "WORKSPACE_NOT_AUTHORIZED"
  | "WORKSPACE_IDENTITY_MISMATCH"
  | "UNBOUND_WORKSPACE"
  | "CAPABILITY_DENIED"
  | "MONITOR_NOT_FOUND"
  | "INTERNAL";

/** A failure that a user can act on: the message names the cause and, where there is one, the next step. */
export class GraftError extends Error {
  override readonly name = "GraftError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
