// The chat's words in other languages than English. A page loads only its own.
import type { Language } from "../language.js";
import type { Translation } from "./strings.js";

export type Translated = Exclude<Language, "en">;

const LANGUAGES: Record<Translated, () => Promise<{ default: Translation }>> = {
  es: () => import("./languages/es.js"),
  fr: () => import("./languages/fr.js"),
  de: () => import("./languages/de.js"),
  pt: () => import("./languages/pt.js"),
  ja: () => import("./languages/ja.js"),
  ar: () => import("./languages/ar.js"),
};

export const translation = (language: Translated): Promise<Translation> =>
  LANGUAGES[language]().then(
    (module) => module.default,
    (cause) => {
      const message = `Linda's words for "${language}" did not load. Serve all of dist/ together. (${cause})`;
      throw { code: "LOAD_FAILED", message, retryable: true };
    },
  );
