import type { Language } from "../language.js";

export async function loadPhrases(_language: Language): Promise<object> {
  return {};
}
