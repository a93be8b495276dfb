//! From a form with nothing left to ask to a sent one: consent, a wizard's steps, `complete` and the submit button.

use linda_form::{
    Action, Completion, Effect, Field, FieldValue, Kind, PressOutcome, PressResult, PressStatus, Purpose, SiteAnswer,
    Verdict, Veto, leads_forward,
};
use linda_text::fold::{fold, has_any};

use crate::guide::{Call, Guide, Topic, View};
use crate::reading::Reading;
use crate::slot::Slot;
use crate::{Move, only, say};

const BACKWARD: &str = "back|previous|prev|cancel|reset|clear|delete|remove|edit|skip|add|draft|search|forgot|\
    apply coupon|apply code|google|facebook|apple|zuruck|abbrechen|retour|precedent|annuler|atras|anterior|volver|\
    indietro|vorige|назад|voltar|cancelar|*戻る|キャンセル|السابق|رجوع|إلغاء";
const SENDING: &str = "submit|send|sign up|register|create|book|order|pay|apply|save|finish|confirm|subscribe|join|\
    enviar|envoyer|valider|*senden|*送信*|إرسال";

impl Guide {
    pub(crate) fn finish(&mut self, view: &View) -> Move {
        if self.turn.is_finishing {
            let declined: Vec<String> = view
                .slots
                .iter()
                .filter(|slot| slot.is_worth_offering() && !slot.field.required && !self.is_skipped(slot))
                .map(|slot| slot.name().to_owned())
                .collect();
            self.skipped.extend(declined);
        }
        if self.turn.has_card {
            return self.say("", Vec::new());
        }
        let is_needed = |field: &Field| field.is_missing() && field.kind != Kind::External;
        let left = view.titles(&|slot| {
            is_needed(slot.field)
                && !view.is_waiting(slot)
                && (self.is_skipped(slot) || self.turn.written.contains(&slot.field.name))
        });
        if !left.is_empty() {
            return self.say(&view.say_list(say::LEFT_TO_YOU, &left), vec![view.say(say::CONTINUE, &[])]);
        }
        // Only required consent is left. Writing it puts the question to the visitor.
        let mut consents = Reading::default();
        for slot in view.slots.iter().filter(|slot| is_needed(slot.field) && !view.is_waiting(slot)) {
            consents.suggest(slot.name(), FieldValue::Flag(true));
        }
        if let Some(call) = self.write(consents, view) {
            return call;
        }
        let waiting: Vec<&Slot> = view.slots.iter().filter(|slot| view.is_waiting(slot)).collect();
        if !waiting.is_empty() {
            waiting.iter().for_each(|slot| self.tell(view, say::confirmation(Some(slot)), &[&view.title(slot.name())]));
            return self.say("", Vec::new());
        }
        let step = forward_step(view.scene.actions);
        if view.slots.is_empty() && self.trail.is_empty() && step.is_none() {
            return self.end(view, say::NO_FIELDS, &[], None);
        }
        if !self.turn.is_finishing && (!self.turn.has_progress || self.has_offered_submit) {
            return self.end(view, say::READY, &[], Some(say::SUBMIT));
        }
        match step {
            Some(step) => self.press(Call::Step(step.pressable.label.clone()), step),
            None if self.is_complete => self.submit(view),
            None => self.make_call(Call::Complete, Move::Complete { summary: say::SUMMARY, data: self.point_values() }),
        }
    }

    fn submit(&mut self, view: &View) -> Move {
        self.has_offered_submit = true;
        match submit_button(view.scene.actions) {
            Some(button) => self.press(Call::Submit(button.pressable.label.clone()), button),
            None => {
                self.end(view, if view.scene.fields.is_empty() { say::COLLECTED } else { say::FINISHED }, &[], None)
            }
        }
    }

    pub(crate) fn press(&mut self, call: Call, action: &Action) -> Move {
        self.make_call(call, Move::Press(action.name.clone()))
    }

    /// Acts on the result of a press. `None`, here and below, leaves it to [`Self::advance`] to go on.
    pub(crate) fn after_press(&mut self, result: &PressResult, view: &View) -> Option<Move> {
        let call = std::mem::take(&mut self.call);
        let (Call::Step(label) | Call::Submit(label)) = &call else { return None };
        let has_moved = !result.changes.appeared.is_empty() || !result.changes.removed.is_empty();
        match (result.outcome.status(), &call) {
            _ if result.outcome == PressOutcome::SiteRefused => self.refused(view),
            _ if result.outcome == PressOutcome::Accepted => Some(self.accepted(label, view)),
            _ if result.outcome == PressOutcome::NoAnswer => Some(self.unanswered(label, view)),
            (PressStatus::Pending, _) => {
                self.confirming = call.clone();
                Some(self.end(view, say::CONFIRM_PRESS, &[label], None))
            }
            (PressStatus::Done, Call::Submit(_)) => self.sent(label, view),
            (PressStatus::Done, _) if has_moved => {
                self.enter_step();
                // All of that step is answered, and the visitor did not come back to be moved on.
                self.turn.is_going_back.then(|| self.ask_what_to_change(view))
            }
            _ if has_field_to_ask_again(view) => None,
            (PressStatus::Blocked, _) => Some(self.end(view, say::PRESS_IT_YOURSELF, &[label], None)),
            _ => Some(self.end(view, say::STUCK, &[], Some(say::CONTINUE))),
        }
    }

    pub(crate) fn after_site_answer(&mut self, answer: &SiteAnswer, view: &View) -> Option<Move> {
        let SiteAnswer { verdict, purpose, label } = answer;
        (self.call, self.confirming, self.topic) = (Call::None, Call::None, Topic::Nothing);
        match verdict {
            Verdict::Refused => self.refused(view),
            Verdict::Accepted => Some(self.accepted(label, view)),
            Verdict::Unchanged => Some(self.unanswered(label, view)),
            // A page of thanks may have a search box or a newsletter.
            Verdict::Moved if *purpose == Purpose::Submit && !leads_forward(label) => self.sent(label, view),
            Verdict::Moved | Verdict::MovedBack => {
                self.enter_step();
                self.is_complete = false;
                (*verdict == Verdict::MovedBack).then(|| self.ask_what_to_change(view))
            }
        }
    }

    /// Passes on the site's complaints, and asks again for the first field that has one.
    fn refused(&mut self, view: &View) -> Option<Move> {
        view.scene.errors.iter().for_each(|error| self.tell(view, say::SITE_SAYS, &[&say::sentence(error)]));
        (self.has_offered_submit, self.turn.has_progress, self.turn.is_finishing) = (false, false, false);
        self.turn.written.clear();
        self.skipped.retain(|name| view.get(name).is_none_or(|slot| slot.field.error.is_none()));
        let is_faulty = |slot: &&Slot| slot.field.error.is_some() && !slot.field.disabled && !slot.field.consent;
        if let Some(slot) = view.slots.iter().find(is_faulty) {
            if let (Some(error), true) = (&slot.field.error, slot.field.is_empty()) {
                self.tell(view, say::COMPLAINT, &[&view.title(slot.name()), &say::sentence(error)]);
            }
            self.turn.next = Some(slot.name().to_owned());
        }
        match view.scene.errors {
            _ if self.turn.next.is_some() || has_field_to_ask_again(view) => None,
            [] => Some(self.end(view, say::STUCK, &[], Some(say::CONTINUE))),
            _ if view.scene.fields.is_empty() => Some(self.say("", Vec::new())),
            _ => Some(self.ask_what_to_change(view)),
        }
    }

    fn accepted(&mut self, label: &str, view: &View) -> Move {
        if !label.is_empty() {
            self.tell(view, say::PRESSED, &[label]);
        }
        self.has_offered_submit = true;
        self.early.clear();
        self.end(view, say::ACCEPTED, &[], None)
    }

    fn unanswered(&mut self, label: &str, view: &View) -> Move {
        self.tell(view, say::PRESSED, &[label]);
        self.end(view, say::STUCK, &[], Some(say::CONTINUE))
    }

    pub(crate) fn after_complete(&mut self, completion: &Completion, view: &View) -> Option<Move> {
        let call = std::mem::take(&mut self.call);
        match completion {
            Completion::Done | Completion::AlreadyDone => {
                self.is_complete = true;
                Some(self.submit(view))
            }
            Completion::Pending => {
                self.confirming = call;
                Some(self.end(view, say::CONFIRM_EXTERNAL, &[], None))
            }
            _ if has_field_to_ask_again(view) => None,
            _ => Some(self.not_finished(&completion.for_visitor(view.scene.phrases), view)),
        }
    }

    /// Acts on a call that was not carried out.
    pub(crate) fn after_failure(&mut self, veto: Option<&Veto>, view: &View) -> Option<Move> {
        if let Call::Point(name) = std::mem::take(&mut self.call) {
            self.turn.next = Some(name);
            return None;
        }
        Some(self.not_finished(&veto.map(|veto| veto.for_visitor(view.scene.phrases)).unwrap_or_default(), view))
    }

    fn not_finished(&mut self, reason: &str, view: &View) -> Move {
        self.end(view, say::NOT_FINISHED, &[&say::sentence(reason)], Some(say::CONTINUE))
    }

    /// Acts on the visitor's answer to a confirmation.
    pub(crate) fn confirmed(&mut self, yes: bool, field: Option<&str>, view: &View) -> Option<Move> {
        if let Some(slot) = field.and_then(|name| view.get(name)).filter(|slot| slot.field.kind != Kind::External) {
            match &slot.field.value {
                Some(_) if yes && !slot.field.is_missing() => {
                    self.tell_filled(slot.name(), view);
                    self.succeed(slot.name());
                }
                _ => self.skipped.push(slot.name().to_owned()),
            }
            self.turn.has_progress = true;
            return None;
        }
        match std::mem::take(&mut self.confirming) {
            Call::None => {}
            _ if !yes => return Some(self.end(view, say::NOT_SENT, &[], Some(say::SUBMIT))),
            Call::Submit(label) => return self.sent(&label, view),
            Call::Step(label) => {
                // Nothing says whether the page moved, so the same button is not offered again unasked.
                self.tell(view, say::PRESSED, &[&label]);
                self.is_complete = false;
            }
            _ => self.turn.is_finishing = true,
        }
        None
    }

    fn enter_step(&mut self) {
        // "Done" was said of the step before.
        self.turn.is_finishing = false;
        self.turn.has_progress = true;
        self.turn.written.clear();
        self.has_offered_submit = false;
    }

    /// Only the press is known, not what the site made of it. A complaint or a further page goes on from here.
    fn sent(&mut self, label: &str, view: &View) -> Option<Move> {
        self.tell(view, say::PRESSED, &[label]);
        let is_new = |name: &String| !self.trail.contains(name) && !self.skipped.contains(name);
        let goes_on = view.slots.iter().map(|slot| slot.field).any(|field| field.is_missing() && (field.error.is_some() || is_new(&field.name)))
            // A form that empties itself has been sent.
            && view.slots.iter().any(|slot| !slot.is_open() || self.trail.iter().all(|name| view.get(name).is_none()));
        self.has_offered_submit = !goes_on;
        (!goes_on).then(|| self.say("", Vec::new()))
    }
}

/// Whether a press or `complete` has left a field missing, such as one that the page now complains of.
fn has_field_to_ask_again(view: &View) -> bool {
    view.slots.iter().any(|slot| slot.field.is_missing())
        && view.slots.iter().all(|slot| slot.field.kind != Kind::External)
}

fn says(action: &Action, words: &str) -> bool {
    has_any(&fold(&action.pressable.label), words)
}

fn only_button<'a>(actions: &'a [Action], test: &dyn Fn(&Action) -> bool) -> Option<&'a Action> {
    let is_backward =
        |action: &Action| says(action, BACKWARD) || action.pressable.label.trim().starts_with(['←', '‹', '<']);
    only(actions.iter().filter(|action| !action.pressable.disabled && !is_backward(action) && test(action)))
}

pub(crate) fn forward_step(actions: &[Action]) -> Option<&Action> {
    let is_marked = |action: &Action| action.pressable.marked_step;
    only_button(actions, &|action| is_marked(action) && leads_forward(&action.pressable.label)).or_else(|| {
        // A "Next" that the owner has not marked waits for the visitor, like any other press.
        let is_next = |action: &Action| {
            matches!(action.pressable.effect, Effect::Unknown | Effect::Navigate)
                && leads_forward(&action.pressable.label)
        };
        let is_last_step = submit_button(actions).is_some();
        only_button(actions, &is_marked).or_else(|| only_button(actions, &is_next)).filter(|_| !is_last_step)
    })
}

fn submit_button(actions: &[Action]) -> Option<&Action> {
    let submits = |action: &Action| action.pressable.effect == Effect::Submit && !action.pressable.marked_step;
    only_button(actions, &submits).or_else(|| only_button(actions, &|action| submits(action) && says(action, SENDING)))
}
