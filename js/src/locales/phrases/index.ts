// What the engine says and understands in languages other than English. docs/architecture.md describes the files.
import { calendarWords, countryWords } from "./intl.js";

export interface LanguagePack {
  /** `null` for a language that the engine does not speak. */
  phrases: object | null;
  words: string;
}

const LANGUAGES = new Map<string, () => Promise<LanguagePack>>([
  ["ar", () => import("./ar.js")],
  ["de", () => import("./de.js")],
  ["es", () => import("./es.js")],
  ["fr", () => import("./fr.js")],
  ["ja", () => import("./ja.js")],
  ["pt", () => import("./pt.js")],
]);

/** `null` for English, which is in the engine itself. */
export async function loadPhrases(language: string): Promise<object | null> {
  return (await LANGUAGES.get(language)?.())?.phrases ?? null;
}

/** For a language that has no file, the words are those that the browser knows. */
export async function loadLanguage(language: string): Promise<LanguagePack> {
  const { phrases = null, words = calendarWords(language) } = (await LANGUAGES.get(language)?.()) ?? {};
  return { phrases, words: `${words}\n${countryWords(language)}` };
}
