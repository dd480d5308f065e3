import type { Language } from "../language.js";

export const NAMED_LANGUAGES: Language[] = [];
