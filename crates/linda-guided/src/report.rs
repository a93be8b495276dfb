//! Writing values, and telling the visitor what the receipt says became of them.

use linda_form::{FieldValue, Kind, Outcome, Receipt, Refusal, Status, Veto, VetoKind, Write};

use crate::guide::{Call, Guide, View};
use crate::reading::{Fill, Reading};
use crate::steps::with_earlier;
use crate::{Move, say};

/// How many turns can be undone.
const UNDO_DEPTH: usize = 20;

impl Guide {
    /// Writes what was read. `None` if nothing of it goes to the page.
    pub(crate) fn write(&mut self, reading: Reading, view: &View) -> Option<Move> {
        let is_in_doubt = |name: &str| reading.doubts.iter().any(|doubt| doubt.names == [name]);
        if reading.has_secret {
            self.tell(view, say::NO_SECRETS, &[]);
        }
        if let Some(slot) = reading
            .misfit
            .and_then(|name| view.get(&name))
            .filter(|slot| !reading.fills.iter().any(|fill| fill.name == slot.name()))
        {
            self.note(&view.misfit(slot));
            self.turn.next = Some(slot.name().to_owned()).filter(|name| !is_in_doubt(name));
        }
        self.doubts.splice(0..0, reading.doubts);
        let mut values = Vec::new();
        for Fill { name, value, is_explicit, evidence } in reading.fills {
            let Some(slot) = view.get(&name) else { continue };
            self.skipped.retain(|skipped| *skipped != name);
            // A "no" or a cleared field is an answer too, and is not asked for again.
            if value.is_empty() && !self.turn.is_undoing {
                self.skipped.push(name.clone());
            }
            self.from_files.retain(|other| *other != name);
            self.from_files.extend(evidence.is_some().then(|| name.clone()));
            self.turn.written.push(name.clone());
            let before = slot.field.value.clone().filter(|_| slot.field.error.is_none()).unwrap_or_default();
            self.turn.before.push((name.clone(), before));
            if slot.is_point {
                self.turn.points.push((name, value));
                continue;
            }
            let confidence = Some(if is_explicit { 1.0 } else { 0.8 });
            values.push((name, Write { confidence, evidence, overwrite: is_explicit, ..Write::bare(value.to_json()) }));
        }
        (!values.is_empty()).then(|| self.make_call(Call::Write, Move::Fill(values)))
    }

    /// Puts back what the last turn that changed the form replaced.
    pub(crate) fn undo(&mut self, view: &View) -> Option<Move> {
        let mut reading = Reading::default();
        self.changes.pop().into_iter().flatten().for_each(|(name, value)| reading.fill(&name, value));
        self.turn.is_undoing = true;
        with_earlier(view, |whole| self.write(reading, whole))
    }

    /// Repeats a value in its "confirm" field.
    pub(crate) fn copy_twins(&mut self, view: &View) -> Option<Move> {
        let mut reading = Reading::default();
        for slot in view.slots.iter().filter(|slot| !self.turn.written.contains(&slot.field.name)) {
            let Some(original) = slot.twin_of.filter(|original| !original.is_empty() && original.error.is_none())
            else {
                continue;
            };
            let is_due =
                self.turn.written.contains(&original.name) || (slot.field.is_empty() && !self.is_skipped(slot));
            if let Some(value) = original.value.clone().filter(|_| is_due && original.value != slot.field.value) {
                reading.suggest(slot.name(), value);
            }
        }
        self.write(reading, view)
    }

    /// Notes that `call` is out, and returns the move that makes it.
    pub(crate) fn make_call(&mut self, call: Call, next: Move) -> Move {
        self.call = call;
        self.turn.calls += 1;
        next
    }

    /// Tells the visitor what became of each value, and notes which fields to ask for again.
    pub(crate) fn after_fill(&mut self, receipt: &Receipt, view: &View) {
        if let Call::Point(name) = std::mem::take(&mut self.call) {
            self.turn.next = Some(name);
            return;
        }
        let (mut filled, mut troubles) = (Vec::new(), Vec::new());
        for (name, outcome) in &receipt.fields {
            match outcome {
                Outcome::Filled { .. } => {
                    filled.push(name);
                    self.succeed(name);
                    continue;
                }
                // A turn follows the visitor's answer to the hook's question.
                _ if is_asked_by_hook(outcome) => (self.turn.has_card, self.turn.has_progress) = (true, true),
                Outcome::Pending => self.turn.has_progress = true,
                Outcome::Refused(Refusal::NeedsOverwrite) => {}
                _ if matches!(outcome.status(), Status::Blocked | Status::Failed) => self.skipped.push(name.clone()),
                _ => _ = self.turn.next.get_or_insert_with(|| name.clone()),
            }
            troubles.push(trouble(name, outcome, view));
        }
        match filled.as_slice() {
            [] => {}
            _ if self.turn.is_undoing => self.tell(view, say::UNDONE, &[]),
            [only] => self.tell_filled(only, view),
            all => self.tell(view, say::FILLED_MANY, &[&all.len().to_string()]),
        }
        troubles.iter().for_each(|line| self.note(line));
    }

    /// Says what became of one field, in the words that suit its kind.
    pub(crate) fn tell_filled(&mut self, name: &str, view: &View) {
        let had_value = self.turn.before.iter().any(|(own, before)| own == name && !before.is_empty());
        let phrase = match view.get(name).map(|slot| slot.field) {
            Some(field) if field.consent && !field.is_empty() => say::CONFIRMED,
            Some(field) if say::is_sentence(field) => say::GOT_IT,
            Some(field) if field.kind == Kind::Checkbox && field.is_empty() => {
                if had_value {
                    say::UNTICKED
                } else {
                    say::GOT_IT
                }
            }
            Some(field) if field.kind == Kind::Checkbox => say::TICKED,
            Some(field) if field.is_empty() => say::CLEARED,
            Some(field) if field.kind == Kind::File => say::ATTACHED,
            _ if had_value => say::CHANGED,
            _ => say::FILLED,
        };
        self.tell(view, phrase, &[&view.title(name)]);
    }

    pub(crate) fn succeed(&mut self, name: &str) {
        self.visit(name);
        if !self.turn.is_undoing {
            if !std::mem::replace(&mut self.turn.has_changes, true) {
                self.changes.drain(..self.changes.len().saturating_sub(UNDO_DEPTH));
                self.changes.push(Vec::new());
            }
            let before = self.turn.before.iter().find(|(own, _)| own == name).cloned();
            let change = before.unwrap_or_else(|| (name.to_owned(), FieldValue::default()));
            self.changes.last_mut().into_iter().for_each(|changes| changes.push(change.clone()));
        }
        self.turn.has_progress |= !self.turn.is_undoing;
        self.is_complete = false;
        // A confirmation lapses when a value changes.
        self.confirming = Call::None;
    }
}

fn is_asked_by_hook(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Refused(Refusal::Vetoed(Veto { kind: VetoKind::Asking, .. })))
}

/// What to say of a value that is not in the form, or not welcome there.
fn trouble(name: &str, outcome: &Outcome, view: &View) -> String {
    let title = view.title(name);
    let phrase = match (outcome, view.get(name)) {
        (_, slot) if *outcome == Outcome::Pending || is_asked_by_hook(outcome) => say::confirmation(slot),
        (Outcome::Invalid { .. }, _) => say::COMPLAINT,
        (Outcome::Refused(Refusal::NeedsOverwrite), _) => say::KEPT,
        (Outcome::Refused(Refusal::TooLong { limit, .. }), _) => {
            return view.say(say::TOO_LONG, &[&title, &limit.to_string()]);
        }
        // The options of a list that is searched are known only to the refusal.
        (Outcome::Refused(Refusal::NoOption { .. }), Some(slot)) if !slot.field.options_partial => {
            return view.misfit(slot);
        }
        (Outcome::Refused(Refusal::WrongFormat { .. } | Refusal::NeedsFlag | Refusal::NeedsDate), Some(slot)) => {
            return view.misfit(slot);
        }
        _ => say::NOT_FILLED,
    };
    view.say(phrase, &[&title, &say::sentence(&outcome.for_visitor(view.scene.phrases))])
}
