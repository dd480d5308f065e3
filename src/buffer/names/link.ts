import { readFileSync } from "node:fs";
import { extractFacts } from "../../extract/extract.js";
import type { Language, LanguageSupport } from "../../languages/language.js";
import { Program } from "../../link/program.js";
import type { LinkHost } from "../../link/types.js";
import type { Unit } from "../../link/values.js";
import type { Facts } from "../../model/facts.js";
import { installedFile } from "../../model/install.js";

const preludes = new Map<Language, Facts>();

/** Links a text as the only file of a repo that exists nowhere. */
export function linkAlone(language: Language, facts: Facts, supports: Map<Language, LanguageSupport>): Unit {
  const path = `buffer${language.extensions[0]}`;
  const host: LinkHost = {
    repo: {
      root: "/",
      paths: [path],
      has: (other) => other === path,
      read: () => undefined,
      header: (other) => (other === path ? facts : undefined),
      report: () => {},
    },
    paths: [path],
    facts: () => facts,
    definers: () => [0],
    prelude: preludeOf,
  };
  return new Program(host, supports).unit(0)!;
}

function preludeOf(language: Language): Facts | undefined {
  if (language.prelude && !preludes.has(language)) {
    preludes.set(language, extractFacts(language, readFileSync(installedFile("grammars", language.prelude), "utf8")));
  }
  return preludes.get(language);
}
