import { createHash } from "node:crypto";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, transform } from "esbuild";

/**
 * Builds the CLI as a launcher (src/cli/launch.ts) and one file of chunks, each a function that the launcher compiles when it
 * is first imported. Node's module loader takes longer over them than a query does. `options` are the main build's.
 */
export async function bundleCli(launcher, { platform, target, mainFields, define, plugins }) {
  const shared = { bundle: true, platform, target, logLevel: "warning" };
  const { outputFiles, metafile } = await build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    format: "esm",
    splitting: true,
    outdir: "dist",
    chunkNames: "chunk-[hash]",
    write: false,
    mainFields,
    metafile: true,
    define: { ...define, GRAFT_IS_CLI: "true", "import.meta.url": "__filename" },
    minifyIdentifiers: true,
    plugins: [jsonApart, ...plugins],
  });
  const isEntry = (file) => Number(path.basename(file.path) === "main.js");
  const chunks = outputFiles.toSorted((a, b) => isEntry(b) - isEntry(a));
  const numbers = new Map(chunks.map((chunk, number) => [path.basename(chunk.path), number]));
  const scripts = await Promise.all(chunks.map(({ text }) => toFunction(text, numbers, target)));
  const code = scripts.join("");
  const name = `cli-${createHash("sha256").update(code).digest("hex").slice(0, 12)}.js`;
  writeFileSync(`dist/${name}`, code);
  const starts = [0];
  for (const script of scripts) starts.push(starts.at(-1) + script.length);

  // As CommonJS, because starting Node's module loader takes longer than the rest of the launch.
  await build({
    ...shared,
    entryPoints: ["src/cli/launch.ts"],
    outfile: launcher,
    format: "cjs",
    define: {
      "import.meta.filename": "__filename",
      "import.meta.dirname": "__dirname",
      GRAFT_CLI_BUNDLE: JSON.stringify(name),
      GRAFT_CLI_CHUNKS: JSON.stringify(starts),
    },
  });
  chmodSync(launcher, 0o755);
  return { metafile };
}

/**
 * A chunk as a function that returns its exports. No chunks form a cycle and no export is assigned to, so imports can be
 * constants, where esbuild's CommonJS would call a getter for each use.
 */
async function toFunction(text, numbers, target) {
  const load = (name) => `__chunk(${numbers.get(name)})`;
  let exported = "";
  const body = text
    .replace(/^#!.*/, "")
    .replace(/^import (?:(\{[^}]*\}) from )?"\.\/(chunk-\w+\.js)";$/gm, (_, names, chunk) =>
      names ? `const ${names.replaceAll(" as ", ": ")} = ${load(chunk)};` : `${load(chunk)};`,
    )
    .replace(/\bimport\("\.\/(chunk-\w+\.js)"\)/g, (_, chunk) => `Promise.resolve().then(() => ${load(chunk)})`)
    .replace(/^export (\{[^}]*\});$/m, (_, names) => {
      exported = `__export(${names.replace(/([\w$]+) as ([\w$]+)/g, "$2: $1")});`;
      return "";
    });
  // A cached script cannot import(), so packages are required.
  const options = { format: "cjs", platform: "node", target, minify: true, supported: { "dynamic-import": false } };
  const { code } = await transform(`"use strict";${body}${exported}`, options);
  return `(function (require, __filename, __chunk, __export) {${toAscii(code)}});\n`;
}

/** A large table is quicker to parse from a file of its own than to restore from the code cache. */
const jsonApart = {
  name: "json-apart",
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.json$/ }, (file) => {
      const name = `./${path.basename(file.path)}`;
      const table = JSON.parse(readFileSync(path.join(file.resolveDir, file.path), "utf8"));
      writeFileSync(`dist/${name}`, toAscii(JSON.stringify(table)));
      return { path: name, external: true };
    });
  },
};

/** ASCII is read with no decoding, and takes one byte a character in memory. */
function toAscii(text) {
  return text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
