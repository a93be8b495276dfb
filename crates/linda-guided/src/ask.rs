//! Which question comes next.

use linda_form::Kind;
use serde_json::{Map, Value};

use crate::guide::{Call, Guide, REPLIES, Topic, View};
use crate::read::Doubt;
use crate::slot::Slot;
use crate::{Move, say};

/// Well inside the loop's own limit, whatever the page does.
const CALLS_IN_A_TURN: u32 = 12;

impl Guide {
    /// The next question, or else the next step towards sending the form.
    pub(crate) fn advance(&mut self, view: &View) -> Move {
        let slots = view.slots;
        if self.turn.calls >= CALLS_IN_A_TURN {
            return self.say(say::STUCK, &[say::CONTINUE.to_owned()]);
        }
        if let Some(copy) = self.copy_twins(view) {
            return copy;
        }
        if let Some(slot) = self.turn.next.take().and_then(|name| view.get(&name)) {
            return self.ask(slot, view);
        }
        while !self.doubts.is_empty() {
            let doubt = self.doubts.remove(0);
            if doubt.names.iter().all(|name| view.get(name).is_some())
                && !doubt.names.iter().all(|name| self.turn.written.contains(name))
            {
                return self.raise(doubt, view);
            }
        }
        // Many forms mark nothing as required, and still need what they ask for.
        let is_unmarked = !slots.iter().any(|slot| slot.field.required && !slot.field.consent);
        let is_askable =
            |slot: &Slot| !self.is_skipped(slot) && !view.is_waiting(slot) && slot.field.kind != Kind::External;
        let is_extra = |slot: &Slot| is_askable(slot) && slot.is_worth_offering() && !self.turn.is_finishing;
        let is_due = |slot: &&Slot| {
            let is_expected = is_unmarked && slot.field.kind != Kind::Checkbox && !slot.key.contains("optional");
            let is_tick = slot.field.consent && slot.field.kind == Kind::Checkbox;
            (slot.field.is_missing() && is_askable(slot) && !is_tick)
                || (is_extra(slot) && (is_expected || self.is_thorough))
        };
        // What the chat can take comes before what must be typed in the page.
        let due = slots.iter().filter(is_due).min_by_key(|slot| slot.field.private);
        let extras = view.titles(&is_extra);
        let is_blocked = slots.iter().any(|slot| slot.field.is_missing() && self.is_skipped(slot));
        let only_extra = slots.iter().find(|slot| extras.len() == 1 && !is_blocked && is_extra(slot));
        if let Some(slot) = due.or(only_extra) {
            return self.ask(slot, view);
        }
        if !extras.is_empty() && !is_blocked {
            self.topic = Topic::Offer;
            let mut replies: Vec<String> = extras.iter().take(4).cloned().collect();
            replies.push(say::DONE.to_owned());
            return self.say(&say::offer(&extras), &replies);
        }
        if self.turn.is_finishing {
            let declined: Vec<String> = slots
                .iter()
                .filter(|slot| slot.is_worth_offering() && !slot.field.required && !self.is_skipped(slot))
                .map(|slot| slot.name().to_owned())
                .collect();
            self.skipped.extend(declined);
        }
        self.finish(view)
    }

    pub(crate) fn ask(&mut self, slot: &Slot, view: &View) -> Move {
        let (field, name) = (slot.field, slot.name().to_owned());
        if field.private && !self.turn.written.contains(&name) {
            self.turn.written.push(name.clone());
            return self.write_values(Call::Point(name.clone()), Map::from_iter([(name, Value::from(""))]));
        }
        if let (Some(error), false) = (&field.error, field.is_empty()) {
            self.note(&say::complaint(&view.title(&name), error));
        }
        let options = field.choices().iter().filter(|option| !option.disabled && !option.value.is_empty());
        let mut replies: Vec<String> = match field.kind {
            _ if field.private => vec![say::DONE.to_owned()],
            Kind::Checkbox => vec![say::YES.to_owned(), say::NO.to_owned()],
            _ if options.clone().count() <= REPLIES => options.map(|option| option.label.clone()).collect(),
            _ => Vec::new(),
        };
        replies.push(say::SKIP.to_owned());
        self.visit(&name);
        self.topic = Topic::Field(name);
        let is_optional = !field.required
            && field.is_empty()
            && view.slots.iter().any(|slot| slot.field.required && !slot.field.consent);
        self.say(&say::question(slot, view.slots, is_optional), &replies)
    }

    fn raise(&mut self, doubt: Doubt, view: &View) -> Move {
        let (question, mut replies) = match doubt.names.as_slice() {
            [name] => (say::which_value(&view.title(name)), doubt.values.clone()),
            names => (
                say::which_field(&doubt.values.concat()),
                names.iter().take(REPLIES).map(|name| view.title(name)).collect(),
            ),
        };
        replies.truncate(REPLIES);
        replies.push(say::SKIP.to_owned());
        self.topic = Topic::Doubt(doubt);
        self.say(&question, &replies)
    }
}
