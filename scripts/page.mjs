import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import glob from "fast-glob";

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
  const script = `/*\n${licencesOf(Object.keys(metafile.inputs))}*/\n${outputFiles[0].text}`;
  const page = read(`${PAGE}/index.html`)
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>\n${read(`${PAGE}/style.css`)}</style>`)
    .replace('<script src="main.js"></script>', () => `<script>\n${script}</script>`);
  writeFileSync("dist/graph-page.html", page);
}

/** Each page that a user passes on is a copy of these packages. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license, repository } = JSON.parse(read(`${folder}/package.json`));
    const [file] = glob.sync("licen[cs]e*", { cwd: folder, caseSensitiveMatch: false });
    return `${name}\n${file ? read(`${folder}/${file}`) : `${license} licence: ${repository.url}\n`}`;
  });
  return notices.join("\n");
}

function read(file) {
  return readFileSync(file, "utf8");
}
