//! The live state that travels with a visitor's message: everything the first time, then only what changed.

use std::rc::Rc;

use futures_util::future::join_all;
use linda_form::text::{quote, some_of};
use linda_form::{Actions, Form, Receipt, changes, outline};
use linda_providers::{Message, Part};
use linda_text::fold::clip;
use linda_vfs::VfsPath;

use crate::context::Context;
use crate::conversation::Conversation;
use crate::page::PageMount;
use crate::state::{ChatMessage, Speaker};
use crate::workspace::{Caller, Workspace};

const MAX_TRANSCRIPT_BYTES: usize = 24_000;

/// What a model has been told of the page and the workspace.
#[derive(Clone)]
pub(super) struct Briefed {
    url: String,
    form: Rc<Form>,
    actions: Vec<String>,
    mounts: Vec<VfsPath>,
}

pub(crate) struct Briefer {
    pub context: Rc<Context>,
    pub conversation: Rc<Conversation>,
    pub page: Rc<PageMount>,
    pub workspace: Rc<Workspace>,
}

impl Briefer {
    /// A user message with the news since `earlier`, the notes, and `visitor_text`, which is the chat's last message
    /// unless it is empty. The first message of a history also carries the chat so far.
    pub(super) async fn brief(
        &self,
        earlier: Option<Briefed>,
        is_first: bool,
        visitor_text: &str,
        context_tokens: u32,
    ) -> (Message, Briefed) {
        let (caller, page) = (self.context.agents.caller(), &self.page.reader);
        let mounts = self.workspace.prefixes(&caller);
        let known_mounts = earlier.as_ref().map_or(&[][..], |earlier| &earlier.mounts);
        let mut lines = Vec::from_iter(self.introduce(&mounts, known_mounts, &caller).await);

        let sees_form = caller.reaches_file("/page/form/outline.md");
        let (form, actions) = if sees_form {
            (page.look_unless_kept().await, page.actions())
        } else {
            (Rc::default(), Actions::default())
        };
        let names = actions.list.iter().map(|action| action.name.clone()).collect();
        let now = Briefed { url: page.url(), form, actions: names, mounts };
        match earlier.filter(|earlier| earlier.url == now.url && earlier.actions == now.actions) {
            Some(earlier) => {
                let changed = changes(&earlier.form, &now.form);
                lines.extend((!changed.is_empty()).then(|| format!("Changed fields:\n{}", changed.join("\n"))));
            }
            None => {
                lines.push(format!("Today: {}", self.context.ports.clock.today().to_iso()));
                if sees_form {
                    let title = quote(&clip(&page.title(), 120));
                    lines.push(format!("Page: {title} {}\n{}", now.url, outline(&now.form, &actions)));
                    let earlier = page.journey().earlier_fields(&now.form);
                    let names: Vec<&str> = earlier.iter().map(|field| field.name.as_str()).collect();
                    lines
                        .extend((!names.is_empty()).then(|| format!("Filled on other steps: {}", some_of(&names, 30))));
                }
            }
        }
        if is_first {
            lines.extend(self.recap(!visitor_text.is_empty(), (context_tokens as usize).min(MAX_TRANSCRIPT_BYTES)));
        }
        let notes = self.conversation.notes.take();
        lines.extend(notes.texts);

        // Neither the page nor the visitor may close or open the block.
        let plain = |text: &str| text.replace("<state>", "< state>").replace("</state>", "< /state>");
        let state = (!lines.is_empty()).then(|| format!("<state>\n{}\n</state>\n\n", plain(&lines.join("\n"))));
        let mut message = Message::user(state.unwrap_or_default() + &plain(visitor_text));
        message.parts.extend(notes.images.into_iter().map(Part::Image));
        (message, now)
    }

    /// Takes the values in a receipt as told, so that the next briefing does not repeat them.
    pub(super) fn mark_told(&self, briefed: &mut Briefed, receipt: &Receipt) {
        let is_told = |name: &str| receipt.fields.iter().any(|(own, outcome)| own == name && outcome.value().is_some());
        Rc::make_mut(&mut briefed.form).update_from(&self.page.reader.last_look(), &is_told);
    }

    /// A line for each mount that is not `known`.
    async fn introduce(&self, mounts: &[VfsPath], known: &[VfsPath], caller: &Caller) -> Option<String> {
        let new = mounts.iter().filter(|prefix| !known.contains(prefix) && prefix.as_str() != "/conversation/memory");
        let line =
            async |prefix| format!("{prefix} {}", self.workspace.describe(prefix, caller).await.unwrap_or_default());
        let lines = join_all(new.map(line)).await;
        let title = if known.is_empty() { "Workspace:" } else { "New in the workspace:" };
        (!lines.is_empty()).then(|| format!("{title}\n{}", lines.join("\n")))
    }

    /// The earlier files, and the latest chat messages that fit in `room` bytes.
    fn recap(&self, skips_last: bool, room: usize) -> Vec<String> {
        let Conversation { chat, files, .. } = &*self.conversation;
        let (all, unanswered, messages) = (files.all(), files.unanswered(), chat.messages());
        let earlier = all.iter().filter(|file| !unanswered.contains(&file.id));
        let files = earlier.map(|file| format!("The visitor gave {} ({}).", file.path(), file.name));
        files.chain(transcript(messages.iter().rev().skip(usize::from(skips_last)), room)).collect()
    }
}

fn transcript<'a>(latest_first: impl Iterator<Item = &'a ChatMessage>, mut room: usize) -> Option<String> {
    let mut lines = Vec::new();
    for message in latest_first.filter(|message| !message.text.is_empty()) {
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
