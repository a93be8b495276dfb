//! Turns each vendor's errors into one kind, and a message that says how to mend it.

use serde_json::Value;

use crate::FailureKind::{self, *};
use crate::{Failure, Provider, json};

const MAX_QUOTE_BYTES: usize = 400;
/// A word that shares this many characters in a row with the key is not quoted.
const KEY_RUN: usize = 6;

/// Statuses mislead (an empty balance is a 400, 402 or 429), so the vendor's words are tried first, in this order.
const PHRASES: [(FailureKind, &str); 5] = [
    (BadToolCall, "tool_use_failed|error parsing tool call"),
    (NoCredit, "insufficient_quota|billing_error|credit balance|insufficient balance|insufficient credits"),
    (BadKey, "invalid_api_key|authentication_error|api key not valid|incorrect api key|valid api key"),
    (
        ContextTooLong,
        "context_length|context length|context size|context window|context limit|prompt is too long|input is too long|\
         input token count|reduce the length",
    ),
    (UnknownModel, "model_not_found|model_decommissioned|not a valid model|invalid model|model not exist"),
];

pub struct Diagnosis {
    pub provider: Provider,
    pub model: String,
    pub key: String,
    pub proxied: bool,
}

impl Diagnosis {
    /// `body` is an error response's body (a string if it is not JSON), or an error event.
    pub fn error(&self, http_status: u16, body: &Value) -> Failure {
        // Gemini wraps its error in an array.
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").filter(|error| !error.is_null()).unwrap_or(body);
        let said = [error.as_str().unwrap_or(""), json::text(error, "message"), json::text(error, "detail")].concat();
        let said = [&said, " ", json::text(error, "metadata.raw")].concat();
        // What stands in front of the proxy refuses in its own way, seldom in JSON.
        if self.proxied
            && (body.is_string() || json::text(error, "type") == "linda_proxy")
            && let Some(failure) = self.proxy_refusal(http_status, &said)
        {
            return failure;
        }
        let status = match http_status {
            200..300 => json::count(error, "status_code").or(json::count(error, "code")),
            _ => Some(http_status.into()),
        };
        let words = [json::text(error, "type"), " ", json::text(error, "code"), " ", &said].concat();
        let kind = classify(status, &words.to_ascii_lowercase());

        let name = self.provider.name();
        let place = if self.proxied { "the proxy's " } else { "transport." };
        let advice: &[&str] = match kind {
            // The vendor's words stay out: OpenAI's quote part of the key.
            BadKey => return Failure::new(kind, &[name, " did not accept the key. Check ", place, "apiKey."]),
            UnknownModel if self.provider == Provider::Ollama => {
                &["Ollama does not have the model. Run: ollama pull ", &self.model]
            }
            UnknownModel => &[name, " has no model \"", &self.model, "\" for this key. Check ", place, "model."],
            NoCredit => &["The ", name, " account has no credit left. Add some, or raise its spending limit."],
            RateLimited => &[name, " is limiting requests. Wait, or raise the account's rate limit."],
            ContextTooLong => &["The conversation is too long for the model. Start again, or use a larger context."],
            BadToolCall => &[name, " refused the model's tool call."],
            Unavailable => &[name, " is overloaded or down. Try again later."],
            _ if matches!(status, Some(404 | 405)) => &[name, " has no API at this address. Check ", place, "baseUrl."],
            _ => &[name, " refused the request. Check ", place, "model and transport.options."],
        };
        Failure::new(kind, &[&advice.concat(), &self.quote(status, &said)])
    }

    pub fn broken(&self, how: &str) -> Failure {
        let settings = if self.proxied { "transport.url and the proxy's baseUrl" } else { "transport.baseUrl" };
        let name = self.provider.name();
        Failure::new(StreamBroken, &["The reply from ", name, " ", how, ". If it happens again, check ", settings, "."])
    }

    pub fn unreachable(&self, server_answers: bool) -> Failure {
        let name = self.provider.name();
        let ollama = self.provider == Provider::Ollama;
        match server_answers {
            true if self.proxied => origin_refused(),
            true if ollama => {
                Failure::new(Cors, &["Ollama does not admit this page's origin. Add it to OLLAMA_ORIGINS."])
            }
            true => {
                Failure::new(Cors, &[name, " does not admit this page's origin (CORS). Allow it, or use the proxy."])
            }
            false if self.proxied => {
                Failure::new(Network, &["The proxy cannot be reached. Check the connection and transport.url."])
            }
            false if ollama => Failure::new(
                OllamaNotRunning,
                &["Ollama does not answer. Run \"ollama serve\", and let this page reach the local network."],
            ),
            false => Failure::new(Network, &[name, " cannot be reached. Check the connection and transport.baseUrl."]),
        }
    }

    fn proxy_refusal(&self, status: u16, said: &str) -> Option<Failure> {
        let (kind, advice) = match status {
            401 => (Rejected, "The proxy's authorize() refused this visitor. Send what it needs in transport.headers."),
            403 => return Some(origin_refused()),
            404 | 405 => (Rejected, "No proxy answers at transport.url. Mount it there for GET and POST."),
            413 => (ContextTooLong, "The request is too large for the proxy. Raise its limits.bodyBytes."),
            429 => (RateLimited, "The proxy is limiting requests. Wait, or raise its limits."),
            502 if self.provider == Provider::Ollama && said.contains("cannot reach") => {
                (OllamaNotRunning, "Run \"ollama serve\" where the proxy expects it.")
            }
            _ => return None,
        };
        Some(Failure::new(kind, &[advice, &self.quote(Some(status.into()), said)]))
    }

    /// ` (429: what the server said)`, shortened and with nothing of the key.
    fn quote(&self, status: Option<u32>, said: &str) -> String {
        let mut quote = status.map(|status| status.to_string() + ":").unwrap_or_default();
        for word in said.split_ascii_whitespace() {
            if quote.len() + word.len() > MAX_QUOTE_BYTES {
                quote.push_str(" …");
                break;
            }
            quote.push(' ');
            quote.push_str(if self.reveals_key(word) { "[key]" } else { word });
        }
        match quote.trim_matches([' ', ':']) {
            "" => String::new(),
            quote => [" (", quote, ")"].concat(),
        }
    }

    fn reveals_key(&self, word: &str) -> bool {
        let run = self.key.len().clamp(3, KEY_RUN);
        let in_key = |piece: &[u8]| self.key.as_bytes().windows(run).any(|other| other == piece);
        word.contains("***") || word.as_bytes().windows(run).any(in_key)
    }
}

fn origin_refused() -> Failure {
    Failure::new(Cors, &["The proxy does not admit this page's origin. Add it to the proxy's allowOrigins."])
}

/// `status` is absent for most errors that arrive inside a stream.
fn classify(status: Option<u32>, words: &str) -> FailureKind {
    let says = |phrases: &str| phrases.split('|').any(|phrase| words.contains(phrase));
    match (status, PHRASES.iter().find(|(_, phrases)| says(phrases))) {
        (Some(401), _) => BadKey,
        // Rate limits also advise shorter prompts.
        (Some(429), Some((ContextTooLong, _))) => RateLimited,
        (_, Some((kind, _))) => *kind,
        (Some(402), _) => NoCredit,
        (Some(404), _) if says("model|no endpoints") => UnknownModel,
        (Some(413), _) => ContextTooLong,
        (Some(429), _) => RateLimited,
        // 498 is Groq's "no capacity".
        (Some(408 | 409 | 498 | 500..), _) => Unavailable,
        (None, _) if says("rate_limit") => RateLimited,
        (None, _) if !says("invalid_|permission_error|not_found_error") => Unavailable,
        _ => Rejected,
    }
}
