import { readFileSync } from "node:fs";
import glob from "fast-glob";

const read = (file) => readFileSync(file, "utf8");

/** The licence texts of the packages that a bundle's input files come from. */
export function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license, repository } = JSON.parse(read(`${folder}/package.json`));
    const [file] = glob.sync("licen[cs]e*", { cwd: folder, caseSensitiveMatch: false });
    return `${name}\n${file ? read(`${folder}/${file}`) : `${license} licence: ${repository.url ?? repository}\n`}`;
  });
  return notices.join("\n");
}
