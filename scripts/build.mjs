import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundleCli } from "./bundle-cli.mjs";
import { buildConstants } from "./constants.mjs";
import { copyGrammars } from "./grammars.mjs";
import { licencesOf } from "./licences.mjs";
import { bundlePage } from "./page.mjs";
import { emitTypes } from "./types.mjs";
import { bundleVendored, largePackagesApart } from "./vendor.mjs";

copyGrammars();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  define: buildConstants(),
  plugins: [largePackagesApart],
  metafile: true,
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
const bundles = await Promise.all([
  build({
    ...modules,
    entryPoints: ["src/index.ts"],
    splitting: true,
    // The library hands its graphs to the caller, so they are of the class that the caller imports.
    external: ["graphology"],
    chunkNames: "library/[name]-[hash]",
  }),
  bundleCli("dist/graft.cjs", shared),
]);
await bundlePage();
await build({ ...modules, entryPoints: ["scripts/preludes.mjs"] });
bundles.push(await bundleVendored(shared));

await import("../dist/preludes.js");
rmSync("dist/preludes.js");

// The token table is the start of tiktoken's o200k_base.
const bundled = [...bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)), "node_modules/gpt-tokenizer"];
writeFileSync(
  "dist/NOTICES.txt",
  `o200k.json derives from o200k_base, (c) OpenAI, MIT licence.\n\n${licencesOf(bundled)}`,
);

if (!process.argv.includes("--no-types")) await emitTypes();
