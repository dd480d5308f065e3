import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";

const PAGE = "src/render/graph/page";

/** Writes dist/graph-page.html: the page of `graft graph` with its script and styles inside, lacking only its data. */
export async function bundlePage() {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${PAGE}/main.js`],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
    logLevel: "warning",
  });
  // Each page that a user passes on is a copy of these packages.
  const script = `/*\n${licencesOf(Object.keys(metafile.inputs))}*/\n${outputFiles[0].text}`;
  const page = read(`${PAGE}/index.html`)
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>\n${read(`${PAGE}/style.css`)}</style>`)
    .replace('<script src="main.js"></script>', () => `<script>\n${script}</script>`);
  writeFileSync("dist/graph-page.html", page);
}

function read(file) {
  return readFileSync(file, "utf8");
}
