#!/usr/bin/env node
void main(process.argv.slice(2));

async function main(args: string[]): Promise<void> {
  if (args[0] === "thread" && (await (await import("./thread.js")).runThread(args[1]))) return;
  // A hook runs around each of an agent's reads, so it loads nothing of the CLI.
  if (args[0] === "hook") process.exitCode = await (await import("../hooks/command.js")).runHook(args.slice(1));
  else process.exitCode = await (await import("./run.js")).runCli(args);
}
