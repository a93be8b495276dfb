//! The shapes of what the engine publishes for `linda.state`.

use linda_form::{Question, Status};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Speaker {
    User,
    Assistant,
}

/// One bubble of the chat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct ChatMessage {
    pub id: String,
    pub role: Speaker,
    pub text: String,
    /// The agent that spoke, or was spoken to.
    pub agent: String,
    /// More text is on its way.
    pub streaming: bool,
    /// The names of the files that came with it.
    pub files: Vec<String>,
    /// Those of them that could not be read, each with the reason.
    pub unread: Vec<(String, String)>,
    /// Short answers to offer as buttons.
    pub replies: Vec<String>,
    /// What was really written since the message before, whatever the text claims.
    pub fills: Vec<Fill>,
}

/// The outcome of one write, for a person to read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct Fill {
    pub field: String,
    pub label: String,
    /// Dots for a private field.
    pub value: String,
    pub status: Status,
    pub confidence: Option<f64>,
    pub evidence: Option<String>,
}

/// Something that waits for the visitor. Linda words it, never the model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct Pending {
    pub id: String,
    pub kind: Question,
    pub text: String,
    /// The field that it is about.
    pub field: Option<String>,
    /// For a submit: each label and the value that would be sent.
    pub review: Vec<(String, String)>,
}

/// Something that can be done to the page, as `observe()` lists it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PossibleAction {
    /// Writing this file does it.
    pub path: String,
    #[cfg_attr(feature = "types", ts(type = "\"fill\" | \"press\""))]
    pub kind: &'static str,
    pub label: String,
    /// The field's type, or `submit`, `step`, `link` or `button`.
    #[serde(rename = "type")]
    pub control: &'static str,
    /// Only the visitor can do it, or they are asked first.
    pub needs_visitor: bool,
}
