//! Where requests go, and the HTTP request for a neutral one.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::diagnosis::Diagnosis;
use crate::{Decoder, Failure, FailureKind, Request, ResponseHead, json, repair, wire};

/// Parameters that hold the conversation, or that the decoder depends on.
const RESERVED_OPTIONS: [&str; 7] = ["model", "stream", "system", "instructions", "messages", "input", "tools"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Anthropic,
    Openai,
    Groq,
    Openrouter,
    Ollama,
    OpenaiCompatible,
}

// Neither this nor `Route` nor `HttpRequest` is `Debug`: they hold the key.
#[derive(Clone)]
pub struct Endpoint {
    pub provider: Provider,
    pub model: String,
    pub route: Route,
    /// Extra request parameters. Objects merge with Linda's own, arrays extend them, and `null` removes one.
    pub options: Map<String, Value>,
    /// Ollama's `num_ctx`.
    pub context_tokens: u32,
}

#[derive(Clone)]
pub enum Route {
    Direct { base_url: Option<String>, api_key: Option<String> },
    Proxy { url: String, headers: Vec<(String, String)> },
}

#[derive(Clone, PartialEq)]
pub struct HttpRequest {
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// `None` makes it a GET.
    pub body: Option<String>,
}

impl Provider {
    pub const ALL: [Self; 6] =
        [Self::Anthropic, Self::Openai, Self::Groq, Self::Openrouter, Self::Ollama, Self::OpenaiCompatible];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|provider| provider.name() == name)
    }

    /// As the config spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Anthropic => "anthropic",
            Self::Openai => "openai",
            Self::Groq => "groq",
            Self::Openrouter => "openrouter",
            Self::Ollama => "ollama",
            Self::OpenaiCompatible => "openai-compatible",
        }
    }

    /// The default base URL and the path below it, split where the vendor's SDK splits them.
    pub fn address(self) -> (&'static str, &'static str) {
        match self {
            Self::Anthropic => ("https://api.anthropic.com", "/v1/messages"),
            Self::Openai => ("https://api.openai.com/v1", "/responses"),
            Self::Groq => ("https://api.groq.com", "/openai/v1/chat/completions"),
            Self::Openrouter => ("https://openrouter.ai/api/v1", "/chat/completions"),
            Self::Ollama => ("http://127.0.0.1:11434", "/api/chat"),
            Self::OpenaiCompatible => ("", "/chat/completions"),
        }
    }
}

impl Endpoint {
    pub fn encode(&self, request: &Request) -> Result<HttpRequest, Failure> {
        Ok(HttpRequest { url: self.url()?, headers: self.headers()?, body: Some(json::print(&self.body(request)?)) })
    }

    pub fn decoder(&self, head: &ResponseHead) -> Decoder {
        Decoder::new(self.diagnosis(), head)
    }

    /// Why `fetch` rejected. `server_answers`: a `no-cors` request to the same URL got through.
    pub fn unreachable(&self, server_answers: bool) -> Failure {
        self.diagnosis().unreachable(server_answers)
    }

    fn diagnosis(&self) -> Diagnosis {
        Diagnosis {
            provider: self.provider,
            model: self.model.clone(),
            key: self.key().to_owned(),
            proxied: matches!(self.route, Route::Proxy { .. }),
        }
    }

    /// Without the spaces and invisible marks that come along when a key is pasted.
    fn key(&self) -> &str {
        let Route::Direct { api_key: Some(key), .. } = &self.route else { return "" };
        key.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
    }

    fn url(&self) -> Result<String, Failure> {
        let (default, path) = self.provider.address();
        let base = match &self.route {
            Route::Proxy { url, .. } => return Ok(url.clone()),
            Route::Direct { base_url, .. } => base_url.as_deref().map(str::trim).filter(|url| !url.is_empty()),
        };
        let base = base.unwrap_or(default);
        if base.is_empty() {
            return Err(rejected(&["openai-compatible needs transport.baseUrl, such as http://localhost:8080/v1."]));
        }
        // Azure keeps its API version in the query.
        let (base, query) = base.find('?').and_then(|at| base.split_at_checked(at)).unwrap_or((base, ""));
        let base = base.trim_end_matches('/');
        Ok([base.strip_suffix(path).unwrap_or(base), path, query].concat())
    }

    /// No more than the provider needs: each header must pass its preflight.
    fn headers(&self) -> Result<Vec<(String, String)>, Failure> {
        let mut headers = Vec::new();
        let mut add = |name: &str, value: &str| headers.push((name.to_owned(), value.to_owned()));
        add("content-type", "application/json");
        if let Route::Proxy { headers: own, .. } = &self.route {
            for (name, value) in own {
                if !is_header(name, value.trim()) {
                    return Err(rejected(&[
                        "transport.headers cannot send \"",
                        name,
                        "\": its name or value has a character that HTTP does not allow.",
                    ]));
                }
                if !name.eq_ignore_ascii_case("content-type") {
                    add(name, value.trim());
                }
            }
            return Ok(headers);
        }
        let key = self.key();
        if !key.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let message = "transport.apiKey has a character that no key has. Copy the key again.";
            return Err(Failure::new(FailureKind::BadKey, &[message]));
        }
        let anthropic = self.provider == Provider::Anthropic;
        // A server that needs no key only speaks Anthropic's format, and Ollama's preflight refuses these headers.
        let is_lookalike = key.is_empty() && matches!(self.route, Route::Direct { base_url: Some(_), .. });
        if anthropic && !is_lookalike {
            add("anthropic-version", "2023-06-01");
            add("anthropic-dangerous-direct-browser-access", "true");
        }
        match key {
            "" => {}
            key if anthropic => add("x-api-key", key),
            key => add("authorization", &["Bearer ", key].concat()),
        }
        Ok(headers)
    }

    fn body(&self, request: &Request) -> Result<Value, Failure> {
        if let Some(tool) = request.tools.iter().find(|tool| !repair::is_plain_name(&tool.name)) {
            return Err(rejected(&["Rename the tool \"", &tool.name, "\": use up to 64 letters, digits, _ and -."]));
        }
        if let Some(name) = RESERVED_OPTIONS.iter().find(|name| self.options.contains_key(**name)) {
            return Err(rejected(&["Remove \"", name, "\" from transport.options: Linda sets it."]));
        }
        let codec = wire::codec(self.provider);
        let mut body = object! { "model" => self.model.as_str(), "stream" => true };
        for tool in &request.tools {
            let mut schema = tool.schema.clone();
            json::set(&mut schema, "type", "object".into());
            json::push(&mut body, "tools", codec.tool(&tool.name, &tool.description, schema));
        }
        codec.write(self, &request.system, &repair::history(&request.messages, self.provider), &mut body);
        merge(&mut body, &self.options);
        Ok(body)
    }
}

fn merge(target: &mut Value, options: &Map<String, Value>) {
    let Value::Object(target) = target else { return };
    for (name, option) in options {
        match (target.get_mut(name), option) {
            (_, Value::Null) => drop(target.shift_remove(name)),
            (Some(own @ Value::Object(_)), Value::Object(inner)) => merge(own, inner),
            (Some(Value::Array(own)), Value::Array(more)) => own.extend_from_slice(more),
            _ => drop(target.insert(name.clone(), option.clone())),
        }
    }
}

/// Whether `fetch` takes this header without throwing.
fn is_header(name: &str, value: &str) -> bool {
    !name.is_empty()
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
        && value.chars().all(|c| c <= '\u{ff}' && !matches!(c, '\0' | '\r' | '\n'))
}

fn rejected(message: &[&str]) -> Failure {
    Failure::new(FailureKind::Rejected, message)
}
