//! One codec per wire format.

mod chat;
mod messages;
mod ollama;
mod responses;

use serde_json::Value;

use crate::draft::Draft;
use crate::{Endpoint, Image, Message, Part, Provider};

/// Generous, since reasoning is paid from it too.
const OUTPUT_TOKENS: u32 = 8192;

pub trait Codec {
    fn tool(&self, name: &str, description: &str, schema: Value) -> Value {
        let function = object! { "name" => name, "description" => description, "parameters" => schema };
        object! { "type" => "function", "function" => function }
    }

    /// Adds the prompt, a repaired history and the wire's own parameters to `body`.
    fn write(&self, endpoint: &Endpoint, system: &str, history: &[Message], body: &mut Value);

    /// Takes one event, or the whole reply of a server that does not stream.
    fn read<'a>(&self, event: &'a Value, draft: &mut Draft) -> Flow<'a>;

    /// Whether the reply is complete if the stream ends here.
    fn may_end(&self, _: &Draft) -> bool {
        false
    }
}

pub enum Flow<'a> {
    More,
    Done,
    Error(&'a Value),
}

pub fn codec(provider: Provider) -> &'static dyn Codec {
    match provider {
        Provider::Anthropic => &messages::Messages,
        Provider::Openai => &responses::Responses,
        Provider::Groq | Provider::Openrouter | Provider::OpenaiCompatible => &chat::Chat,
        Provider::Ollama => &ollama::Ollama,
    }
}

fn data_url(image: &Image) -> String {
    ["data:", &image.media_type, ";base64,", &image.base64].concat()
}

/// A message's text for wires that have one string for it. Its parts may come from different turns.
fn paragraphs(message: &Message) -> String {
    let mut whole = String::new();
    for part in &message.parts {
        if let Part::Text(text) = part {
            whole.push_str(if whole.is_empty() { "" } else { "\n\n" });
            whole.push_str(text);
        }
    }
    whole
}

fn text_block(text: &str) -> Value {
    object! { "type" => "text", "text" => text }
}

fn cache_mark() -> Value {
    object! { "type" => "ephemeral" }
}

/// The prompt with a cache mark of its own, so that every visitor's conversation reuses it.
fn cached_prompt(system: &str) -> Value {
    Value::Array(vec![object! { "type" => "text", "text" => system, "cache_control" => cache_mark() }])
}
