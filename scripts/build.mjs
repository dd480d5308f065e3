import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { bundleCli } from "./bundle-cli.mjs";
import { buildConstants } from "./constants.mjs";
import { copyGrammars } from "./grammars.mjs";
import { bundlePage } from "./page.mjs";

copyGrammars();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  define: buildConstants(),
  // Large packages that only some commands import stay in node_modules.
  external: ["@modelcontextprotocol/sdk", "@keyv/redis", "fast-glob", "graphology", "graphology-*", "web-tree-sitter"],
  logLevel: "warning",
};
const modules = {
  ...shared,
  outdir: "dist",
  format: "esm",
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};
await Promise.all([
  build({ ...modules, entryPoints: ["src/index.ts"], splitting: true, chunkNames: "library/[name]-[hash]" }),
  build({ ...modules, entryPoints: ["src/extract/parse-worker.ts"] }),
  bundleCli("dist/graft.js", shared),
  bundlePage(),
]);

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
}
