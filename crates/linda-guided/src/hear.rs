//! What a message leads to.

use linda_form::text::{fold, squash};
use linda_form::{FieldValue, Kind};

use crate::guide::{Call, Guide, REPLIES, Topic, View};
use crate::intent::{self, Errand, Intent};
use crate::read::{Doubt, Reading, switch_value};
use crate::role::Role;
use crate::slot::{self, Slot};
use crate::text::Text;
use crate::vocabulary::stems;
use crate::{Move, say};

impl Guide {
    /// Acts on a message. `None` leaves it to [`Self::advance`] to go on.
    pub(crate) fn hear(&mut self, message: &str, files: &[(String, String)], view: &View) -> Option<Move> {
        let text = Text::new(message);
        let topic = std::mem::take(&mut self.topic);
        let asked_name = match &topic {
            Topic::Field(name) => Some(name),
            Topic::Doubt(doubt) if doubt.names.len() == 1 => doubt.names.first(),
            _ => None,
        };
        let index = view.slots.iter().position(|slot| Some(&slot.field.name) == asked_name);
        let asked = index.and_then(|index| view.slots.get(index));
        let mut reading = Reading::default();

        if let Topic::Doubt(doubt) = &topic
            && self.settle(doubt, message, &mut reading, view)
        {
            return self.write(reading, view);
        }
        // "None" may be an option, and "OK" a state.
        let is_value = asked.is_some_and(|slot| {
            let is_code = slot.role == Role::State && message.len() == 2 && !message.contains(char::is_lowercase);
            is_code || slot.field.choices().iter().any(|option| option.label.eq_ignore_ascii_case(message.trim()))
        });
        // A note may well say "I don't know why it broke".
        let is_note = text.len() > 7 && asked.is_some_and(|slot| slot.role == Role::Notes);
        let intent = intent::of(&text, 0).filter(|_| !is_value && !is_note);
        if !is_value && files.is_empty() && intent.is_none() && self.errand(&text, &topic, &mut reading, view) {
            return self.write(reading, view);
        }
        // "I don't have a phone, but my email is…" still holds a value; it is only no answer.
        reading.read(message, None, index.filter(|_| intent.is_none()), view.slots, view.scene);
        if intent.is_some() && text.len() <= 3 {
            reading = Reading::default();
        }
        if reading.is_empty() && intent.is_none() {
            self.correct_latest(message, &mut reading, view);
        }
        for (path, content) in files {
            self.read_file(path, content, asked, &mut reading, view);
        }
        if !reading.is_empty() {
            let last_part = (1..text.len()).rev().take(5).find(|at| text.clause(*at).start == *at);
            self.turn.is_finishing = last_part
                .is_some_and(|at| text.is_free(at) && intent::of(&text, at) == Some(Intent::Done))
                && asked.is_none_or(|slot| slot.role != Role::Notes);
            self.misses = 0;
            return self.write(reading, view);
        }
        match intent {
            _ if !files.is_empty() => self.note(say::NOTHING_IN_FILE),
            Some(intent) => return self.obey(intent, asked, &topic, view),
            None if text.is_in_question(0) || message.contains('?') => self.note(say::CANNOT_ANSWER),
            None => self.miss(asked),
        }
        self.turn.next = asked_name.cloned();
        None
    }

    fn miss(&mut self, asked: Option<&Slot>) {
        self.misses += 1;
        match asked {
            Some(slot) if slot.field.private => self.note(say::NO_SECRETS),
            Some(slot) => self.note(&say::misfit(slot)),
            None if self.trail.is_empty() && self.misses == 1 => self.note(say::HELLO),
            None => self.note(say::NOT_UNDERSTOOD),
        }
        if self.misses > 1 {
            self.note(if asked.is_some() { say::TYPE_IT_THERE } else { say::HELP });
        }
    }

    fn read_file(&self, path: &str, content: &str, asked: Option<&Slot>, reading: &mut Reading, view: &View) {
        let takes_file = |slot: &&Slot| slot.field.kind == Kind::File && !reading.has(slot.name());
        let mut open = view.slots.iter().filter(takes_file).filter(|slot| slot.field.is_empty());
        let only = open.next().filter(|_| open.next().is_none());
        if let Some(slot) = asked.filter(takes_file).or(only) {
            reading.suggest(slot.name(), FieldValue::Text(path.trim_end_matches("/parsed/text.md").to_owned()));
        }
        reading.read(content, Some(path), None, view.slots, view.scene);
    }

    /// "Actually, make it 30" is about the field that was filled last.
    fn correct_latest(&self, message: &str, reading: &mut Reading, view: &View) {
        let text = Text::new(message);
        let cue = text
            .past(0, "no|sorry|oops|actually|wait|i meant|make it|make that|change it to|change that to|it should be");
        if text.has(0..cue, "meant|make|change|should|actually|oops") {
            let latest = view.slots.iter().position(|slot| Some(&slot.field.name) == self.latest.as_ref());
            reading.read(text.verbatim(cue..text.len()), None, latest, view.slots, view.scene);
        }
    }

    /// Takes the answer to "Which field is this for?". It settles the rest of an address too.
    fn settle(&mut self, doubt: &Doubt, message: &str, reading: &mut Reading, view: &View) -> bool {
        let key = squash(message);
        let (_, named) = slot::named(view.slots, message);
        let by_words =
            |name: &String| named.iter().filter_map(|index| view.slots.get(*index)).any(|slot| slot.name() == name);
        let words = stems(&fold(message));
        let by_section = |name: &String| words.len() == 1 && view.get(name).is_some_and(|slot| slot.hits(&words) == 1);
        let by_title = |name: &String| squash(&view.title(name)) == key;
        let tests: [&dyn Fn(&String) -> bool; 3] = [&by_title, &by_words, &by_section];
        let only = tests.iter().find_map(|test| {
            let mut found = doubt.names.iter().enumerate().filter(|(_, name)| test(name));
            found.next().filter(|_| found.next().is_none()).map(|(position, _)| position)
        });
        if doubt.names.len() < 2 || (only.is_none() && key != "both") {
            return false;
        }
        let is_address = |doubt: &Doubt| {
            doubt
                .names
                .iter()
                .all(|name| view.get(name).is_some_and(|slot| (Role::Street..=Role::Country).contains(&slot.role)))
        };
        let mut settled = vec![doubt.clone()];
        self.doubts.retain(|other| {
            let is_same_choice = is_address(doubt) && is_address(other) && other.names.len() == doubt.names.len();
            settled.extend(is_same_choice.then(|| other.clone()));
            !is_same_choice
        });
        for doubt in &settled {
            for (_, name) in
                doubt.names.iter().enumerate().filter(|(position, _)| only.is_none_or(|only| only == *position))
            {
                let index = view.slots.iter().position(|slot| slot.name() == name);
                reading.read_for(&doubt.values.concat(), index, view.slots, view.scene);
            }
        }
        true
    }

    /// "Change my email", "clear the notes", or just a field's name.
    fn errand(&mut self, text: &Text, topic: &Topic, reading: &mut Reading, view: &View) -> bool {
        let (errand, phrase) = intent::errand(text);
        // As the answer to a question, "Website" is a value.
        if text.len() > 16 || (errand.is_none() && matches!(topic, Topic::Field(_))) {
            return false;
        }
        let key = squash(phrase);
        let by_title = view.slots.iter().find(|slot| phrase.contains('(') && squash(&view.title(slot.name())) == key);
        let (role, found) = slot::named(view.slots, phrase);
        let by_words = found.first().and_then(|index| view.slots.get(*index)).filter(|slot| {
            let is_plain = errand.is_some() || slot.key == key || (role.is_some() && text.len() <= 3);
            is_plain && (slot.role != Role::YesNo || (errand.is_none() && slot.key == key))
        });
        let first_name = view.slots.iter().find(|slot| role == Some(Role::FullName) && slot.role == Role::FirstName);
        let Some(slot) = by_title.or(by_words).or(first_name) else { return false };
        match errand {
            Some(Errand::Clear) if !slot.field.private => reading.fill(slot.name(), FieldValue::default()),
            Some(Errand::Skip) => self.skip(slot, view),
            None if slot.field.kind == Kind::Checkbox && slot.field.is_empty() => {
                reading.fill(slot.name(), FieldValue::Flag(true))
            }
            _ => self.turn.next = Some(slot.name().to_owned()),
        }
        true
    }

    fn obey(&mut self, intent: Intent, asked: Option<&Slot>, topic: &Topic, view: &View) -> Option<Move> {
        let is_yes = intent == Intent::Yes;
        let is_confirming = self.confirming != Call::None || !view.scene.waiting.is_empty();
        let switch =
            asked.filter(|slot| slot.role == Role::YesNo).and_then(|slot| Some((slot, switch_value(slot, is_yes)?)));
        match (intent, asked) {
            (Intent::Yes | Intent::No, _) if switch.is_some() => {
                let mut reading = Reading::default();
                switch.into_iter().for_each(|(slot, value)| reading.fill(slot.name(), value));
                return self.write(reading, view);
            }
            (Intent::Yes | Intent::No, None) if is_confirming && matches!(topic, Topic::Nothing) => {
                return Some(self.say(say::USE_BUTTONS, &[]));
            }
            (Intent::Yes | Intent::Done, Some(slot)) if slot.field.private => {
                if slot.field.is_empty() {
                    self.note(&say::still_empty(&view.title(slot.name())));
                    self.turn.next = Some(slot.name().to_owned());
                }
                self.turn.has_progress = true;
                return None;
            }
            (Intent::No | Intent::Skip | Intent::Unsure, Some(slot)) => {
                // A refused value in an optional field would stop the form from being sent.
                let field = slot.field;
                if field.is_missing() && !field.required && !field.edited_by_user && !field.private {
                    let mut reading = Reading::default();
                    reading.fill(slot.name(), FieldValue::default());
                    return self.write(reading, view);
                }
                self.skip(slot, view);
                return None;
            }
            (Intent::Yes, None) => self.is_thorough |= matches!(topic, Topic::Offer),
            (Intent::No | Intent::Skip, None) if matches!(topic, Topic::Offer) => self.turn.is_finishing = true,
            (Intent::Done, _) => {
                let missing = view.titles(&|slot| slot.field.is_missing() && !slot.field.consent);
                if !missing.is_empty() && asked.is_some_and(|slot| slot.field.is_missing()) {
                    self.note(&say::still_needed(&missing));
                }
                self.skipped.retain(|name| view.get(name).is_none_or(|slot| !slot.field.is_missing()));
                self.turn.is_finishing = true;
                return None;
            }
            (Intent::Back, _) => {
                let current = asked.map(Slot::name);
                self.trail.retain(|name| Some(name.as_str()) != current && view.get(name).is_some());
                self.turn.next = self.trail.pop();
                if self.turn.next.is_some() {
                    return None;
                }
                self.note(say::NO_WAY_BACK);
            }
            (Intent::Wrong, _) => {
                self.topic = Topic::WhatToChange;
                let recent: Vec<String> = self
                    .trail
                    .iter()
                    .rev()
                    .filter(|name| view.get(name).is_some_and(|slot| !slot.field.is_empty()))
                    .map(|name| view.title(name))
                    .take(REPLIES)
                    .collect();
                return Some(self.say(say::WHAT_TO_CHANGE, &recent));
            }
            (Intent::Pause, _) => {
                self.topic = asked.map_or(Topic::Nothing, |slot| Topic::Field(slot.name().to_owned()));
                return Some(self.say(say::PAUSED, &[say::CONTINUE.to_owned()]));
            }
            (Intent::Status, _) => {
                let missing = view.titles(&|slot| slot.field.is_missing());
                if !missing.is_empty() {
                    self.note(&say::still_needed(&missing));
                }
            }
            (Intent::Why, Some(slot)) => self.note(&say::why(slot.field)),
            (Intent::Why, None) => self.note(say::CANNOT_ANSWER),
            (Intent::Greeting, _) if self.trail.is_empty() => self.note(say::HELLO),
            (Intent::Thanks, None) if self.is_complete => return Some(self.say(say::WELCOME, &[])),
            (Intent::Help, _) => self.note(say::HELP),
            (Intent::Identity, _) => self.note(say::IDENTITY),
            _ => {}
        }
        self.turn.next = asked.map(|slot| slot.name().to_owned());
        None
    }
}
