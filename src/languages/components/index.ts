import type { Language } from "../language.js";

export const COMPONENT_LANGUAGES: Language[] = [];
