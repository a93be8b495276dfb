//! Pressing buttons and links, and what a press or a write sets off.

use linda_form::text::quote;
use linda_form::{Action, Effect, Form, Phrase, Question, Receipt, Ruling};
use linda_vfs::VfsResult;
use serde_json::Value;

use super::PageMount;
use super::files::no_such_action;
use super::pending::{Deed, values_of};
use crate::json::Lenient;
use crate::parts;
use crate::ports::{Guard, Stopped};
use crate::workspace::Caller;

/// A status and what to say of it.
pub(crate) type Report = (&'static str, String);

const ASKED: &str = "The visitor is asked to confirm. Do not press it again: their answer comes as the next message.";

impl PageMount {
    pub async fn press_named(&self, name: &str, caller: &Caller) -> VfsResult<Value> {
        let form = self.look();
        let actions = self.actions();
        let action = actions.iter().find(|action| action.name == name).ok_or_else(|| no_such_action(name, &actions))?;
        let report = match self.world.config.policy.may_press(&action.pressable) {
            _ if action.pressable.disabled => ("rejected", "The button is disabled.".into()),
            Ruling::Block(reason) => ("blocked", reason.into()),
            Ruling::Ask(question) => {
                let phrase = match question {
                    Question::Submit => Phrase("Submit the form with {0}?"),
                    Question::Navigate => Phrase("Leave this page for {1} ({0})?"),
                    _ => Phrase("Press {0}?"),
                };
                let text = self.say(phrase, &[&quote(&action.pressable.label), &action.pressable.url]);
                self.ask_about_form(question, text, Deed::Press(action.clone()), &form, caller);
                ("pending", ASKED.into())
            }
            Ruling::Allow => return Ok(self.press(action, false, caller).await),
        };
        Ok(changes(report, &form, &form))
    }

    pub(super) async fn press(&self, action: &Action, is_approved: bool, caller: &Caller) -> Value {
        let before = self.look();
        let pressable = &action.pressable;
        let is_submit = pressable.effect == Effect::Submit && !pressable.marked_step;
        if is_submit && let Err(report) = self.clear_to_submit(&before, caller).await {
            return changes(report, &before, &self.look());
        }
        let guard = match pressable.effect {
            Effect::Submit => Guard::Off,
            Effect::Navigate => Guard::Submits,
            _ if is_approved => Guard::Submits,
            _ => Guard::SubmitsAndNavigation,
        };
        let (submitted, after) = {
            let _guard = self.guarded(guard);
            let submitted = self.page().press(pressable.handle).await;
            self.page().settle().await;
            (submitted, self.take_back_consent(&before, self.scan(), &|_| is_approved).await)
        };
        let after = self.adopt(after);
        let report = match self.deal_with_stopped(&after, is_approved, caller).await {
            Some(report) => report,
            None if is_submit && submitted => ("done", "The form was submitted.".into()),
            None if is_submit && !after.missing().is_empty() => {
                ("invalid", "The page did not submit: see `missing`.".into())
            }
            None => ("done", "Pressed.".into()),
        };
        changes(report, &before, &after)
    }

    /// `beforeSubmit`. What was confirmed must still be what is sent when the hook is done.
    pub(super) async fn clear_to_submit(&self, form: &Form, caller: &Caller) -> Result<(), Report> {
        let verdict = self.world.ask("beforeSubmit", object! { "data": self.data(form) }, caller.depth).await;
        verdict.map_err(|veto| ("blocked", veto.message()))?;
        let now = self.scan();
        let ledger = self.world.ledger.borrow();
        // The hook itself may write.
        let is_altered = values_of(&now).iter().zip(now.entries()).any(|(value, entry)| {
            !ledger.has_written(entry) && form.get(&value.0).is_none_or(|old| old.control.value != value.1)
        });
        if is_altered {
            Err(("blocked", "The form changed in the meantime, so it was not submitted.".into()))
        } else {
            Ok(())
        }
    }

    /// Rules on the submit or navigation that the guard stopped, if it stopped one.
    pub(super) async fn deal_with_stopped(&self, form: &Form, is_approved: bool, caller: &Caller) -> Option<Report> {
        let stopped = self.page().take_stopped().pop()?;
        Some(match parts::rule_on(self, stopped, form, is_approved, caller).await {
            Ok(ruling) => ruling.await,
            Err(_) => ("blocked", "That made the page try to submit or leave. It was stopped.".into()),
        })
    }

    pub async fn rule_on(&self, stopped: Stopped, form: &Form, is_approved: bool, caller: &Caller) -> Report {
        let policy = &self.world.config.policy;
        let (ruling, text) = match &stopped.url {
            Some(url) => (
                Ruling::Ask(Question::Navigate),
                self.say(Phrase("Leave this page for {0}?"), &[&self.mask(policy.visible_url(url))]),
            ),
            None => (policy.may_submit(), self.say(Phrase("The page wants to submit the form. Submit it?"), &[])),
        };
        match ruling {
            Ruling::Block(_) => {
                ("blocked", "That made the page try to submit. It was stopped: only the visitor submits here.".into())
            }
            Ruling::Ask(question) if !is_approved => {
                self.ask_about_form(question, text, Deed::Resume(stopped), form, caller);
                (
                    "pending",
                    "That made the page try to submit or leave. It was stopped, and the visitor is asked.".into(),
                )
            }
            _ => self.resume(&stopped, form, caller).await,
        }
    }

    pub(super) async fn resume(&self, stopped: &Stopped, form: &Form, caller: &Caller) -> Report {
        if stopped.url.is_none()
            && let Err(report) = self.clear_to_submit(form, caller).await
        {
            return report;
        }
        self.page().resume(stopped);
        (
            "done",
            if stopped.url.is_some() { "The page is being left." } else { "The page went on to submit the form." }
                .into(),
        )
    }
}

fn changes((status, message): Report, before: &Form, after: &Form) -> Value {
    let mut result = object! { "status": status, "message": message };
    for (key, value) in Receipt::new(Vec::new(), before, after).to_json().into_iter().filter(|(key, _)| key != "fields")
    {
        result.set(&key, value);
    }
    result
}
