#!/usr/bin/env node
const args = process.argv.slice(2);
if (args[0] === "hook") process.exitCode = await (await import("../hooks/command.js")).runHook(args.slice(1));
else if (args[0] === "init") process.exitCode = await (await import("../setup/command.js")).runInit(args.slice(1));

export {};
