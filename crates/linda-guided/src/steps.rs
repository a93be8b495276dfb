//! A form in steps: answers that come before their field, and going back.

use linda_form::{Action, Effect, Field, Kind, leads_back};
use linda_text::fold::squash;
use linda_text::only;
use serde::{Deserialize, Serialize};

use crate::Move;
use crate::finish::forward_step;
use crate::guide::{Call, Guide, View};
use crate::message::{Focus, Meaning, parse_message};
use crate::reading::{Fill, Reading};
use crate::slot::Slot;

const MOST_MESSAGES: usize = 8;

/// A message that may also answer a later step's questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarlyMessage {
    text: String,
    /// The fields that it has been read for.
    fields: Vec<String>,
    /// The values that it has given, as keys. None of them answers a second question.
    used: Vec<String>,
}

/// An email address keeps its `@`, since the name in it is no second use of that name.
fn key(value: &str) -> String {
    if value.contains('@') { value.to_lowercase() } else { squash(value) }
}

impl EarlyMessage {
    /// What it holds for the fields that it has not been read for.
    fn read_again(&mut self, view: &View) -> Vec<Fill> {
        let is_new = |field: &&Field| !self.fields.contains(&field.name);
        let fields: Vec<Field> = view.scene.fields.iter().filter(is_new).cloned().collect();
        if fields.is_empty() {
            return Vec::new();
        }
        self.fields.extend(fields.iter().map(|field| field.name.clone()));
        let slots = Slot::all(&fields, &[], view.scene.languages);
        let view = View { scene: view.scene, slots: &slots };
        let Meaning::Values { reading, .. } = parse_message(&self.text, Focus::default(), &view) else {
            return Vec::new();
        };
        let is_unused = |fill: &Fill| {
            let value = key(&fill.value.to_text());
            let overlaps = |used: &String| {
                let may_be_part = used.len().min(value.len()) > 2 && !used.contains('@') && !value.contains('@');
                *used == value || (may_be_part && (used.contains(&value) || value.contains(used)))
            };
            !fill.value.is_empty() && !self.used.iter().any(overlaps)
        };
        let is_open = |fill: &Fill| view.get(&fill.name).is_some_and(|slot| slot.is_open() && !slot.field.consent);
        let fills: Vec<Fill> = reading.fills.into_iter().filter(is_unused).filter(is_open).collect();
        self.used.extend(fills.iter().map(|fill| key(&fill.value.to_text())));
        fills
    }
}

/// Runs `act` on a view that also has the fields of other steps.
pub(crate) fn with_earlier<T>(view: &View, act: impl FnOnce(&View) -> T) -> T {
    if view.scene.earlier.is_empty() {
        return act(view);
    }
    let fields = [view.scene.earlier, view.scene.fields].concat();
    act(&View { scene: view.scene, slots: &Slot::all(&fields, view.scene.data_points, view.scene.languages) })
}

impl Guide {
    /// Keeps the message, if the form has a further step. `stated` is what it holds for this one.
    pub(crate) fn keep_for_later(&mut self, message: &str, stated: &Reading, view: &View) {
        if message.trim().is_empty() || stated.has_secret || forward_step(view.scene.actions).is_none() {
            return;
        }
        let values = stated.fills.iter().map(|fill| fill.value.to_text());
        let used = values.chain(stated.doubts.iter().flat_map(|doubt| doubt.values.clone())).map(|value| key(&value));
        let fields = view.scene.fields.iter().map(|field| field.name.clone()).collect();
        self.early.insert(0, EarlyMessage { text: message.to_owned(), fields, used: used.collect() });
        self.early.truncate(MOST_MESSAGES);
    }

    /// Writes what earlier messages hold for the fields that have come on show. The latest message counts.
    pub(crate) fn use_early_answers(&mut self, view: &View) -> Option<Move> {
        let mut reading = Reading::default();
        for message in &mut self.early {
            reading.add(Reading { fills: message.read_again(view), ..Reading::default() });
        }
        self.write(reading, view)
    }

    /// Writes the message's values, if it corrects a field that is not on show. `here` is what it holds for those that are.
    pub(crate) fn correct_earlier(&mut self, message: &str, here: &Reading, view: &View) -> Option<Move> {
        if view.scene.earlier.is_empty() {
            return None;
        }
        with_earlier(view, |whole| {
            let Meaning::Values { mut reading, .. } = parse_message(message, Focus::default(), whole) else {
                return None;
            };
            let is_correction = |fill: &Fill| {
                let Some(slot) = whole.get(&fill.name) else { return false };
                let is_alike = |other: &Slot| {
                    other.key == slot.key || (other.field.kind == slot.field.kind && slot.field.kind != Kind::Text)
                };
                let is_for_here = |own: &Fill| own.value == fill.value && view.get(&own.name).is_some_and(is_alike);
                fill.is_explicit
                    && slot.field.value.as_ref() != Some(&fill.value)
                    && !here.fills.iter().any(is_for_here)
            };
            reading.fills.retain(|fill| view.get(&fill.name).is_some() || is_correction(fill));
            reading.doubts.clear();
            reading.fills.iter().any(|fill| view.get(&fill.name).is_none()).then(|| self.write(reading, whole))?
        })
    }

    /// Presses the button that leads to the step before, if there is one.
    pub(crate) fn go_back_a_step(&mut self, view: &View) -> Option<Move> {
        let is_way_back = |action: &&Action| {
            let button = &action.pressable;
            let is_in_form = button.marked_step || button.effect == Effect::Unknown;
            is_in_form && !button.disabled && leads_back(&button.label)
        };
        let button = only(view.scene.actions.iter().filter(is_way_back))?;
        self.turn.is_going_back = true;
        Some(self.press(Call::Step(button.pressable.label.clone()), button))
    }
}
