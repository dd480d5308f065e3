import { GraftError } from "../model/errors.js";
import type { EdictProjectionProvider } from "./edict/projection.js";

export interface ProviderRegistration {
  language: string;
  /** With or without the dot. */
  extensions: readonly string[];
  provider: { kind: "edict"; provider: EdictProjectionProvider };
}

export interface ProjectionProviderRegistry {
  register(registration: ProviderRegistration): ProjectionProviderRegistry;
  /** A given language overrides the path's extension. Letter case is ignored. */
  resolve(query: { path: string; language?: string }): Pick<ProviderRegistration, "language" | "provider"> | null;
}

/** Routes buffers to outside compilers. */
export function createProjectionProviderRegistry(
  registrations: readonly ProviderRegistration[] = [],
): ProjectionProviderRegistry {
  const providers = new Map<string, ProviderRegistration["provider"]>();
  const languages = new Map<string, string>();
  const registry: ProjectionProviderRegistry = {
    register(registration) {
      const language = normalize(registration.language);
      const endings = (registration.extensions ?? []).map((each) => normalize(each).replace(/^\.?/, "."));
      const taken = endings.find((ending, index) => languages.has(ending) || endings.indexOf(ending) < index);
      if (!language) refuse("A provider needs a language.");
      if (!endings.length || endings.includes(".")) refuse(`The provider for ${language} needs an extension.`);
      if (registration.provider?.kind !== "edict") refuse(`The provider for ${language} must be of kind "edict".`);
      if (providers.has(language)) refuse(`A provider for ${language} is already registered.`);
      if (taken) refuse(`A provider for ${taken} is already registered.`);
      providers.set(language, registration.provider);
      for (const ending of endings) languages.set(ending, language);
      return registry;
    },
    resolve({ path, language: given }) {
      const endings = [...languages.keys()].filter((ending) => path.toLowerCase().endsWith(ending));
      const language = normalize(given) || languages.get(endings.sort((a, b) => b.length - a.length)[0]);
      const provider = language && providers.get(language);
      return provider ? { language, provider } : null;
    },
  };
  for (const registration of registrations) registry.register(registration);
  return registry;
}

function normalize(name = ""): string {
  return name.trim().toLowerCase();
}

function refuse(message: string): never {
  throw new GraftError("BAD_USAGE", message);
}
