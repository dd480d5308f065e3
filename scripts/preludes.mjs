// Run by the build, bundled like the product: extracts each prelude, so that no index has to.
import { readFileSync, writeFileSync } from "node:fs";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { preludeFile } from "../src/extract/preludes.js";
import { LANGUAGES, languageOfPath } from "../src/languages/registry.js";
import { encodeFacts } from "../src/model/facts-codec.js";

for (const prelude of new Set(LANGUAGES.flatMap((language) => language.prelude ?? []))) {
  const language = languageOfPath(prelude);
  await loadLanguage(language);
  const facts = extractFacts(language, readFileSync(`grammars/${prelude}`, "utf8"));
  writeFileSync(preludeFile(language), encodeFacts(facts));
}
