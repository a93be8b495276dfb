//! Confirmations. Each is bound to the element and the values that were shown, works once, and lapses when they change.

use linda_form::text::{clip, quote};
use linda_form::{Action, Entry, FieldValue, Form, Handle, Phrase, Phrases, Plan, Question, Write};
use linda_vfs::VfsResult;
use serde_json::Value;

use super::PageMount;
use super::job::Job;
use crate::json::{Lenient, to_json, to_value};
use crate::ports::Stopped;
use crate::session::Note;
use crate::state::Pending;
use crate::workspace::{Caller, Source};

const MAX_WAITING: usize = 20;

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    Fill(Write),
    Press(Action),
    Resume(Stopped),
    /// Take the visitor's word that an external field is filled.
    Vouch,
}

#[derive(Clone, PartialEq)]
enum Binding {
    Field {
        handle: Handle,
        label: String,
        value: FieldValue,
    },
    /// Every value, the private ones too.
    Form(Vec<(String, FieldValue)>),
}

#[derive(Clone)]
pub(super) struct Waiting {
    shown: Pending,
    deed: Deed,
    binding: Binding,
    source: Source,
}

pub(super) fn values_of(form: &Form) -> Vec<(String, FieldValue)> {
    form.entries().iter().map(|entry| (entry.field.name.clone(), entry.control.value.clone())).collect()
}

fn binding_of(entry: &Entry) -> Binding {
    Binding::Field {
        handle: entry.control.handle,
        label: entry.control.label.clone(),
        value: entry.control.value.clone(),
    }
}

impl PageMount {
    pub(super) fn say(&self, phrase: Phrase, values: &[&str]) -> String {
        Phrases(&self.world.config.phrases).say(phrase, values)
    }

    fn reviewed(&self, entry: &Entry) -> (String, String) {
        let value = match entry.field.value {
            Some(FieldValue::Flag(on)) => self.say(if on { Phrase("Yes") } else { Phrase("No") }, &[]),
            _ => entry.shown_value(),
        };
        (entry.field.caption().to_owned(), value)
    }

    pub fn ask_to_fill(&self, question: Question, entry: &Entry, plan: &Plan, write: &Write, caller: &Caller) {
        let label = quote(entry.field.caption());
        let new = if entry.field.private {
            self.say(Phrase("the number from the chat"), &[])
        } else {
            quote(&clip(&entry.control.describe(&plan.value), 500))
        };
        let phrase = match (question, &plan.value) {
            (_, FieldValue::Flag(true)) => Phrase("Tick {0}?"),
            (_, FieldValue::Flag(false)) => Phrase("Untick {0}?"),
            (_, value) if value.is_empty() => Phrase("Clear {0}?"),
            (Question::Attach, _) => Phrase("Attach {1} to {0}?"),
            (Question::Overwrite, _) => Phrase("Replace {2} with {1} in {0}?"),
            _ => Phrase("Answer {0} with {1}?"),
        };
        let text = self.say(phrase, &[&label, &new, &quote(&clip(&entry.shown_value(), 500))]);
        self.ask_about_field(question, text, Deed::Fill(write.clone()), entry, caller);
    }

    /// Asks about each external field whose state nobody has reported. Gives whether there is one.
    pub fn ask_about_external(&self, form: &Form, caller: &Caller) -> bool {
        let is_open = |entry: &&Entry| entry.is_unreported() && !self.vouched.borrow().contains(&entry.field.name);
        let ask = |entry: &Entry| {
            let text = self.say(Phrase("Have you filled in {0}?"), &[&quote(entry.field.caption())]);
            self.ask_about_field(Question::External, text, Deed::Vouch, entry, caller);
        };
        form.entries().iter().filter(is_open).map(ask).count() > 0
    }

    fn ask_about_field(&self, kind: Question, text: String, deed: Deed, entry: &Entry, caller: &Caller) {
        let shown = Pending {
            id: self.world.next_id("p"),
            kind,
            text,
            field: Some(entry.field.name.clone()),
            review: Vec::new(),
        };
        self.add(Waiting { shown, deed, binding: binding_of(entry), source: caller.source });
    }

    pub(super) fn ask_about_form(&self, kind: Question, text: String, deed: Deed, form: &Form, caller: &Caller) {
        let filled = form.entries().iter().filter(|entry| kind == Question::Submit && !entry.field.is_empty());
        let review = filled.map(|entry| self.reviewed(entry)).collect();
        let shown = Pending { id: self.world.next_id("p"), kind, text, field: None, review };
        self.add(Waiting { shown, deed, binding: Binding::Form(values_of(form)), source: caller.source });
    }

    /// A new question about a field, or about the whole form, takes the place of the one before it.
    fn add(&self, new: Waiting) {
        {
            let mut waiting = self.waiting.borrow_mut();
            if waiting.iter().any(|old| old.deed == new.deed && old.binding == new.binding) {
                return;
            }
            waiting.retain(|old| {
                old.shown.field != new.shown.field || (old.shown.field.is_none() && old.shown.text != new.shown.text)
            });
            if waiting.len() >= MAX_WAITING {
                self.note_lapse(&waiting.remove(0), "too many were waiting");
            }
            waiting.push(new);
        }
        self.publish_pending();
    }

    pub(super) fn has_room_to_ask(&self, field: &str) -> bool {
        let waiting = self.waiting.borrow();
        waiting.len() < MAX_WAITING || waiting.iter().any(|waiting| waiting.shown.field.as_deref() == Some(field))
    }

    pub fn waiting_fields(&self) -> Vec<String> {
        self.waiting.borrow().iter().filter_map(|waiting| waiting.shown.field.clone()).collect()
    }

    pub(super) fn publish_pending(&self) {
        let pending: Value = self.waiting.borrow().iter().map(|waiting| to_value(&waiting.shown)).collect();
        self.world.publish(object! { "pending": pending });
    }

    pub(super) fn drop_lapsed(&self, form: &Form) {
        let all = self.waiting.borrow().clone();
        let lapsed: Vec<&Waiting> = all.iter().filter(|waiting| !self.still_holds(waiting, form)).collect();
        for waiting in &lapsed {
            self.remove(&waiting.shown.id);
            self.note_lapse(waiting, "the form changed");
        }
    }

    fn note_lapse(&self, waiting: &Waiting, cause: &str) {
        self.note(waiting, format!("The question {} lapsed, because {cause}.", quote(&waiting.shown.text)), None);
    }

    fn still_holds(&self, waiting: &Waiting, form: &Form) -> bool {
        let now = match &waiting.shown.field {
            Some(name) => form.get(name).map(binding_of),
            None => Some(Binding::Form(values_of(form))),
        };
        let is_same_button = |action: &Action| self.actions().iter().any(|now| now.pressable == action.pressable);
        now.as_ref() == Some(&waiting.binding)
            && if let Deed::Press(action) = &waiting.deed { is_same_button(action) } else { true }
    }

    fn remove(&self, id: &str) -> Option<Waiting> {
        let at = self.waiting.borrow().iter().position(|waiting| waiting.shown.id == id)?;
        let waiting = self.waiting.borrow_mut().remove(at);
        self.publish_pending();
        Some(waiting)
    }

    /// Only what the agent asked for is the agent's business.
    fn note(&self, waiting: &Waiting, text: String, yes: Option<bool>) {
        let mut session = self.world.session.borrow_mut();
        if waiting.source == Source::Agent && !session.messages.is_empty() {
            session.notes.push(Note { text, answer: yes.map(|yes| (yes, waiting.shown.field.clone())) });
        }
    }

    /// Gives what came of it, or `None` where the entry has lapsed or was answered before.
    pub async fn confirm(&self, id: &str, yes: bool, depth: u32) -> VfsResult<Option<Value>> {
        let _turn = self.take_turn(&Caller { depth, ..Caller::default() }).await?;
        let form = self.look();
        let Some(waiting) = self.remove(id) else { return Ok(None) };
        let caller = Caller { source: waiting.source, depth, paths: None };
        let name = waiting.shown.field.clone().unwrap_or_default();
        let result = match &waiting.deed {
            _ if !yes => object! { "status": "declined" },
            Deed::Fill(write) => {
                let mut job = Job::new(name, Ok(write.clone()));
                (job.is_hooked, job.is_approved) = (true, true);
                self.fill(vec![job], &caller).await
            }
            Deed::Press(action) => self.press(action, true, &caller).await,
            Deed::Resume(stopped) => {
                let (status, message) = self.resume(stopped, &form, &caller).await;
                object! { "status": status, "message": message }
            }
            Deed::Vouch => {
                self.vouched.borrow_mut().push(name);
                object! { "status": "done" }
            }
        };
        let answer = if yes { format!("yes. Result: {}", to_json(&result)) } else { "no.".into() };
        let is_done = yes && !matches!(result.text("status"), "blocked" | "invalid" | "pending");
        self.note(
            &waiting,
            format!("Asked {}, the visitor answered {answer}", quote(&waiting.shown.text)),
            Some(is_done),
        );
        Ok(Some(result))
    }
}
