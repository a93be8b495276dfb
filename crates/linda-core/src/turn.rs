//! A turn, from the visitor's message to the last reply: ask the driver, run its calls, and go on until it makes none.

use std::rc::Rc;

use futures_util::future::join_all;
use linda_form::{ConsentPolicy, Phrase};
use linda_providers::{StopReason, ToolCall};
use serde::{Deserialize, Serialize};

use crate::checkpoint::Checkpoints;
use crate::config::HookName;
use crate::context::Context;
use crate::conversation::{Conversation, IncomingFile, StreamingMessage};
use crate::driver::{Driver, Drivers, Reply, Slip, TurnStart};
use crate::hooks::Event;
use crate::page::PageMount;
use crate::privacy::Origin;
use crate::state::{ChatMessage, Speaker};
use crate::tools::{
    FailedCalls, Handoff, ToolError, ToolOutput, ToolRunner, has_failed, is_press, loses_value, only_fills, only_reads,
    shows_unwritten_values,
};
use crate::{ErrorCode, LindaError};

const MAX_MESSAGE_CHARS: usize = 20_000;
const MAX_CALLS_IN_REPLY: usize = 64;
const MAX_HANDOFFS: u32 = 3;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct VisitorMessage {
    /// The id under which the chat shows it already.
    pub id: String,
    pub text: String,
    pub files: Vec<IncomingFile>,
}

/// The message with which a trigger opened the chat.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct Greeting {
    pub id: String,
    pub text: String,
    pub agent: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct TurnResult {
    /// The last thing that the agent said.
    pub text: String,
}

/// Runs turns. The facade starts one at a time.
pub(crate) struct TurnRunner {
    pub context: Rc<Context>,
    pub conversation: Rc<Conversation>,
    pub page: Rc<PageMount>,
    pub drivers: Rc<Drivers>,
    pub tools: Rc<ToolRunner>,
    pub checkpoints: Rc<Checkpoints>,
}

/// One turn in progress. Dropping it leaves the conversation valid, so a turn can be stopped at any await.
struct Turn<'a> {
    driver: &'a dyn Driver,
    conversation: &'a Conversation,
    failed_calls: FailedCalls,
    handoffs: u32,
    has_failed: bool,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let cut_short = self.conversation.chat.end_turn(self.has_failed);
        self.driver.end_turn(cut_short.filter(|_| !self.has_failed));
        if !self.has_failed {
            self.conversation.files.mark_answered();
        }
    }
}

impl TurnRunner {
    pub async fn send(&self, message: VisitorMessage, has_consent: bool) -> Result<TurnResult, LindaError> {
        let Conversation { chat, files, notes, .. } = &*self.conversation;
        check_consent(&self.context, has_consent)?;
        check_length(&message.text)?;
        self.page.arrive().await;
        self.check_target().await?;
        // The owner's hooks may set a value in answer to this message, which no watch would notice.
        if !message.files.is_empty() || self.context.hooks.has_handler(HookName::OnUserMessage) {
            self.page.reader.drop_kept_look();
        }

        let mask = |text: &str| self.context.privacy.mask(text, Origin::Visitor);
        let (text, infos) = (mask(&message.text), message.files.iter().map(|file| files.info(file)).collect());
        let edited = self.context.hooks.ask(Event::OnUserMessage { text: text.clone(), files: infos }, 0).await?;
        let text = edited.text.map_or(text, |edited| mask(&edited));

        let mut shown = ChatMessage { id: message.id, ..chat.new_message(Speaker::User, text.clone()) };
        for file in message.files {
            let id = file.id.clone();
            let added = files.add(file, notes, self.drivers.model().is_some()).await;
            files.mark_unanswered(id);
            shown.unread.extend(added.unread.map(|reason| (added.name.clone(), reason)));
            shown.files.push(added.name);
        }
        chat.show(shown);
        self.tools.completer.allow_retry();
        self.page.begin_round();
        self.run(TurnStart::Message(&text)).await
    }

    /// A turn with no new message. It passes on the notes that want one; with `retry` it also goes on where a failed or
    /// stopped turn ended.
    pub async fn resume(&self, retry: bool, has_consent: bool) -> Result<TurnResult, LindaError> {
        let Conversation { chat, notes, .. } = &*self.conversation;
        chat.settle_broken_reply(retry);
        self.page.arrive().await;
        let start = if notes.wants_turn() {
            TurnStart::Notes
        } else if retry && (chat.awaits_answer() || self.drivers.active().was_interrupted()) {
            TurnStart::Retry
        } else {
            return Ok(TurnResult::default());
        };
        check_consent(&self.context, has_consent)?;
        self.run(start).await
    }

    async fn run(&self, start: TurnStart<'_>) -> Result<TurnResult, LindaError> {
        let (driver, conversation) = (self.drivers.active(), &*self.conversation);
        let mut turn =
            Turn { driver, conversation, failed_calls: FailedCalls::default(), handoffs: 0, has_failed: false };
        conversation.chat.begin_turn();
        self.context.config.language.follow(&*self.context.ports.host).await;
        driver.begin_turn(start).await;
        let text = self.run_steps(&mut turn).await;
        turn.has_failed = text.is_err();
        Ok(TurnResult { text: text? })
    }

    /// The loop. Returns the last thing that was said.
    async fn run_steps(&self, turn: &mut Turn<'_>) -> Result<String, LindaError> {
        let limit = self.context.config.limits.steps();
        let (mut said, mut may_ask_again) = (String::new(), true);
        for _ in 0..limit {
            self.page.reader.yield_if_large().await;
            // The save goes on by itself, and the request need not wait for it.
            drop(self.checkpoints.save());
            let mut chat_message = StreamingMessage::new(self.context.clone(), self.conversation.clone());
            let Reply { mut message, stop } = match turn.driver.next_reply(&mut chat_message).await {
                Err(error) if error.code == ErrorCode::BadToolCall && chat_message.is_empty() => {
                    turn.failed_calls.add_malformed()?;
                    turn.driver.record_slip(Slip::MalformedCall(error.message));
                    continue;
                }
                reply => reply?,
            };
            let calls = self.tools.files.take_calls(&mut message);
            if calls.is_empty() && chat_message.is_empty() {
                // Some servers drop a call that they cannot read, and pass on nothing.
                let is_lost = stop == StopReason::End && said.is_empty() && self.conversation.chat.filled_count() == 0;
                if is_lost && std::mem::take(&mut may_ask_again) {
                    turn.driver.record_slip(Slip::Empty);
                    continue;
                }
                return self.end_without_reply(said, stop, chat_message).await;
            }
            if !chat_message.is_empty() {
                said = chat_message.finish().await;
            }
            turn.driver.record_reply(message);
            if calls.is_empty() {
                if !shows_unwritten_values(&said, &self.page.reader.last_look()) || !std::mem::take(&mut may_ask_again)
                {
                    return Ok(said);
                }
                turn.driver.record_slip(Slip::ValuesAsText);
                continue;
            }
            self.page.reader.yield_if_large().await;
            // A call that may leave the page must be on record by then. A fill is kept from leaving it.
            let saved = self.checkpoints.save();
            if !calls.iter().all(only_fills) {
                saved.await;
            }
            self.run_calls(&calls, turn).await?;
        }
        let message = format!("The model made {limit} requests without finishing its turn (limits.steps).");
        Err(ErrorCode::StepLimit.with(message))
    }

    /// Gives every call a result. Neighbouring reads run side by side, and everything else in order.
    async fn run_calls(&self, calls: &[ToolCall], turn: &mut Turn<'_>) -> Result<(), LindaError> {
        let (calls, surplus) = calls.split_at_checked(MAX_CALLS_IN_REPLY).unwrap_or((calls, &[]));
        let (mut progress, mut handoff, mut has_lost_value) = (Ok(()), None, false);
        for group in calls.chunk_by(|a, b| only_reads(a) && only_reads(b)) {
            // A press would carry the visitor past the value that went wrong.
            if let ([call], true) = (group, has_lost_value)
                && is_press(call)
            {
                let error = ToolError::BadCall("Not pressed: first see to the fields that were not filled.".into());
                turn.driver.record_result(call, self.tools.traced(call, Err(error)));
                continue;
            }
            let outcomes = join_all(group.iter().map(|call| self.tools.run(call, turn.handoffs < MAX_HANDOFFS))).await;
            for (call, outcome) in group.iter().zip(outcomes) {
                has_lost_value |= loses_value(&outcome);
                if has_failed(&outcome) {
                    progress = progress.and(turn.failed_calls.add(call));
                }
                if let Ok(ToolOutput::Handoff(accepted)) = &outcome {
                    handoff = Some(accepted.clone());
                }
                turn.driver.record_result(call, outcome);
            }
        }
        for call in surplus {
            let error = ToolError::BadCall(format!("Not run: one reply makes at most {MAX_CALLS_IN_REPLY} calls."));
            turn.driver.record_result(call, self.tools.traced(call, Err(error)));
        }
        turn.driver.after_calls().await;
        if let Some(Handoff { from, to, reason }) = handoff {
            turn.handoffs += 1;
            self.conversation.notes.add(format!("{from} handed the visitor over to you, {to}. The reason: {reason}"));
            self.switch_agent(&to);
        }
        progress
    }

    /// Models often have nothing to add after a write. Then Linda says what the receipts say.
    async fn end_without_reply(
        &self,
        said: String,
        stop: StopReason,
        mut chat_message: StreamingMessage,
    ) -> Result<String, LindaError> {
        let filled = self.conversation.chat.filled_count();
        if filled > 0 {
            let phrase = if filled == 1 { Phrase("Filled 1 field.") } else { Phrase("Filled {0} fields.") };
            chat_message.push(&self.context.config.phrases().say(phrase, &[&filled.to_string()]));
            return Ok(chat_message.finish().await);
        }
        let cause = match stop {
            _ if !said.is_empty() => return Ok(said),
            StopReason::Length => "The model spent its output cap before it answered. Raise the cap.",
            StopReason::Refusal => "The model declined to answer. Put the message another way.",
            _ => "The model sent an empty reply. Try again, or use a stronger model.",
        };
        Err(ErrorCode::EmptyReply.with(cause))
    }

    /// Adds a trigger's greeting to the conversation, and hands the visitor to its agent.
    pub fn greet(&self, Greeting { id, text, agent }: Greeting) {
        let Conversation { chat, notes, .. } = &*self.conversation;
        self.switch_agent(&agent);
        if self.drivers.model().is_some_and(|model| model.is_briefed()) {
            notes.add(format!("You said: {text}"));
        }
        chat.add_shown(ChatMessage { id, ..chat.new_message(Speaker::Assistant, text) });
    }

    /// The next agent gets the visible messages, and none of the tool results.
    fn switch_agent(&self, name: &str) {
        if self.context.agents.switch_to(name) {
            self.drivers.model().inspect(|model| model.compact());
            self.tools.announce_capabilities();
        }
    }

    /// A selector that matches nothing is the owner's mistake. Later in a conversation, the form may simply be done.
    async fn check_target(&self) -> Result<(), LindaError> {
        let page = &self.page.reader;
        let has_spoken = self.conversation.chat.messages().iter().any(|message| message.role == Speaker::User);
        let has_begun = has_spoken || self.conversation.usage.get().requests > 0;
        if !page.look_and_keep().await.entries().is_empty() || has_begun {
            return Ok(());
        }
        page.check_target()
    }
}

pub(crate) fn check_consent(context: &Context, has_consent: bool) -> Result<(), LindaError> {
    if context.config.policy.consent == Some(ConsentPolicy::Required) && !has_consent {
        return Err(ErrorCode::ConsentRequired.with("The visitor has not agreed. Call consent(true) when they do."));
    }
    Ok(())
}

pub(crate) fn check_length(text: &str) -> Result<(), LindaError> {
    if text.chars().nth(MAX_MESSAGE_CHARS).is_some() {
        let message = format!("A message has at most {MAX_MESSAGE_CHARS} characters. Send a longer text as a file.");
        return Err(ErrorCode::MessageTooLong.with(message));
    }
    Ok(())
}
