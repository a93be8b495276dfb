//! The loop: ask the driver, run its calls, and go on until it answers with none.

use linda_form::{ConsentPolicy, Phrase, Phrases, Status};
use linda_providers::{Message, Part, Role, StopReason, ToolCall};
use serde_json::Value;

use crate::driver::{Bubble, Thought};
use crate::json::Lenient;
use crate::state::Speaker;
use crate::tools::{HOW_TO_FILL, Progress, only_fills};
use crate::world::World;
use crate::{Engine, ErrorCode, LindaError, parts};

pub(crate) const DEFAULT_STEPS: u32 = 24;
const MAX_MESSAGE_CHARS: usize = 20_000;

pub(crate) fn check_length(text: &str) -> Result<(), LindaError> {
    if text.chars().nth(MAX_MESSAGE_CHARS).is_some() {
        let message = format!("A message has at most {MAX_MESSAGE_CHARS} characters. Send a longer text as a file.");
        return Err(ErrorCode::MessageTooLong.with(message));
    }
    Ok(())
}

/// Leaves the conversation valid however the turn ends, by being dropped too.
struct Tidy<'a> {
    world: &'a World,
    has_failed: bool,
}

impl Drop for Tidy<'_> {
    fn drop(&mut self) {
        let (unfinished, has_fills) = {
            let mut session = self.world.session.borrow_mut();
            session.close_open_calls();
            session.handoff = None;
            let unfinished = session.messages.iter().rfind(|message| message.streaming).cloned();
            match &unfinished {
                Some(message) if self.has_failed => session.broken_reply = Some(message.id.clone()),
                Some(message) => session
                    .history
                    .push(Message { role: Role::Assistant, parts: vec![Part::Text(message.text.clone())] }),
                None => {}
            }
            session.is_unfinished = self.has_failed;
            if !self.has_failed {
                session.unanswered_from = session.messages.len();
                session.unanswered_files.clear();
            }
            (unfinished, !session.fills.is_empty())
        };
        // What was written is shown even where nothing was said.
        if let Some(mut message) =
            unfinished.or_else(|| has_fills.then(|| self.world.message(Speaker::Assistant, String::new())))
        {
            message.streaming = false;
            self.world.show(message);
        }
    }
}

impl Engine {
    /// `{id, text, files: [{id, name, type, size, pages, reason, images}]}`. The facade has the files' text.
    pub(crate) async fn send(&self, args: &Value) -> Result<Value, LindaError> {
        self.check_consent(args)?;
        check_length(args.text("text"))?;
        if self.page.look().entries().is_empty() && self.world.session.borrow().requests == 0 && !self.page.has_target()
        {
            let selector = self.world.agent().target.selector.unwrap_or_default();
            let error = ErrorCode::TargetNotFound
                .with(format!("Nothing in the page matches config.target.selector: {selector}"));
            return Err(LindaError { retryable: true, ..error });
        }
        self.page.rest().await;
        let files: Value = args.list("files").iter().map(|file| self.file_info(file)).collect();
        let heard = self
            .world
            .ask("onUserMessage", object! { "text": self.world.conceal(args.text("text")), "files": files }, 0)
            .await?;

        let mut message = self.world.message(Speaker::User, self.world.conceal(heard.text("text")));
        message.id = args.text("id").to_owned();
        for file in args.list("files") {
            let (name, unread) = parts::take_file(self, file).await?.await;
            message.unread.extend(unread.map(|reason| (name.clone(), reason)));
            message.files.push(name);
            self.world.session.borrow_mut().unanswered_files.push(file.text("id").to_owned());
        }
        let text = message.text.clone();
        self.world.show(message);
        {
            let mut session = self.world.session.borrow_mut();
            session.broken_reply = None;
            session.completion.timed_out = false;
        }
        self.page.begin_turn();
        self.run_turn(Some(&text)).await
    }

    /// A turn with no new message: to pass on the answer to a confirmation, or to go on where a failed turn stopped.
    pub(crate) async fn resume(&self, args: &Value) -> Result<Value, LindaError> {
        let is_retry = args.flag("retry");
        let (has_answer, is_unfinished, broken) = {
            let mut session = self.world.session.borrow_mut();
            let broken = session.broken_reply.take().filter(|_| is_retry);
            if let Some(at) = session.messages.iter().position(|message| Some(&message.id) == broken.as_ref()) {
                session.fills = session.messages.remove(at).fills;
            }
            let has_answer = session.has_news || session.notes.iter().any(|note| note.answer.is_some());
            (has_answer, is_retry && session.unanswered_from < session.messages.len(), broken)
        };
        if let Some(id) = broken {
            self.world.publish(object! { "drop": id });
        }
        let ends_on_question =
            self.world.session.borrow().history.last().is_some_and(|last| last.role != Role::Assistant);
        if !(has_answer || is_unfinished || (is_retry && ends_on_question)) {
            return Ok(object! { "text": "" });
        }
        self.check_consent(args)?;
        self.run_turn(has_answer.then_some("")).await
    }

    pub(crate) fn check_consent(&self, args: &Value) -> Result<(), LindaError> {
        if self.world.config.policy.consent == Some(ConsentPolicy::Required) && !args.flag("consent") {
            return Err(ErrorCode::ConsentRequired.with("The visitor has not agreed. Call consent(true) when they do."));
        }
        Ok(())
    }

    /// `news` is the visitor's text, empty where there are only notes to pass on, and `None` to go on as things stand.
    async fn run_turn(&self, news: Option<&str>) -> Result<Value, LindaError> {
        let mut tidy = Tidy { world: &self.world, has_failed: false };
        {
            let mut session = self.world.session.borrow_mut();
            (session.is_unfinished, session.has_news) = (true, false);
        }
        match news {
            _ if self.is_guided.get() => self.guide.borrow_mut().begin(&mut self.world.session.borrow_mut()),
            Some(text) => parts::brief(self, text).await?.await,
            None => {}
        }
        let result = self.steps().await;
        tidy.has_failed = result.is_err();
        Ok(object! { "text": result? })
    }

    async fn steps(&self) -> Result<String, LindaError> {
        let limit = self.world.config.limits.steps.unwrap_or(DEFAULT_STEPS);
        let mut progress = Progress::default();
        let mut said = String::new();
        let mut may_nudge = true;
        for _ in 0..limit {
            self.page.rest().await;
            // The save goes on by itself, and the request need not wait for it.
            drop(self.save().await);
            let mut bubble = Bubble::new(&self.world);
            let Thought { parts, stop } = match self.think(&mut bubble).await {
                Err(error) if error.code == ErrorCode::BadToolCall && bubble.is_empty() => {
                    progress.note_failure("a malformed call".into())?;
                    self.correct(&format!("Your tool call was refused: {}", error.message));
                    continue;
                }
                thought => thought?,
            };
            let message = Message { role: Role::Assistant, parts };
            let calls: Vec<ToolCall> = message.calls().cloned().collect();
            if calls.is_empty() && bubble.is_empty() {
                // Some servers drop a call that they cannot read, and pass on nothing.
                let is_lost = stop == StopReason::End && said.is_empty() && self.filled_count() == 0;
                if is_lost && std::mem::take(&mut may_nudge) {
                    self.correct(&format!(
                        "Your reply was empty. Answer the visitor, or use one of your tools. {HOW_TO_FILL}"
                    ));
                    continue;
                }
                return self.end_in_silence(said, stop, &mut bubble).await;
            }
            if !bubble.is_empty() {
                said = bubble.finish().await;
            }
            self.world.session.borrow_mut().history.push(message);
            if calls.is_empty() {
                return Ok(said);
            }
            // A call that may leave the page must be on record by then. A fill is kept from leaving it.
            let saved = self.save().await;
            if !calls.iter().all(only_fills) {
                let _ = saved.await;
            }
            self.run_calls(&calls, &mut progress).await?;
        }
        Err(ErrorCode::StepLimit
            .with(format!("The model made {limit} requests without finishing its turn (limits.steps).")))
    }

    fn correct(&self, slip: &str) {
        self.world.session.borrow_mut().history.push(Message::user(format!("<state>\n{slip}\n</state>")));
    }

    fn filled_count(&self) -> usize {
        self.world.session.borrow().fills.iter().filter(|fill| fill.status == Status::Filled).count()
    }

    /// Models often have nothing to add after a write. Then Linda says what the receipts say.
    async fn end_in_silence(
        &self,
        said: String,
        stop: StopReason,
        bubble: &mut Bubble<'_>,
    ) -> Result<String, LindaError> {
        let filled = self.filled_count();
        if filled > 0 {
            let phrase = if filled == 1 { Phrase("Filled 1 field.") } else { Phrase("Filled {0} fields.") };
            bubble.push(&Phrases(&self.world.config.phrases).say(phrase, &[&filled.to_string()]));
            return Ok(bubble.finish().await);
        }
        match stop {
            _ if !said.is_empty() => Ok(said),
            StopReason::Length => {
                Err(ErrorCode::EmptyReply.with("The model spent its output cap before it answered. Raise the cap."))
            }
            StopReason::Refusal => {
                Err(ErrorCode::EmptyReply.with("The model declined to answer. Put the message another way."))
            }
            _ => Err(ErrorCode::EmptyReply.with("The model sent an empty reply. Try again, or use a stronger model.")),
        }
    }
}
