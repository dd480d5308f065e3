import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import glob from "fast-glob";
import { buildConstants } from "./constants.mjs";
import { copyGrammars } from "./grammars.mjs";

copyGrammars();
rmSync("dist", { recursive: true, force: true });

const workers = glob.sync("src/**/*-worker.ts").map((file) => ({ in: file, out: file.split("/").pop().slice(0, -3) }));
await build({
  entryPoints: [{ in: "src/cli/main.ts", out: "graft" }, { in: "src/index.ts", out: "index" }, ...workers],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  define: buildConstants(),
  // Large packages that only some commands import stay in node_modules.
  external: ["@modelcontextprotocol/sdk", "@keyv/redis", "fast-glob", "graphology", "graphology-*", "web-tree-sitter"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/graft.js", 0o755);
await (await import("./page.mjs")).bundlePage();

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
}
