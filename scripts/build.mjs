import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundleCli } from "./bundle-cli.mjs";
import { buildConstants } from "./constants.mjs";
import { copyGrammars } from "./grammars.mjs";
import { licencesOf } from "./licences.mjs";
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
const [library] = await Promise.all([
  build({
    ...modules,
    entryPoints: ["src/index.ts"],
    splitting: true,
    metafile: true,
    chunkNames: "library/[name]-[hash]",
  }),
  // One CommonJS file, because starting Node's module loader would hold up the first parse.
  build({
    ...shared,
    entryPoints: ["src/extract/parse-worker.ts"],
    outfile: "dist/parse-worker.cjs",
    format: "cjs",
    define: { ...shared.define, "import.meta.url": "__filename" },
    supported: { "dynamic-import": false },
    minify: true,
  }),
  bundleCli("dist/graft.cjs", shared),
  bundlePage(),
]);

await build({ ...modules, entryPoints: ["scripts/preludes.mjs"] });
await import("../dist/preludes.js");
rmSync("dist/preludes.js");

// The CLI adds cac to what the library bundles, and the token table is the start of tiktoken's o200k_base.
const bundled = [...Object.keys(library.metafile.inputs), "node_modules/cac", "node_modules/gpt-tokenizer"];
writeFileSync(
  "dist/NOTICES.txt",
  `o200k.json derives from o200k_base, (c) OpenAI, MIT licence.\n\n${licencesOf(bundled)}`,
);

if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
}
