/** What Claude Code sends a hook. Only `cwd` is checked: a hook that trips over the rest does nothing. */
export interface HookEvent {
  cwd: string;
  /** Why a session starts. */
  source?: string;
  tool_input?: Partial<Edit> & { file_path?: string; offset?: number; limit?: number; edits?: Edit[] };
  tool_response?: { type?: string; originalFile?: string | null };
}

export interface Edit {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

export interface HookAnswer {
  /** A denial, or the event to whose context the text is added. */
  kind: "deny" | "PostToolUse" | "SessionStart";
  text: string;
}

/** With no answer it prints nothing: an explicit "allow" would skip the user's own permission prompt. */
export type Hook = (event: HookEvent) => Promise<HookAnswer | undefined>;

/** Claude Code shows no more of a hook's text than 10,000 characters. */
export const MAX_ANSWER_CHARS = 9000;

export function parseEvent(bytes: Uint8Array): HookEvent {
  let event: Partial<HookEvent> | null;
  try {
    event = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's message would quote the input.
    throw new Error("stdin is not JSON");
  }
  if (typeof event?.cwd !== "string") throw new Error("the event has no cwd");
  return event as HookEvent;
}
