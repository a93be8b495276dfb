//! Messages that steer the conversation, and hold no value.

use linda_text::{Match, Text, term};

use super::label::slots_named;
use super::word_count;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::Topic;

/// In words.
const LONGEST_COMMAND: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Yes,
    No,
    Both,
    Skip,
    Unsure,
    Back,
    /// To the step before, whichever question is open.
    BackAStep,
    Undo,
    Done,
    Pause,
    Greeting,
    Thanks,
    Help,
    Status,
    Wrong,
    Identity,
    /// A question about the field that was asked for.
    Why,
}

impl Command {
    pub(super) fn of(found: Match) -> Option<Self> {
        Some(match found.label() {
            "yes" => Self::Yes,
            "no" => Self::No,
            "both" => Self::Both,
            "skip" => Self::Skip,
            "unsure" => Self::Unsure,
            "back" => Self::Back,
            "back-a-step" => Self::BackAStep,
            "undo" => Self::Undo,
            "done" => Self::Done,
            "pause" => Self::Pause,
            "greeting" => Self::Greeting,
            "thanks" => Self::Thanks,
            "help" => Self::Help,
            "status" => Self::Status,
            "wrong" => Self::Wrong,
            "identity" => Self::Identity,
            "why" => Self::Why,
            _ => return None,
        })
    }
}

/// What the visitor wants done with a field that they name with no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Change,
    Clear,
    Skip,
    /// There is no verb.
    Name,
}

impl Edit {
    fn of(verb: Match) -> Self {
        match () {
            () if verb.is(terms::EDIT_CLEAR) => Self::Clear,
            () if verb.is(terms::EDIT_SKIP) => Self::Skip,
            () => Self::Change,
        }
    }
}

/// `at`, and each position that a run of fillers from there reaches.
fn after_fillers<'a>(text: &'a Text, at: usize) -> impl Iterator<Item = usize> + 'a {
    std::iter::successors(Some(at), |at| Some(text.find(*at, terms::FILLER)?.end)).take(LONGEST_COMMAND)
}

fn is_all_fillers(text: &Text, at: usize) -> bool {
    filler_ends(text, at).any(|at| at >= text.len())
}

/// Like [`after_fillers`], for the fillers that may close a command or an answer.
pub(super) fn filler_ends<'a>(text: &'a Text, at: usize) -> impl Iterator<Item = usize> + 'a {
    let next = |at: &usize| {
        Some(text.skip(*at, terms::FILLER).max(text.skip(*at, terms::FILLER_AFTER))).filter(|end| end > at)
    };
    std::iter::successors(Some(at), next).take(LONGEST_COMMAND)
}

/// The command that the text is from `from` on, fillers aside. Of "no, go back" it is the last.
pub(super) fn whole(text: &Text, from: usize) -> Option<Command> {
    if word_count(text) > from + LONGEST_COMMAND {
        return None;
    }
    // "???", or only an emoji.
    if text.is_empty() {
        return Some(if text.source().contains(['?', '？', '؟']) { Command::Why } else { Command::Thanks });
    }
    after_fillers(text, from).find_map(|at| {
        let found = text.find(at, terms::COMMAND)?;
        let first = Command::of(found)?;
        let is_opening = matches!(
            first,
            Command::Yes | Command::No | Command::Greeting | Command::Thanks | Command::Pause | Command::Wrong
        );
        if is_all_fillers(text, found.end) { Some(first) } else { whole(text, found.end).filter(|_| is_opening) }
    })
}

/// The command that a phrase anywhere in a short message makes it.
pub(super) fn within(text: &Text) -> Option<Command> {
    let mut phrases = (0..text.len()).filter_map(|at| text.find(at, terms::COMMAND_WITHIN));
    Command::of(phrases.next().filter(|_| word_count(text) <= LONGEST_COMMAND)?)
}

/// The yes, no or greeting that opens a message in which nothing else was found: "yes attach it".
pub(super) fn leading(text: &Text) -> Option<Command> {
    let found = after_fillers(text, 0).find_map(|at| text.find(at, terms::COMMAND))?;
    let is_known = |at: usize| text.is_within(at, term::SMALL) || text.is_within(at, term::COMMON);
    let is_plain = (found.end..text.len()).all(is_known) && word_count(text) <= 6 && !text.source().contains('?');
    Command::of(found)
        .filter(|command| is_plain && matches!(command, Command::Yes | Command::Greeting | Command::Thanks))
}

/// Whether it is a yes with a few words of what to do: "yes attach it", "ok go for it".
pub(super) fn answers_card(text: &Text) -> bool {
    let yes = text.find(0, terms::COMMAND).filter(|found| Command::of(*found) == Some(Command::Yes));
    let is_instruction = |start: usize| {
        (start..text.len()).all(|at| text.is_word(at) && !text.is_capital(at))
            && (start..text.len()).any(|at| text.is_small(at))
    };
    yes.is_some_and(|yes| word_count(text) <= 5 && is_instruction(yes.end))
}

/// "Change my email", "Notizen löschen", or, where no question is open, just a field's name.
pub(super) fn edit(text: &Text, slots: &[Slot], is_asked: bool) -> Option<(Edit, usize)> {
    if word_count(text) > LONGEST_COMMAND {
        return None;
    }
    let start = after_fillers(text, 0).take_while(|at| *at < text.len()).last()?;
    let end = (start + 1..=text.len()).find(|at| is_all_fillers(text, *at))?;
    let before = after_fillers(text, 0).find_map(|at| text.find(at, terms::EDIT));
    let after =
        (start + 1..text.len()).filter_map(|at| text.find(at, terms::EDIT)).find(|verb| is_all_fillers(text, verb.end));
    let (edit, name) = match (before, after) {
        (Some(verb), _) => (Edit::of(verb), verb.end..end.max(verb.end)),
        (_, Some(verb)) => (Edit::of(verb), start..verb.start),
        // As the answer to a question, "Website" is a value.
        _ if is_asked => return None,
        _ => (Edit::Name, 0..text.len()),
    };
    let (role, found) = slots_named(text, name.clone(), slots);
    let key: String = name.clone().map(|at| text.key(at)).collect();
    let by_title = || {
        slots.iter().position(|slot| {
            text.source().contains('(') && linda_text::fold::squash(&crate::say::title(slot, slots)) == key
        })
    };
    let by_words = found.first().copied().filter(|index| {
        slots.get(*index).is_some_and(|slot| {
            let is_plain = edit != Edit::Name || slot.key == key || (role.is_some() && word_count(text) <= 3);
            // "No parking", "add parking" and "no children" are answers.
            let is_switch = slot.role == Role::YesNo && !(slot.key == key && matches!(edit, Edit::Name | Edit::Change));
            // "Remove one ticket" changes a count.
            let is_counted = slot.key != key
                && [term::NUMBER, terms::ANOTHER].iter().any(|term| text.has(name.clone(), *term))
                && slot.role == Role::Number;
            let is_zero = edit == Edit::Skip && slot.is_about(Topic::CHILD) && text.is(start, terms::NEGATION);
            is_plain && !(is_counted || is_switch || is_zero)
        })
    });
    let first_name = || slots.iter().position(|slot| role == Some(Role::FullName) && slot.role == Role::FirstName);
    Some((edit, by_title().or(by_words).or_else(first_name)?))
}
