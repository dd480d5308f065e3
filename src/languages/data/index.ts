import type { Language } from "../language.js";

export const DATA_LANGUAGES: Language[] = [];
