//! The conversation as JSON: what the facade stores, and what a new engine starts from. docs/persistence.md has the
//! format. The ledger and the card vault hold secrets, and are never part of it.

use linda_form::Status;
use linda_vfs::{VfsError, VfsResult};
use serde::Deserialize;
use serde_json::Value;

use crate::json::{Lenient, to_text, to_value};
use crate::session::{Completion, Note, UserFile};
use crate::state::{ChatMessage, Fill, Speaker};
use crate::task::ready;
use crate::{Engine, Task, parts};

/// The id under which the facade offers its own methods.
pub(crate) const FACADE: u32 = 0;

impl Engine {
    /// Hands a checkpoint to the facade, once the visitor has said something. The task ends when it is stored.
    pub(crate) async fn save(&self) -> Task<'_, Result<Option<Value>, VfsError>> {
        if !self.world.session.borrow().messages.iter().any(|message| message.role == Speaker::User) {
            return ready(Ok(None));
        }
        match self.checkpoint().await {
            Ok(checkpoint) => self.world.ports.host.call(FACADE, "save", vec![checkpoint]),
            Err(error) => ready(Err(error)),
        }
    }

    async fn checkpoint(&self) -> VfsResult<Value> {
        let has_notes = self.router.get().is_some() || self.was_restored.get();
        let notes = if has_notes { parts::notes(self).await? } else { Value::Null };
        let driver = if self.is_guided.get() { self.guide.borrow().checkpoint() } else { parts::history(self).await? };
        let (agent, data) = (self.world.agent().name, self.page.data(&self.page.shown()));
        let session = self.world.session.borrow();
        // A reply that is still coming, or was cut short, will be asked for again. What it filled has happened.
        let (mut messages, mut fills) = (Vec::new(), Vec::new());
        for message in &session.messages {
            if message.streaming || session.broken_reply.as_ref() == Some(&message.id) {
                fills.extend(message.fills.iter().map(to_value));
            } else {
                messages.push(to_value(message));
            }
        }
        fills.extend(session.fills.iter().map(to_value));
        let texts =
            |texts: &mut dyn Iterator<Item = &String>| texts.map(|text| Value::from(text.as_str())).collect::<Value>();
        Ok(object! {
            "agent": agent,
            "messages": messages,
            "fills": fills,
            "driver": driver,
            "usage": session.usage_json(),
            "result": session.completion.result.clone(),
            "completed": session.completion.data.clone(),
            "completionId": session.completion.id.as_deref(),
            "timedOut": session.completion.timed_out,
            "data": data,
            "notes": notes,
            "news": texts(&mut session.notes.iter().map(|note| &note.text)),
            "skills": texts(&mut session.active_skills.iter()),
            "private": texts(&mut session.made_private.iter()),
            "skillResults": session.skill_results.clone(),
            "unfinished": session.is_unfinished,
            "unansweredFrom": session.unanswered_from,
            "unansweredFiles": texts(&mut session.unanswered_files.iter()),
            "lastId": self.world.last_id.get(),
        })
    }

    /// `saved` is a checkpoint and its `files`. What cannot be read is left out, and the rest still works.
    pub(crate) async fn restore(&self, saved: &Value) -> VfsResult<()> {
        let texts = |key| saved.list(key).iter().map(to_text).collect::<Vec<_>>();
        let given = |key| Some(saved.at(key).clone()).filter(|value| !value.is_null());
        let is_guided = self.is_guided.get();
        self.reset();
        self.is_guided.set(is_guided);
        self.was_restored.set(true);
        texts("private").iter().for_each(|field| self.world.make_private(field));
        self.set_notes(saved.at("notes"));
        self.page.remember(saved.at("data").as_object().cloned().unwrap_or_default());
        let last_id = &self.world.last_id;
        last_id.set(last_id.get().max(saved.count("lastId").unwrap_or(0) as u32));
        {
            let session = &mut *self.world.session.borrow_mut();
            let agent = self.world.config.agents.iter().position(|agent| agent.name == saved.text("agent"));
            let count = |key| saved.at("usage").count(key).unwrap_or(0) as u32;
            session.agent = agent.unwrap_or(session.agent);
            session.messages = saved.list("messages").iter().map(message_from).collect();
            session.fills = saved.list("fills").iter().map(fill_from).collect();
            session.usage.input_tokens = count("inputTokens");
            session.usage.cached_tokens = count("cachedTokens");
            session.usage.output_tokens = count("outputTokens");
            session.requests = count("requests");
            session.completion = Completion {
                id: saved.at("completionId").as_str().map(str::to_owned),
                data: given("completed"),
                result: given("result"),
                timed_out: saved.flag("timedOut"),
            };
            session.files = saved.list("files").iter().map(UserFile::from_json).collect();
            let mut news = texts("news");
            let loaded = "The page was loaded anew. Questions that were waiting for the visitor have lapsed.";
            if !session.messages.is_empty() && !news.iter().any(|text| text == loaded) {
                news.push(loaded.into());
            }
            session.notes = news.into_iter().map(|text| Note { text, answer: None }).collect();
            session.active_skills = texts("skills");
            session.skill_results = saved.at("skillResults").as_object().cloned().unwrap_or_default();
            session.is_unfinished = saved.flag("unfinished");
            session.has_news = session.is_unfinished;
            session.unanswered_from = saved.count("unansweredFrom").unwrap_or(0);
            session.unanswered_files = texts("unansweredFiles");
        }
        self.world.publish(object! { "agent": self.world.agent().name });
        // An agent that this page does not have leaves no tool results to the one that takes over.
        let driver = if self.world.agent().name == saved.text("agent") { saved.at("driver") } else { &Value::Null };
        if is_guided {
            self.guide.replace(crate::driver::GuidedDriver::restore(driver));
        } else {
            parts::set_history(self, driver).await?;
        }
        Ok(())
    }

    pub(crate) fn set_history(&self, driver: &Value) {
        let mut session = self.world.session.borrow_mut();
        session.history = Vec::deserialize(driver.at("history")).unwrap_or_default();
        session.close_open_calls();
    }
}

fn message_from(saved: &Value) -> ChatMessage {
    let texts = |key| saved.list(key).iter().map(to_text).collect();
    let pair = |pair: &Value| Some((to_text(pair.get(0)?), to_text(pair.get(1)?)));
    ChatMessage {
        id: saved.text("id").to_owned(),
        role: if saved.text("role") == "user" { Speaker::User } else { Speaker::Assistant },
        text: saved.text("text").to_owned(),
        agent: saved.text("agent").to_owned(),
        streaming: false,
        files: texts("files"),
        unread: saved.list("unread").iter().filter_map(pair).collect(),
        replies: texts("replies"),
        fills: saved.list("fills").iter().map(fill_from).collect(),
    }
}

fn fill_from(saved: &Value) -> Fill {
    Fill {
        field: saved.text("field").to_owned(),
        label: saved.text("label").to_owned(),
        value: saved.text("value").to_owned(),
        // Only what was written is listed.
        status: match saved.text("status") {
            "filled" => Status::Filled,
            "invalid" => Status::Invalid,
            _ => Status::Failed,
        },
        confidence: saved.at("confidence").as_f64(),
        evidence: saved.at("evidence").as_str().map(str::to_owned),
    }
}
