//! What is remembered of the conversation, and the way in for each cue.

use linda_form::{Field, FieldValue, Phrase};
use serde::{Deserialize, Serialize};

use crate::document::Replacement;
use crate::reading::Doubt;
use crate::slot::Slot;
use crate::steps::EarlyMessage;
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
    /// Whether to use a file that disagrees with the form.
    File(Replacement),
}

/// A call that is out, or that waits for the visitor's confirmation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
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
    /// A skill has put a question to them in a card of its own.
    pub has_card: bool,
    /// What to say in place of the next question, since something else in the chat is asking it.
    pub stand_in: Option<String>,
    /// They asked to finish.
    pub is_finishing: bool,
    /// The field to ask for before any other.
    pub next: Option<String>,
    /// What the fields that are being written held before.
    pub before: Vec<(String, FieldValue)>,
    /// It has an entry in [`Guide::changes`].
    pub has_changes: bool,
    pub is_undoing: bool,
    pub is_going_back: bool,
    /// The folders of the files whose values were taken.
    pub used_files: Vec<String>,
    /// Those of `lines` that say how much was filled, or that nothing was.
    pub tallies: Vec<String>,
    /// Values for data points that are yet to be checked.
    pub points: Vec<(String, FieldValue)>,
}

#[derive(Default)]
pub struct Guide {
    pub(crate) topic: Topic,
    pub(crate) turn: Turn,
    pub(crate) call: Call,
    pub(crate) confirming: Call,
    pub(crate) doubts: Vec<Doubt>,
    /// The question about a file that has yet to be put.
    pub(crate) replacement: Option<Replacement>,
    /// The fields whose values came from a file.
    pub(crate) from_files: Vec<String>,
    /// The latest first.
    pub(crate) early: Vec<EarlyMessage>,
    pub(crate) skipped: Vec<String>,
    /// The fields asked for or filled, oldest first, for "back".
    pub(crate) trail: Vec<String>,
    /// For each turn that changed the form, oldest first, the fields and what they held before.
    pub(crate) changes: Vec<Vec<(String, FieldValue)>>,
    /// The last message, squashed, if it was of no use.
    pub(crate) last_miss: String,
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
        self.slots.get(self.position(name)?)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name() == name)
    }

    pub fn title(&self, name: &str) -> String {
        let earlier = || self.scene.earlier.iter().find(|field| field.name == name).map_or(name, Field::caption);
        self.get(name).map_or_else(|| earlier().to_owned(), |slot| say::title(slot, self.slots))
    }

    pub fn titles(&self, test: &dyn Fn(&Slot) -> bool) -> Vec<String> {
        self.slots.iter().filter(|slot| test(slot)).map(|slot| say::title(slot, self.slots)).collect()
    }

    pub fn is_waiting(&self, slot: &Slot) -> bool {
        self.scene.waiting.iter().any(|name| name == slot.name())
    }
}

impl Guide {
    /// The answer to `cue`, or else the next question, or else the next step towards sending the form.
    pub fn next(&mut self, cue: Cue, scene: &Scene) -> Move {
        let points = self.data_points(scene);
        let view = View { scene, slots: &Slot::all(scene.fields, &points, scene.languages) };
        match self.act_on(cue, &view) {
            Some(reply) => reply,
            // This turn may have given a data point its value.
            None if !points.is_empty() => self.go_on(scene),
            None => self.advance(&view).unwrap_or_else(|| self.finish(&view)),
        }
    }

    /// The first half of [`Self::next`]. After `None`, others may fill fields before [`Self::go_on`] is called.
    pub fn act(&mut self, cue: Cue, scene: &Scene) -> Option<Move> {
        let points = self.data_points(scene);
        self.act_on(cue, &View { scene, slots: &Slot::all(scene.fields, &points, scene.languages) })
    }

    /// The next question, or else the next step towards sending the form.
    pub fn go_on(&mut self, scene: &Scene) -> Move {
        let points = self.data_points(scene);
        let view = View { scene, slots: &Slot::all(scene.fields, &points, scene.languages) };
        self.advance(&view).unwrap_or_else(|| self.finish(&view))
    }

    /// Has [`Self::go_on`] say `text` where it would turn to the next open field.
    pub fn replace_question(&mut self, text: Option<String>) {
        self.turn.stand_in = text.filter(|text| !text.is_empty());
    }

    /// The folders of the files whose values have been taken since this was last called.
    pub fn take_used_files(&mut self) -> Vec<String> {
        std::mem::take(&mut self.turn.used_files)
    }

    /// Makes the reply agree with what others have filled since [`Self::act`]. `total` counts the whole turn's fields.
    pub fn count_fills(&mut self, total: usize, scene: &Scene) {
        let Turn { lines, tallies, next, has_progress, .. } = &mut self.turn;
        lines.retain(|line| !tallies.contains(line));
        next.take_if(|name| {
            scene.fields.iter().any(|field| field.name == *name && !field.is_empty() && field.error.is_none())
        });
        *has_progress = true;
        if total > 1 {
            self.tell(&View { scene, slots: &[] }, say::FILLED_MANY, &[&total.to_string()]);
        }
    }

    fn act_on(&mut self, cue: Cue, view: &View) -> Option<Move> {
        if matches!(cue, Cue::Message { .. } | Cue::Answer { .. } | Cue::SiteAnswered(_)) {
            self.turn = Turn::default();
        }
        let reply = match cue {
            Cue::Message { text, files } => self.respond(text, files, view),
            Cue::Filled(receipt) => {
                self.after_fill(receipt, view);
                None
            }
            Cue::Pressed(result) => self.after_press(result, view),
            Cue::SiteAnswered(answer) => self.after_site_answer(answer, view),
            Cue::Completed(completion) => self.after_complete(completion, view),
            Cue::Failed(veto) => self.after_failure(veto, view),
            Cue::Answer { yes, field } => self.confirmed(yes, field, view),
        };
        self.keep_points(view);
        reply
    }

    pub(crate) fn skip(&mut self, slot: &Slot, view: &View) {
        if slot.field.is_missing() {
            self.tell(view, say::PUT_OFF, &[&view.title(slot.name())]);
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

    pub(crate) fn tell(&mut self, view: &View, phrase: Phrase, values: &[&str]) {
        let line = view.say(phrase, values);
        self.note(&line);
        let tallies = [say::FILLED, say::FILLED_MANY, say::NOTHING_IN_FILE, say::NOT_UNDERSTOOD, say::NOTHING_CHANGED];
        self.turn.tallies.extend(tallies.iter().any(|tally| tally.0 == phrase.0).then_some(line));
    }

    pub(crate) fn say(&mut self, line: &str, replies: Vec<String>) -> Move {
        self.note(line);
        Move::Say { text: std::mem::take(&mut self.turn.lines).join("\n\n"), replies }
    }

    /// Ends the turn with `phrase`, and perhaps one answer as a button.
    pub(crate) fn end(&mut self, view: &View, phrase: Phrase, values: &[&str], reply: Option<Phrase>) -> Move {
        self.say(&view.say(phrase, values), reply.map_or_else(Vec::new, |reply| vec![view.say(reply, &[])]))
    }
}
