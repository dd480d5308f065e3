import { readFileSync } from "node:fs";
import type { ParseJob } from "../../extract/parse-job.js";
import type { Language } from "../../languages/language.js";
import { languageOfPath } from "../../languages/registry.js";
import { installedFile } from "../../model/install.js";
import type { Source } from "../../store/fact-cache.js";
import type { Attempt } from "./attempt.js";
import type { Changes } from "./draft.js";

/** Preludes go through the fact cache like any text. */
export async function gatherPreludes(
  attempt: Attempt,
  { listing, base }: Pick<Changes, "listing" | "base">,
): Promise<Map<string, Source>> {
  const { cache, pace, distrust } = attempt;
  const jobs = preludeJobs(listing.indexed);
  const { sources } = await cache.gather([...jobs.values()], { pace, distrust, sharing: base ? "if-many" : "always" });
  return new Map([...jobs.keys()].map((name, job) => [name, sources[job]]));
}

/** A job for each prelude that the languages of these files have, by `Language.prelude`. */
export function preludeJobs(paths: readonly string[]): Map<string, ParseJob> {
  const languages = new Set<Language>();
  for (const path of paths) languages.add(languageOfPath(path)!);
  const jobs = new Map<string, ParseJob>();
  for (const { prelude, name } of languages) {
    if (!prelude || jobs.has(prelude)) continue;
    const source = readFileSync(installedFile("grammars", prelude));
    const language = languageOfPath(prelude)?.name ?? name;
    jobs.set(prelude, { language, source, size: source.length, maxBytes: source.length });
  }
  return jobs;
}
