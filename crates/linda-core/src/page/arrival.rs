//! Taking up a conversation in a page that has loaded: the site's answer to the last press, Linda's values, and the
//! questions that were waiting.

use linda_form::text::quote;
use linda_form::{FieldValue, Form, Kind, LostValue, Plan, Purpose, Question, Ruling, SiteAnswer, Verdict, Write};
use linda_text::fold::clip;
use linda_vfs::VfsPath;
use serde_json::Value;

use super::PageMount;
use super::confirmations::{Subject, Unanswered};
use super::job::Job;
use crate::workspace::{Caller, Mount};

/// Enough for a confirmation and its reference number.
const EXCERPT_CHARS: usize = 600;

impl PageMount {
    /// Does what is left to do after a page load. Without one, it returns at once.
    pub async fn arrive(&self) {
        if self.has_to_arrive() {
            let _lock = self.write_lock.lock().await;
            self.arrive_locked().await;
        }
    }

    pub(super) fn has_to_arrive(&self) -> bool {
        self.is_arriving.get() || self.reader.journey().may_have_lost()
    }

    pub(super) async fn arrive_locked(&self) {
        let caller = self.context.agents.caller();
        if !self.is_arriving.get() {
            return self.refill(&caller).await;
        }
        let arrival = self.context.ports.page.arrival().await;
        let (form, has_way_on) = (self.reader.look(), self.reader.has_way_on());
        let has_had_secret = self.reader.journey().has_had_secret;
        let answer = self.reader.journey().arrive(&form, has_way_on, arrival);
        if let Some(answer) = answer {
            let text = self.describe(&answer, has_had_secret, &caller).await;
            self.filler.conversation.notes.add_site_answer(Some(text), answer);
        }
        self.refill(&caller).await;
        for agent in self.reader.other_parts() {
            let _part = self.reader.enter(agent);
            self.refill(&caller).await;
        }
        for question in self.confirmations.take_unanswered() {
            if !self.ask_again(&question, &caller).await {
                self.confirmations.note_lapse(&question.text, "the page was loaded anew");
            }
        }
        self.is_arriving.set(false);
    }

    /// Puts Linda's values back into the fields that a page load emptied. One may bring the field for the next.
    pub(super) async fn refill(&self, caller: &Caller) {
        while self.reader.journey().may_have_lost() {
            let form = self.reader.look();
            let lost = self.reader.journey().take_lost(&form);
            let jobs: Vec<Job> = lost.into_iter().filter_map(|lost| self.job_to_refill(lost, &form)).collect();
            if jobs.is_empty() {
                return;
            }
            self.filler.fill(jobs, caller).await;
            self.filler.conversation.chat.list_failed_fills();
        }
    }

    fn job_to_refill(&self, LostValue { name, value, labels }: LostValue, form: &Form) -> Option<Job> {
        let entry = form.get(&name)?;
        let kind = entry.field.kind;
        // What the field holds now is an older value of Linda's, or nobody's.
        if !entry.field.is_empty() && !entry.field.is_default {
            self.context.privacy.ledger().record(&name, entry.control.value.clone());
        }
        let wanted: Value = match kind {
            Kind::File => {
                let files = self.filler.conversation.files.all();
                let path = |name: &String| files.iter().rfind(|file| file.name == *name).map(|file| file.path());
                value.items().iter().map(path).collect::<Option<Vec<_>>>()?.into()
            }
            _ if kind.has_options() => FieldValue::of_selection(kind, labels).to_json(),
            _ => value.to_json(),
        };
        // Text is in the page's own format already, and must not be read again in another.
        let restores = (kind.is_free_text() && !entry.control.has_picker).then_some(value);
        Some(Job { is_hooked: true, is_refill: true, restores, ..Job::new(name, Ok(Write::bare(wanted))) })
    }

    /// Returns whether the question is open again. Nothing is ever done here without one.
    async fn ask_again(&self, Unanswered { location, subject, .. }: &Unanswered, caller: &Caller) -> bool {
        let (form, policy) = (self.reader.look(), &self.context.config.policy);
        match subject {
            _ if *location != self.reader.location() => false,
            Subject::Fill { field, write } => {
                let Some(entry) = form.get(field) else { return false };
                if entry.field.consent || entry.field.kind == Kind::File {
                    let job = Job { is_hooked: true, ..Job::new(field.clone(), Ok(write.clone())) };
                    self.filler.fill(vec![job], caller).await;
                } else if let Ok(plan) = Plan::new(&entry.control, &write.value)
                    && !plan.is_held(&entry.control)
                    && policy.may_touch(entry, false) == Ruling::Allow
                    && !matches!(policy.may_change(entry, true, false), Ruling::Block(_))
                {
                    self.confirmations.ask_to_fill(Question::Overwrite, entry, &plan, write, caller.source);
                }
                self.confirmations.fields().contains(field)
            }
            Subject::Press { name, label } => {
                let actions = self.reader.actions().list;
                let action = actions.iter().find(|action| action.name == *name && action.pressable.label == *label);
                // The page load may have taken a value that the press was to send.
                let is_lacking = !form.missing().is_empty();
                match action.map(|action| (action, self.presser.ruling(&action.pressable))) {
                    Some((_, Ruling::Ask(Question::Submit))) if is_lacking => false,
                    Some((action, _)) if is_lacking && action.moves_on() => false,
                    Some((action, Ruling::Ask(question))) => {
                        self.presser.ask_to_press(question, action, &form, caller.source);
                        true
                    }
                    _ => false,
                }
            }
            Subject::External => self.confirmations.ask_about_external_fields(&form),
        }
    }

    /// The site's answer in words, for a model. The briefing has the form and its errors. The page's text is left
    /// out after a secret, which this page's engine has never seen and so cannot mask.
    async fn describe(&self, answer: &SiteAnswer, has_had_secret: bool, caller: &Caller) -> String {
        let SiteAnswer { verdict, purpose, label } = answer;
        let outcome = match verdict {
            Verdict::Refused => "The site did not accept it. Mend what you can, and ask the visitor about the rest.",
            Verdict::Moved => "It led to this page. Go on here: one reply can both fill a step and press its button.",
            Verdict::MovedBack => "It led back to this step.",
            Verdict::Accepted => "The form was submitted, and the site shows no error. Tell the visitor, once.",
            Verdict::Unchanged => {
                "The site's answer was not seen. The form may have been sent: tell the visitor, and do not press it again."
            }
        };
        let mut text = format!("{} was pressed. {outcome}", quote(label));
        let may_be_last = *purpose == Purpose::Submit || self.reader.last_look().entries().is_empty();
        if may_be_last
            && !has_had_secret
            && caller.reaches_file("/page/text.md")
            && let Ok(path) = VfsPath::parse("/text.md")
            && let Ok(page) = self.read(&path, caller).await
        {
            text += &format!(" The page begins: {}", quote(&clip(&page, EXCERPT_CHARS)));
        }
        text
    }
}
