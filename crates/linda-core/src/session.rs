//! One conversation: all that `reset()` erases.

use linda_form::{Action, CardVault, Form};
use linda_providers::{Image, Message, Part, Role, ToolResult, ToolSpec, Usage};
use serde_json::{Map, Value};

use crate::state::{ChatMessage, Fill, Speaker};

#[derive(Default)]
pub(crate) struct Session {
    /// What the visitor sees.
    pub messages: Vec<ChatMessage>,
    /// What the model sees. It only grows, until it is compacted.
    pub history: Vec<Message>,
    /// The system prompt and tools under which the history was written.
    pub prefix: Option<(String, Vec<ToolSpec>)>,
    /// What the model has been told of the page. `None` until it has had a full briefing.
    pub seen: Option<Seen>,
    /// The provider's own count for the last request and its reply.
    pub context_tokens: u32,
    pub usage: Usage,
    pub requests: u32,
    /// An index into the config's agents.
    pub agent: usize,
    pub files: Vec<UserFile>,
    /// Pictures for the next briefing to carry.
    pub images: Vec<Image>,
    pub active_skills: Vec<String>,
    pub skill_results: Map<String, Value>,
    pub vault: CardVault,
    /// Fields that a card made private. A browser may put their values back after a page load.
    pub made_private: Vec<String>,
    /// What happened between turns, for the next one to pass on.
    pub notes: Vec<Note>,
    /// The notes are worth a turn of their own.
    pub has_news: bool,
    /// A turn is under way, or has failed.
    pub is_unfinished: bool,
    /// Writes that no message has shown yet.
    pub fills: Vec<Fill>,
    /// The id of a reply that a failure cut short. Trying again replaces it.
    pub broken_reply: Option<String>,
    /// Where in `messages` the visitor's words start that no turn has finished answering.
    pub unanswered_from: usize,
    pub unanswered_files: Vec<String>,
    /// The agent that takes over once the calls of this reply have their results.
    pub handoff: Option<usize>,
    pub completion: Completion,
}

pub(crate) struct Seen {
    pub url: String,
    pub form: Form,
    pub actions: Vec<Action>,
    pub mounts: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct UserFile {
    pub id: String,
    pub name: String,
    pub media_type: String,
    pub size: usize,
    pub pages: Option<usize>,
    /// A hook turned it away.
    pub is_refused: bool,
    /// The text, or why there is none.
    pub text: Result<String, String>,
}

impl UserFile {
    pub fn path(&self) -> String {
        format!("/user/files/{}", self.id)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub text: String,
    /// For the answer to a confirmation, which is worth a turn of its own: yes or no, and the field that it was about.
    pub answer: Option<(bool, Option<String>)>,
}

#[derive(Default)]
pub(crate) struct Completion {
    /// Kept across tries, so that the owner can tell a repeat.
    pub id: Option<String>,
    /// The data with which the flow was completed.
    pub data: Option<Value>,
    /// The same, after `onComplete`.
    pub result: Option<Value>,
    /// The owner may or may not have saved it, so only the visitor may try again.
    pub timed_out: bool,
}

impl Session {
    pub fn last_visitor_text(&self) -> String {
        let unanswered =
            self.messages.iter().skip(self.unanswered_from).filter(|message| message.role == Speaker::User);
        unanswered.map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn usage_json(&self) -> Value {
        let Usage { input_tokens, cached_tokens, output_tokens } = self.usage;
        object! {
            "inputTokens": input_tokens,
            "cachedTokens": cached_tokens,
            "outputTokens": output_tokens,
            "requests": self.requests,
        }
    }

    /// Starts the history anew. The next briefing then carries the visible messages and the whole form.
    pub fn compact(&mut self) {
        self.history.clear();
        self.seen = None;
        self.context_tokens = 0;
    }

    /// Answers the calls that a stopped turn left open: no provider accepts a history without that.
    pub fn close_open_calls(&mut self) {
        let answered = self.history.last().map_or(0, |last| last.results().count());
        let asked = self.history.iter().rfind(|message| message.role != Role::Tool);
        let open: Vec<(String, String)> = asked
            .into_iter()
            .flat_map(Message::calls)
            .skip(answered)
            .map(|call| (call.id.clone(), call.name.clone()))
            .collect();
        for (id, name) in open {
            let content =
                "Stopped before it finished. It may have taken effect in part: check before you repeat it.".into();
            add_result(&mut self.history, ToolResult { id, name, content, is_error: true });
        }
    }
}

/// The results of one reply's calls share a message.
pub(crate) fn add_result(history: &mut Vec<Message>, result: ToolResult) {
    match history.last_mut() {
        Some(Message { role: Role::Tool, parts }) => parts.push(Part::ToolResult(result)),
        _ => history.push(Message { role: Role::Tool, parts: vec![Part::ToolResult(result)] }),
    }
}

/// Reasoning is signed together with all that came before it, so it cannot outlive a change there.
pub(crate) fn drop_reasoning(history: &mut [Message]) {
    for message in history {
        message.parts.retain(|part| !matches!(part, Part::Reasoning(_)));
    }
}
