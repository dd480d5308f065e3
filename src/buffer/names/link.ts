import { preludeFacts } from "../../extract/preludes.js";
import type { Language, LanguageSupport } from "../../languages/language.js";
import { Program } from "../../link/program.js";
import type { LinkHost } from "../../link/types.js";
import type { Unit } from "../../link/values.js";
import type { Facts } from "../../model/facts.js";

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
    prelude: preludeFacts,
  };
  return new Program(host, supports).unit(0)!;
}
