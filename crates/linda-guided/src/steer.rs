//! Any message: commands, corrections, answers to "which field?", and what is not understood.

use linda_form::text::{fold, squash};
use linda_form::{FieldValue, Kind};

use crate::guide::{Call, Guide, REPLIES, Topic, View};
use crate::intent::{self, Errand, Intent};
use crate::read::{Doubt, Reading, switch_value};
use crate::role::Role;
use crate::slot::{self, Slot};
use crate::text::Text;
use crate::vocabulary::stems;
use crate::{Move, foreign, only, say};

impl Guide {
    /// Acts on a message, and on what was found in the files that came with it. `None` leaves it to
    /// [`Self::advance`] to go on.
    pub(crate) fn hear(&mut self, message: &str, in_files: Option<Reading>, view: &View) -> Option<Move> {
        let original = self.listen(message, view);
        let english = foreign::in_english(&original, view);
        let heard = self.listen(&english, view);
        let (asked, topic) = (heard.asked, std::mem::take(&mut self.topic));
        let mut reading = Reading::default();
        let is_done = match &topic {
            _ if in_files.is_some() => false,
            Topic::Doubt(doubt) if self.settle(doubt, &english, &mut reading, view) => true,
            _ => !heard.is_value && heard.intent.is_none() && self.errand(&heard.text, &topic, &mut reading, view),
        };
        if is_done {
            return self.write(reading, view);
        }
        // A note, or what only began like an errand, goes into the form in the visitor's own words.
        let is_verbatim = asked.is_some_and(|slot| slot.role == Role::Notes) || intent::errand(&heard.text).0.is_some();
        reading = match &in_files {
            // "Here is my CV" answers no question.
            Some(_) => self.listen(&english, view).read(view),
            None if is_verbatim && heard.intent.is_none() => original.read(view),
            None => heard.read(view),
        };
        if reading.is_empty() && heard.intent.is_none() {
            self.correct_latest(&english, &mut reading, view);
        }
        let has_files = in_files.map(|found| reading.add(found)).is_some();
        match heard.intent {
            _ if !reading.is_empty() => return self.accept(&heard, reading, view),
            // A skill's card has filled what was asked for.
            _ if message.is_empty() && !has_files && asked.is_none_or(|slot| !slot.field.is_empty()) => {
                self.turn.has_progress = true;
                return None;
            }
            _ if has_files || message.is_empty() => {}
            Some(intent) => return self.obey(intent, asked, &topic, view),
            None if heard.text.is_in_question(0) || english.contains('?') => self.tell(view, say::CANNOT_ANSWER, &[]),
            None => self.miss(asked, view),
        }
        self.turn.next = asked.map(|slot| slot.name().to_owned());
        None
    }

    fn miss(&mut self, asked: Option<&Slot>, view: &View) {
        self.misses += 1;
        match asked {
            Some(slot) if slot.field.private => self.tell(view, say::NO_SECRETS, &[]),
            Some(slot) => self.note(&view.misfit(slot)),
            None if self.trail.is_empty() && self.misses == 1 => self.tell(view, say::HELLO, &[]),
            None => self.tell(view, say::NOT_UNDERSTOOD, &[]),
        }
        if self.misses > 1 {
            self.tell(view, if asked.is_some() { say::TYPE_IT_THERE } else { say::HELP }, &[]);
        }
    }

    /// "Actually, make it 30" is about the field that was filled last.
    fn correct_latest(&self, message: &str, reading: &mut Reading, view: &View) {
        let text = Text::new(message);
        let cue = text
            .past(0, "no|sorry|oops|actually|wait|i meant|make it|make that|change it to|change that to|it should be");
        if text.has(0..cue, "meant|make|change|should|actually|oops") {
            let latest = self.latest.as_ref().and_then(|name| view.position(name));
            reading.read(text.verbatim(cue..text.len()), latest, view);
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
        let chosen = tests.iter().find_map(|test| only(doubt.names.iter().enumerate().filter(|(_, name)| test(name))));
        if doubt.names.len() < 2 || (chosen.is_none() && key != "both") {
            return false;
        }
        let is_address =
            |doubt: &Doubt| doubt.names.iter().all(|name| view.get(name).is_some_and(|slot| slot.role.is_address()));
        let mut settled = vec![doubt.clone()];
        self.doubts.retain(|other| {
            let is_same_choice = is_address(doubt) && is_address(other) && other.names.len() == doubt.names.len();
            settled.extend(is_same_choice.then(|| other.clone()));
            !is_same_choice
        });
        for doubt in &settled {
            for (_, name) in
                doubt.names.iter().enumerate().filter(|(position, _)| chosen.is_none_or(|(at, _)| at == *position))
            {
                reading.read_for(&doubt.values.concat(), view.position(name), view);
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
                return Some(self.end(view, say::USE_BUTTONS, &[], None));
            }
            (Intent::Yes | Intent::Done, Some(slot)) if slot.field.private => {
                if slot.field.is_empty() {
                    self.tell(view, say::STILL_EMPTY, &[&view.title(slot.name())]);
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
                    self.note(&view.say_list(say::STILL_NEEDED, &missing));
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
                self.tell(view, say::NO_WAY_BACK, &[]);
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
                return Some(self.say(&view.say(say::WHAT_TO_CHANGE, &[]), recent));
            }
            (Intent::Pause, _) => {
                self.topic = asked.map_or(Topic::Nothing, |slot| Topic::Field(slot.name().to_owned()));
                return Some(self.end(view, say::PAUSED, &[], Some(say::CONTINUE)));
            }
            (Intent::Status, _) => {
                let missing = view.titles(&|slot| slot.field.is_missing());
                if !missing.is_empty() {
                    self.note(&view.say_list(say::STILL_NEEDED, &missing));
                }
            }
            (Intent::Why, Some(slot)) => {
                let why = if slot.field.required { say::IS_REQUIRED } else { say::IS_OPTIONAL };
                self.tell(view, why, &[slot.field.caption()]);
            }
            (Intent::Why, None) => self.tell(view, say::CANNOT_ANSWER, &[]),
            (Intent::Greeting, _) if self.trail.is_empty() => self.tell(view, say::HELLO, &[]),
            (Intent::Thanks, None) if self.is_complete => return Some(self.end(view, say::WELCOME, &[], None)),
            (Intent::Help, _) => self.tell(view, say::HELP, &[]),
            (Intent::Identity, _) => self.tell(view, say::IDENTITY, &[]),
            _ => {}
        }
        self.turn.next = asked.map(|slot| slot.name().to_owned());
        None
    }
}
