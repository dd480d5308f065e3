import type { ToolName } from "../tools/registry.js";
import type { Tool } from "../tools/tool.js";

/** A command that runs a tool. Its flags come from the tool's input schema. */
export interface ToolCommand {
  /** The command's words, then the tool arguments that are given by position. */
  usage: string;
  summary: string;
  tool: ToolName;
  /** Done before any code gets hot, unless it has to parse. */
  isBrief?: boolean;
  /** Gives the tool what only the CLI has. */
  adapt?(tool: Tool): Promise<Tool>;
  examples?: string[];
}

/** A command with code of its own. */
export interface OwnCommand {
  usage: string;
  summary: string;
  /** Gets the arguments without the command's words, and returns the exit code. */
  run(args: string[], command: OwnCommand): Promise<number>;
  examples?: string[];
}

export type Command = ToolCommand | OwnCommand;

/** The words that name a command, such as `symbol show`. */
export function nameOf(command: Command): string {
  return command.usage.replace(/ [<[].*/, "");
}
