import { readFileSync } from "node:fs";
import type { Language } from "../languages/language.js";
import type { Facts } from "../model/facts.js";
import { decodeFacts } from "../model/facts-codec.js";
import { installedFile } from "../model/install.js";

const loaded = new Map<Language, Facts>();

/** The facts of the prelude that is written in this language. The build extracts them; see scripts/preludes.mjs. */
export function preludeFacts(language: Language): Facts {
  if (!loaded.has(language)) loaded.set(language, decodeFacts(readFileSync(preludeFile(language))));
  return loaded.get(language)!;
}

export function preludeFile({ name }: Language): string {
  return installedFile("dist", `prelude-${name}.facts`);
}
