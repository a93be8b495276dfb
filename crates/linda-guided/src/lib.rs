//! The rule-based driver: it takes a model's place in the loop, and works through the same tools, hooks and policy.
//!
//! Each field becomes a `Slot` with a `Role`. `read` matches a message or file to the slots, `hear`, `report`,
//! `ask` and `finish` are the stages of a turn, and `say` holds every sentence.

mod ask;
mod dates;
mod finish;
mod guide;
mod hear;
mod intent;
mod read;
mod report;
mod role;
mod say;
mod slot;
mod spot;
mod text;
mod vcard;
mod vocabulary;

use linda_form::date::Date;
use linda_form::{Action, Field};
use serde_json::Value;

pub use guide::Guide;

/// The page as a model could read it at this moment.
pub struct Scene<'a> {
    /// In page order.
    pub fields: &'a [Field],
    pub actions: &'a [Action],
    /// Facts to collect that have no field. They are handed over in the `data` of `complete`.
    pub data_points: &'a [Field],
    /// The fields that wait for the visitor's confirmation.
    pub waiting: &'a [String],
    /// The visitor's locale, such as `en-GB`.
    pub locale: &'a str,
    pub today: Date,
}

/// What has just happened.
pub enum Cue<'a> {
    /// The visitor wrote, and perhaps gave files: each is its workspace path and its text.
    Message { text: &'a str, files: &'a [(String, String)] },
    /// The result of the last call: its JSON, or the error's message.
    Result(Result<&'a Value, &'a str>),
    /// The visitor answered a confirmation. `field` names the field where it was about one.
    Answer { yes: bool, field: Option<&'a str> },
}

/// The next thing to do. `Say` ends the turn.
#[derive(Debug, PartialEq)]
pub enum Move {
    Call {
        tool: &'static str,
        args: Value,
    },
    /// `replies` are short answers that the chat offers as buttons.
    Say {
        text: String,
        replies: Vec<String>,
    },
}
