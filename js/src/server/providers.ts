export type Wire = "messages" | "responses" | "chat" | "ollama";

/** Each base URL is split from its path where the vendor's SDK splits it. */
export const PROVIDERS = {
  anthropic: { wire: "messages", baseUrl: "https://api.anthropic.com", path: "/v1/messages" },
  openai: { wire: "responses", baseUrl: "https://api.openai.com/v1", path: "/responses" },
  groq: { wire: "chat", baseUrl: "https://api.groq.com", path: "/openai/v1/chat/completions" },
  openrouter: { wire: "chat", baseUrl: "https://openrouter.ai/api/v1", path: "/chat/completions" },
  ollama: { wire: "ollama", baseUrl: "http://127.0.0.1:11434", path: "/api/chat" },
  "openai-compatible": { wire: "chat", baseUrl: undefined, path: "/chat/completions" },
} as const satisfies Record<string, { wire: Wire; baseUrl: string | undefined; path: string }>;

export type Provider = keyof typeof PROVIDERS;

/** All that goes upstream: nothing of the visitor's request is among them. */
export function upstreamHeaders(provider: Provider, apiKey: string): Record<string, string> {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (provider === "anthropic") {
    headers["anthropic-version"] = "2023-06-01";
    if (apiKey) headers["x-api-key"] = apiKey;
  } else if (apiKey) {
    headers.authorization = `Bearer ${apiKey}`;
  }
  return headers;
}
