import * as z from "zod/mini";
import type { Session } from "../governor/session.js";
import type { BurdenKind } from "../governor/tally.js";
import { MIN_BUDGET } from "../model/config.js";
import type { Snapshot } from "../model/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";

export interface ToolContext {
  readonly workspace: Workspace;
  readonly session: Session;
  readonly front: "cli" | "mcp" | "library";
  /** Set when a daemon is the host. */
  readonly sessionMode?: "repo_local" | "daemon";
  /** Whether the operator lets this caller run commands. */
  readonly mayRunShell: boolean;
  /** A line that heads the reply and ends an error, and counts in the budget. */
  readonly notice?: string;
  readonly signal?: AbortSignal;
  /** The fresh index, with this call's progress and cancellation. `whileParsing` is called at each step of that. */
  snapshot(whileParsing?: () => void): Promise<Snapshot>;
  /**
   * Tells the caller something that has no place in the answer's text. It goes to stderr on the CLI and to
   * `onWarning` in the library; over MCP it heads the reply, since a model sees nothing else.
   */
  warn(message: string): void;
}

/** All that the plumbing knows about a tool. None of it goes by a tool's name. */
export interface Traits {
  /** What a session counts its replies as, by default `search`. A `read` gives a file's text, and is logged. */
  kind?: BurdenKind;
  /** What a call does beyond reading the repo and keeping Graft's caches. */
  effect?: "state" | "write" | "shell" | "access";
  /** It may reach beyond this machine. */
  openWorld?: true;
  /** It answers in a session that has no project yet. */
  needsWorkspace?: false;
  /** Its reply is not charged to the session's budget. */
  unmetered?: true;
  /** Its data is `{ name, arguments }`: a call that the host makes in its place. */
  forwards?: true;
  /** An argument of free text, which is a path when such a file exists. */
  mayBePath?: string;
}

/** Whether a call that broke off half-way may be made again. A command may have run already. */
export function isRepeatable({ effect }: Traits): boolean {
  return effect !== "shell";
}

/** One capability, written once and served by the CLI, MCP and the library. */
export interface Tool<Input extends z.ZodMiniObject = z.ZodMiniObject, Output extends z.ZodMiniType = z.ZodMiniType>
  extends Traits {
  /** When to use it rather than its siblings, and what comes back. Every word costs each agent tokens. */
  description: string;
  /** What people call its job, where its name does not. `find_tool` reads them, and they cost the list no tokens. */
  keywords?: string;
  /** Of the payload, as `_schema` gives it. */
  version: string;
  input: Input;
  output: Output;
  run(args: z.output<Input>, context: ToolContext): Promise<z.output<Output>>;
  format(data: z.output<Output>): string;
  /** Whether the data is a refusal or a failed check, for which the CLI exits with 1. */
  failed?(data: z.output<Output>): boolean;
  /** The size of the file that the call asked for whole, if it did. */
  wholeFileBytes?(data: z.output<Output>): number | undefined;
}

export function defineTool<Input extends z.ZodMiniObject, Output extends z.ZodMiniType>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}

/** Describes an argument for `--help` and MCP clients. */
export function about<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description));
}

/** The arguments of every tool that lists things. */
export const listArguments = {
  budget: about("Tokens for the reply", z.optional(z.int().check(z.minimum(MIN_BUDGET)))),
  all: about("Lift the budget", z.optional(z.boolean())),
};

export async function budgetOf(args: { budget?: number; all?: boolean }, context: ToolContext): Promise<number> {
  if (args.all && context.front !== "mcp") return Number.POSITIVE_INFINITY;
  return args.budget ?? (await context.workspace.config()).budget;
}
