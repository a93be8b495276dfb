//! The conversation: what a message leads to, and which question comes next.

use linda_form::text::squash;
use linda_form::{Field, FieldValue, Kind};
use serde_json::{Map, Value};

use crate::intent::{self, Errand, Intent};
use crate::read::{Doubt, Reading, switch_value};
use crate::role::Role;
use crate::slot::{self, Slot};
use crate::text::Text;
use crate::{Cue, Move, Scene, say};

/// Well inside the loop's own limit, whatever the page does.
const CALLS_IN_A_TURN: u32 = 12;
const REPLIES: usize = 8;

/// What the visitor's next message answers.
#[derive(Default)]
pub(crate) enum Topic {
    #[default]
    Nothing,
    Field(String),
    Doubt(Doubt),
    /// Whether to add any optional field.
    Offer,
    WhatToChange,
}

/// A call that is out, or that waits for the visitor's confirmation.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Call {
    #[default]
    None,
    Write,
    /// Highlights a private field.
    Point(String),
    /// With the button's label.
    Step(String),
    Complete,
    Submit(String),
}

/// What lasts only until the next thing is said.
#[derive(Default)]
pub(crate) struct Turn {
    pub lines: Vec<String>,
    pub calls: u32,
    /// The fields written so far. None is written twice.
    pub written: Vec<String>,
    /// The visitor moved things on, so the form may be finished without their asking.
    pub has_progress: bool,
    /// They asked to finish.
    pub is_finishing: bool,
    /// The field to ask for before any other.
    pub next: Option<String>,
}

#[derive(Default)]
pub struct Guide {
    pub(crate) topic: Topic,
    pub(crate) turn: Turn,
    pub(crate) call: Call,
    pub(crate) confirming: Call,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) skipped: Vec<String>,
    /// The fields asked for or filled, oldest first, for "back".
    pub(crate) trail: Vec<String>,
    /// The field that was filled last.
    pub(crate) latest: Option<String>,
    /// The data points that have a value, holding it.
    pub(crate) points: Vec<Field>,
    /// The visitor wants to be asked for the optional fields too.
    is_thorough: bool,
    /// Answers in a row that were of no use.
    misses: u32,
    /// `complete` has succeeded, and nothing has been filled since.
    pub(crate) is_complete: bool,
    pub(crate) has_offered_submit: bool,
}

/// The scene, and its fields as slots.
pub(crate) struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub slots: &'a [Slot<'a>],
}

impl<'a> View<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Slot<'a>> {
        self.slots.iter().find(|slot| slot.name() == name)
    }

    pub fn title(&self, name: &str) -> String {
        self.get(name).map_or_else(|| name.to_owned(), |slot| say::title(slot, self.slots))
    }

    pub fn titles(&self, test: &dyn Fn(&Slot) -> bool) -> Vec<String> {
        self.slots.iter().filter(|slot| test(slot)).map(|slot| say::title(slot, self.slots)).collect()
    }

    pub fn is_waiting(&self, slot: &Slot) -> bool {
        self.scene.waiting.iter().any(|name| name == slot.name())
    }
}

impl Guide {
    pub fn next(&mut self, cue: Cue, scene: &Scene) -> Move {
        let reply = self.with_view(scene, &mut |guide, view| match cue {
            Cue::Message { text, files } => {
                guide.turn = Turn::default();
                guide.hear(text, files, view)
            }
            Cue::Result(result) => guide.result(result, view),
            Cue::Answer { yes, field } => {
                guide.turn = Turn::default();
                guide.confirmed(yes, field, view)
            }
        });
        // A fresh view shows the data points that the message has just given.
        reply.unwrap_or_else(|| {
            self.with_view(scene, &mut |guide, view| Some(guide.advance(view))).unwrap_or_else(|| self.say("", &[]))
        })
    }

    fn with_view(&mut self, scene: &Scene, step: &mut dyn FnMut(&mut Self, &View) -> Option<Move>) -> Option<Move> {
        let held = |point: &Field| self.points.iter().find(|held| held.name == point.name).unwrap_or(point).clone();
        let points: Vec<Field> = scene.data_points.iter().map(held).collect();
        step(self, &View { scene, slots: &Slot::all(scene.fields, &points) })
    }

    /// Acts on a message. `None` leaves it to [`Self::advance`] to go on.
    fn hear(&mut self, message: &str, files: &[(String, String)], view: &View) -> Option<Move> {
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
        let intent = intent::of(&text, 0).filter(|_| !is_value);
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
            reading.fill(slot.name(), FieldValue::Text(path.trim_end_matches("/parsed/text.md").to_owned()));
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
        let words = crate::vocabulary::stems(&linda_form::text::fold(message));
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

    pub(crate) fn skip(&mut self, slot: &Slot, view: &View) {
        if slot.field.is_missing() {
            self.note(&say::put_off(&view.title(slot.name())));
        }
        self.skipped.push(slot.name().to_owned());
        self.turn.has_progress = true;
    }

    pub(crate) fn is_skipped(&self, slot: &Slot) -> bool {
        self.skipped.iter().any(|name| name == slot.name())
    }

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

    pub(crate) fn visit(&mut self, name: &str) {
        self.trail.retain(|other| other != name);
        self.trail.push(name.to_owned());
    }

    /// Adds a paragraph to what this turn will say.
    pub(crate) fn note(&mut self, line: &str) {
        if !line.is_empty() && !self.turn.lines.iter().any(|said| said == line) {
            self.turn.lines.push(line.to_owned());
        }
    }

    pub(crate) fn say(&mut self, line: &str, replies: &[String]) -> Move {
        self.note(line);
        Move::Say { text: std::mem::take(&mut self.turn.lines).join("\n\n"), replies: replies.to_vec() }
    }
}
