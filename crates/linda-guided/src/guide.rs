//! What is remembered of the conversation, and the way in for each cue.

use linda_form::Field;

use crate::read::Doubt;
use crate::slot::Slot;
use crate::{Cue, Move, Scene, say};

/// The most answers that are offered as buttons.
pub(crate) const REPLIES: usize = 8;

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
    pub(crate) is_thorough: bool,
    /// Answers in a row that were of no use.
    pub(crate) misses: u32,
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
        if !matches!(cue, Cue::Result(_)) {
            self.turn = Turn::default();
        }
        let points = self.data_points(scene);
        let view = View { scene, slots: &Slot::all(scene.fields, &points) };
        let reply = match cue {
            Cue::Message { text, files } => self.hear(text, files, &view),
            Cue::Result(result) => self.result(result, &view),
            Cue::Answer { yes, field } => self.confirmed(yes, field, &view),
        };
        match reply {
            Some(reply) => reply,
            None if points.is_empty() => self.advance(&view),
            // The message may have given a data point.
            None => self.advance(&View { scene, slots: &Slot::all(scene.fields, &self.data_points(scene)) }),
        }
    }

    fn data_points(&self, scene: &Scene) -> Vec<Field> {
        let held = |point: &Field| self.points.iter().find(|held| held.name == point.name).unwrap_or(point).clone();
        scene.data_points.iter().map(held).collect()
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
