//! The live state that travels with a visitor's message: everything the first time, then only what changed.

use linda_form::text::{clip, quote};
use linda_form::{Form, changes, outline};
use linda_providers::{Message, Part, Role};
use linda_vfs::VfsPath;

use crate::json::{to_json, to_value};
use crate::session::{Note, Seen, Session, UserFile};
use crate::state::Speaker;
use crate::task::together;
use crate::workspace::Caller;
use crate::{Engine, Task, parts};

/// A rough measure that errs towards compacting early.
const BYTES_PER_TOKEN: usize = 3;
const IMAGE_TOKENS: usize = 1_600;
const MAX_TRANSCRIPT_BYTES: usize = 24_000;

impl Engine {
    /// Adds a user message: the briefing, then `visitor_text`, which is the last visible message unless it is empty.
    pub(crate) async fn brief(&self, visitor_text: &str) {
        let caller = self.world.caller();
        let prefixes = self.prefixes(&caller);
        let known = self.world.session.borrow().seen.as_ref().map(|seen| seen.mounts.clone()).unwrap_or_default();
        let is_new = |prefix: &str| !known.iter().any(|known| known == prefix) && prefix != "/conversation/memory";
        let new = prefixes.iter().filter(|(prefix, _)| is_new(prefix.as_str()));
        let mounts =
            together(new.map(|(prefix, description)| self.introduce(prefix, description, &caller)).collect()).await;

        let sees_form = VfsPath::parse("/page/form/outline.md").is_ok_and(|path| caller.reaches(&path));
        let now = Seen {
            form: if sees_form { Form::clone(&self.page.look()) } else { Form::default() },
            actions: if sees_form { self.page.actions() } else { Vec::new() },
            url: self.page.url(),
            mounts: prefixes.iter().map(|(prefix, _)| prefix.to_string()).collect(),
        };
        let page = format!("Page: {} {}", quote(&clip(&self.page.title(), 120)), now.url);
        let today = self.world.ports.clock.today();
        let room = (self.model.context_tokens() as usize).min(MAX_TRANSCRIPT_BYTES);

        let mut session = self.world.session.borrow_mut();
        let mut lines = Vec::new();
        if !mounts.is_empty() {
            lines.push(format!(
                "{}\n{}",
                if known.is_empty() { "Workspace:" } else { "New in the workspace:" },
                mounts.join("\n")
            ));
        }
        let names = |seen: &Seen| seen.actions.iter().map(|action| action.name.clone()).collect::<Vec<_>>();
        match &session.seen {
            Some(seen) if seen.url == now.url && names(seen) == names(&now) => {
                let changed = changes(&seen.form, &now.form);
                lines.extend((!changed.is_empty()).then(|| format!("Changed fields:\n{}", changed.join("\n"))));
            }
            _ => {
                lines.push(format!("Today: {today}"));
                lines.extend(sees_form.then(|| format!("{page}\n{}", outline(&now.form, &now.actions))));
                if session.history.is_empty() {
                    let file = |file: &UserFile| format!("The visitor gave {} ({}).", file.path(), file.name);
                    let is_earlier = |file: &&UserFile| !session.unanswered_files.contains(&file.id);
                    lines.extend(session.files.iter().filter(is_earlier).map(file));
                    lines.extend(transcript(&session, usize::from(!visitor_text.is_empty()), room));
                }
            }
        }
        lines.extend(session.notes.drain(..).map(|note| note.text));
        // Neither the page nor the visitor may close or open the block.
        let plain = |text: &str| text.replace("<state>", "< state>").replace("</state>", "< /state>");
        let state = if lines.is_empty() {
            String::new()
        } else {
            format!("<state>\n{}\n</state>\n\n", plain(&lines.join("\n")))
        };
        let mut message = Message::user(state + &plain(visitor_text));
        message.parts.extend(session.images.drain(..).map(Part::Image));
        session.history.push(message);
        session.seen = Some(now);
    }

    /// A mount's line. The owner's mounts describe themselves, in their `VFS.md`.
    fn introduce<'a>(&'a self, prefix: &'a VfsPath, description: &'a str, caller: &'a Caller) -> Task<'a, String> {
        Box::pin(async move {
            let own = async { parts::describe(self, prefix, caller).await.ok()?.await };
            let description =
                if description.is_empty() { own.await.unwrap_or_default() } else { description.to_owned() };
            format!("{prefix} {description}")
        })
    }

    /// Takes the fields in a receipt as told, so that the next briefing does not repeat them.
    pub(crate) fn mark_told(&self, receipt: &serde_json::Value) {
        let Some(fields) = receipt.get("fields").and_then(serde_json::Value::as_object) else { return };
        let now = self.page.shown();
        let is_told = |name: &str| fields.get(name).is_some_and(|outcome| outcome.get("value").is_some());
        if let Some(seen) = &mut self.world.session.borrow_mut().seen {
            seen.form.update_from(&now, &is_told);
        }
    }

    pub(crate) fn compact_if_near_limit(&self) {
        let mut session = self.world.session.borrow_mut();
        let estimate = session.history.iter().flat_map(|message| &message.parts).map(tokens_in).sum::<usize>();
        if estimate.max(session.context_tokens as usize) > self.model.context_tokens() as usize / 4 * 3 {
            session.compact();
        }
    }

    /// Compacts in the middle of a turn, keeping a list of what this turn has done so that none of it is done twice.
    pub(crate) fn compact_now(&self) {
        let mut session = self.world.session.borrow_mut();
        let start = session.history.iter().rposition(|message| message.role == Role::User).unwrap_or(0);
        let calls = session.history.iter().skip(start).flat_map(Message::calls);
        let note = |call: &linda_providers::ToolCall| Note {
            text: format!("Already called for the last message: {} {}", call.name, clip(&to_json(&call.args), 200)),
            answer: None,
        };
        let notes: Vec<Note> = calls.map(note).collect();
        session.notes.extend(notes);
        session.compact();
    }
}

fn tokens_in(part: &Part) -> usize {
    if matches!(part, Part::Image(_)) { IMAGE_TOKENS } else { to_json(&to_value(part)).len() / BYTES_PER_TOKEN + 4 }
}

/// The latest visible messages that fit in `room` bytes, but for the last `skip`.
fn transcript(session: &Session, skip: usize, mut room: usize) -> Option<String> {
    let mut lines = Vec::new();
    for message in session.messages.iter().rev().skip(skip).filter(|message| !message.text.is_empty()) {
        if room == 0 {
            lines.push("(earlier messages: /conversation/messages.jsonl)".to_owned());
            break;
        }
        let speaker = if message.role == Speaker::User { "Visitor" } else { &message.agent };
        lines.push(format!("{speaker}: {}", quote(&clip(&message.text, room))));
        room = room.saturating_sub(message.text.len() + 16);
    }
    lines.reverse();
    (!lines.is_empty()).then(|| format!("The chat so far:\n{}", lines.join("\n")))
}
