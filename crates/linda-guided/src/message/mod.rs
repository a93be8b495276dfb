//! Understanding a message, in three steps.
//!
//! 1. What is it? [`command`] knows the messages that hold no value, and [`clause`] says of each part of any other
//!    whether it states, asks, or only remarks, and about whom.
//! 2. What could it mean? Each module of [`find`] makes a [`claim::Claim`] for every field that a value could be for,
//!    with the evidence: the field's type, the words round the value, a label, the open question.
//! 3. What does it mean? [`assign`] weighs all the claims together, and asks where two are close.

mod analysis;
mod assign;
mod claim;
mod clause;
mod command;
mod correction;
mod find;
mod label;
mod negation;
mod options;
mod proper_noun;

use linda_text::Text;

use self::analysis::Message;
use self::clause::Mood;
pub use self::command::{Command, Edit};
pub use self::label::slots_named;
use crate::guide::View;
use crate::reading::Reading;
use crate::role::Role;

/// In tokens. A longer answer to a request for a note is a note, whatever it holds.
const LONGEST_COMMAND_IN_NOTE: usize = 7;

/// What the conversation was about when the message came, as numbers of slots.
#[derive(Clone, Default)]
pub struct Focus {
    pub asked: Option<usize>,
    /// Those that the message before filled.
    pub latest: Vec<usize>,
    /// The visitor has just said the same, and it was not taken.
    pub is_repeated: bool,
}

pub enum Meaning {
    Command(Command),
    /// A field is named with no value: "change my email".
    Edit(Edit, usize),
    /// `is_last`: it ends in words such as "that's all".
    Values {
        reading: Reading,
        is_last: bool,
    },
    Question,
    /// An opinion, small talk, or something about someone else.
    Remark,
    Unclear,
}

pub fn parse_message(source: &str, mut focus: Focus, view: &View) -> Meaning {
    let text = view.scene.languages.read(source);
    let asked = focus.asked.and_then(|index| view.slots.get(index));
    // "None" may be an option, and "OK" a state.
    let is_offered = asked.is_some_and(|slot| {
        let is_code = slot.role == Role::State && source.len() == 2 && !source.contains(char::is_lowercase);
        is_code || slot.options().any(|option| option.label.to_lowercase() == source.trim().to_lowercase())
    });
    let is_note = asked.is_some_and(|slot| slot.role == Role::Notes) && word_count(&text) > LONGEST_COMMAND_IN_NOTE;
    let mut within = None;
    if !is_offered && !is_note {
        let steering = |text: &Text| {
            let edit =
                || command::edit(text, view.slots, asked.is_some()).map(|(edit, slot)| Meaning::Edit(edit, slot));
            command::whole(text, 0).map(Meaning::Command).or_else(edit)
        };
        // A word or two may not show its language.
        let others =
            view.scene.languages.iter().filter(|language| text.len() <= 3 && language.code() != text.language().code());
        if let Some(meaning) =
            steering(&text).or_else(|| others.into_iter().find_map(|language| steering(&Text::new(source, language))))
        {
            return meaning;
        }
        if view.scene.has_card && command::answers_card(&text) {
            return Meaning::Command(Command::Yes);
        }
        // "I don't have a phone, but my email is…" still holds a value. It is only no answer.
        within = command::within(&text);
        focus.asked = focus.asked.filter(|_| within.is_none());
    }
    let message = Message::new(text, focus, view);
    let reading = assign::assign(find::claims(&message), &message);
    if !reading.is_empty() {
        let last_clause = message.clauses.last().map(|clause| clause.tokens.start).filter(|start| *start > 0);
        let is_done = last_clause.and_then(|start| command::whole(&message.text, start)) == Some(Command::Done);
        return Meaning::Values { reading, is_last: is_done && asked.is_none_or(|slot| slot.role != Role::Notes) };
    }
    match within.or_else(|| command::leading(&message.text)) {
        Some(command) => Meaning::Command(command),
        None if message.clauses.iter().any(|clause| clause.mood >= Mood::Inquiry) => Meaning::Question,
        None if message.is_talk() => Meaning::Remark,
        None => Meaning::Unclear,
    }
}

/// What `value` holds for one slot, where the visitor has said that it is for that one.
pub fn parse_value(value: &str, slot: usize, view: &View) -> Reading {
    let message = Message::labelled(view.scene.languages.read(value), slot, view);
    assign::assign(find::claims(&message), &message)
}

/// Japanese has about two tokens to a word.
fn word_count(text: &Text) -> usize {
    if text.is_unspaced(0) { text.len() / 2 } else { text.len() }
}
