import type { Language } from "./language.js";
import { python } from "./python/index.js";
import { javascript, tsx, typescript } from "./typescript/index.js";

export const LANGUAGES: readonly Language[] = [typescript, tsx, javascript, python];

const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));

export function languageOfPath(path: string): Language | undefined {
  return byExtension.get(path.slice(path.lastIndexOf(".")).toLowerCase());
}

export function languageNamed(name: string): Language | undefined {
  return LANGUAGES.find((language) => language.name === name);
}

const TEST_FOLDERS = /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e|testdata|__fixtures__|[\w-]+[-_]tests)\//i;

export function isTestPath(path: string): boolean {
  return TEST_FOLDERS.test(path) || Boolean(languageOfPath(path)?.testFiles?.test(path));
}
