//! Where a message names a field before its value: `Email: …`, "my company is …", "change the plan to …".

use std::ops::Range;

use linda_text::{Pause, Setting, Text, TokenKind, term};

use super::analysis::Message;
use super::find::takes_places;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness};

/// In tokens.
const LONGEST_LABEL: usize = 16;
/// How far back a word such as "change" is looked for. A clause may be the whole message.
const LONGEST_CHANGE: usize = 4 * LONGEST_LABEL;
const MOST_LABELS: usize = 200;

/// What joins a label to its value, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// "Zip 94107".
    Bare,
    Verb,
    /// A colon, an equals sign or a dash.
    Heading,
}

pub struct Label {
    pub tokens: Range<usize>,
    pub value: Range<usize>,
    pub role: Role,
    /// Empty for a detail that the form has no field for. It is still set aside, so that no other field gets it.
    pub slots: Vec<usize>,
    pub link: Link,
}

/// The role that the tokens name, and the slots that they fit best.
pub fn slots_named(text: &Text, tokens: Range<usize>, slots: &[Slot]) -> (Option<Role>, Vec<usize>) {
    let key: String =
        tokens.clone().filter(|at| text.kind(*at) != Some(TokenKind::Symbol)).map(|at| text.key(at)).collect();
    let is_plain = |at: &usize| !text.is_within(*at, term::SMALL) || text.key(*at) == "id";
    let plain: Vec<&str> = tokens.clone().filter(is_plain).map(|at| words::without_possessive(text.raw(at))).collect();
    let role = Role::named(&plain.join(" "));
    let with = |test: &dyn Fn(&Slot) -> bool| -> Vec<usize> {
        (0..).zip(slots).filter(|(_, slot)| test(slot)).map(|(index, _)| index).collect()
    };
    let exact = with(&|slot| !key.is_empty() && slot.key == key);
    if !exact.is_empty() {
        return (role, exact);
    }
    let mut said = words::of_message(text, tokens.clone());
    said.retain(|word| !word.stem.is_empty());
    // A number or an address among the words makes them more than a name.
    let is_only_words = tokens.clone().all(|at| text.is_word(at));
    let has_words = |slot: &Slot| {
        is_only_words
            && said.iter().all(|word| slot.likeness(word) > Likeness::None)
            && said.iter().any(|word| word.likeness(&slot.caption) >= Likeness::SameTopic)
    };
    let is_named =
        |slot: &Slot| slot.twin_of.is_none() && role.map_or_else(|| has_words(slot), |role| role == slot.role);
    let score = |slot: &Slot| {
        let likeness: usize = said.iter().map(|word| slot.likeness(word) as usize).sum();
        2 * likeness + usize::from(role.is_none() && slot.caption.len() <= said.len())
    };
    // Whose detail it is, is for the clause to say, so each party keeps its best.
    let named: Vec<(&Slot, usize)> =
        slots.iter().filter(|slot| is_named(slot)).map(|slot| (slot, score(slot))).collect();
    let is_best = |slot: &Slot, own: usize| {
        named.iter().all(|(other, score)| *score <= own || (role.is_some() && other.party != slot.party))
    };
    let found = with(&|slot| named.iter().any(|(other, own)| other.name() == slot.name() && is_best(slot, *own)));
    if found.is_empty() && role.is_some() { (role, with(&has_words)) } else { (role, found) }
}

pub(super) fn labels(message: &Message) -> Vec<Label> {
    let text = &message.text;
    let mut labels: Vec<Label> = Vec::new();
    for end in 1..text.len() {
        if labels.len() == MOST_LABELS {
            break;
        }
        let last = labels.last();
        let earliest = last.map_or(0, |last| last.value.start + usize::from(last.link != Link::Heading));
        // Inside a note, only a heading or a new sentence with a plain detail ends it.
        let ends_note = |label: &Label| {
            let pause = text.pause(label.tokens.start);
            (label.link == Link::Heading && pause != Pause::None)
                || (pause >= Pause::Sentence && label.role < Role::Job)
        };
        let found = label_before(message, end, earliest)
            .filter(|label| last.is_none_or(|last| last.role != Role::Notes) || ends_note(label));
        // In `City - State College`, what follows the dash is the value whatever it looks like.
        let is_value = |label: &Label| {
            label.tokens.start == earliest
                && last.is_some_and(|last| last.link == Link::Heading)
                && text.pause(earliest) != Pause::Line
                && text.pause(end) != Pause::Colon
        };
        if let Some(label) = found.filter(|label| !is_value(label)) {
            if let Some(last) = labels.last_mut() {
                last.value.end = last.value.end.min(label.tokens.start);
            }
            labels.push(label);
        }
    }
    labels
}

/// The label whose last token is just before `end`.
fn label_before(message: &Message, end: usize, earliest: usize) -> Option<Label> {
    let text = &message.text;
    let (link, value_start) = link_at(message, end)?;
    let starts_part = |at: usize| !text.runs_on(at);
    let nearest = end.saturating_sub(if link == Link::Bare && !text.is_unspaced(end - 1) { 3 } else { LONGEST_LABEL });
    let part = (nearest..end).rev().find(|at| starts_part(*at)).unwrap_or(nearest);
    (part.max(earliest)..end).find_map(|start| {
        // A label is taken whole: "project name" is not "name".
        let before = start.wrapping_sub(1);
        let follows_small = match link {
            Link::Bare => {
                [terms::POSSESSIVE, terms::CONJUNCTION, terms::CORRECTION].iter().any(|term| text.follows(start, *term))
                    || text.key(before) == "with"
            }
            _ => {
                text.is_within(before, term::SMALL)
                    || text.follows(start, terms::EDIT)
                    || text.follows(start, terms::CORRECTION)
                    || words::is_kana(text, before)
            }
        };
        let follows_value = earliest > 0
            && if link == Link::Bare {
                message.is_unknown(before)
            } else {
                text.pause(end) == Pause::Colon && start + 1 == end
            };
        let is_whole = starts_part(start) || message.span_at(before).is_some() || follows_small || follows_value;
        // In "3 nights - 2 adults", the noun is the first number's.
        let is_counted =
            earliest == 0 && text.pause(end) == Pause::Dash && text.runs_on(start) && text.is_digits(before);
        if !is_whole || is_counted || text.is_attached(start) || !message.is_plain(start) {
            return None;
        }
        let (role, slots) = meaning(message, start..end, link)?;
        // "Meu nome é" and "mon nom est" give the whole name, though their noun alone is a part of it.
        let cue = text
            .find_before(value_start, terms::NAME_BEFORE)
            .filter(|cue| cue.start <= start && cue.is(terms::SURE_NAME_BEFORE));
        let (role, slots) =
            if cue.is_some() && role <= Role::LastName { (Role::FullName, Vec::new()) } else { (role, slots) };
        // In "two rooms and they must be quiet", the verb is the pronoun's.
        if link == Link::Verb && end > start + 1 && text.is(end - 2, terms::CONJUNCTION) && text.is_small(end - 1) {
            return None;
        }
        // "The hotel is in Leeds" and "a salon that is unisex" name neither.
        let is_thing = matches!(role, Role::Other | Role::Company | Role::FullName)
            && !slots.is_empty()
            && !slots.iter().any(|index| {
                message.slot(*index).is_some_and(|slot| slot.field.kind.has_options() || takes_places(slot))
            });
        let is_described = (text.is(value_start, terms::PLACE) && !text.is_capital(value_start))
            || text.is(end - 1, terms::TALK)
            || text.is(end - 1, terms::QUESTION)
            || text.skip(end, terms::QUESTION) > value_start;
        if link == Link::Verb
            && is_thing
            && is_described
            && text.find(value_start, terms::PLACE).is_none_or(|cue| !cue.is(terms::CALLED))
        {
            return None;
        }
        let value_end = match role {
            Role::Notes => text.len(),
            // An address may run over several lines.
            Role::Street => {
                (value_start + 1..text.len()).find(|at| text.pause(*at) == Pause::Sentence).unwrap_or(text.len())
            }
            _ => message.sentence_end(value_start),
        };
        Some(Label { tokens: start..end, value: value_start..value_end, role, slots, link })
    })
}

/// How a label that ends at `end` would be joined to its value, and where that would start.
fn link_at(message: &Message, end: usize) -> Option<(Link, usize)> {
    let text = &message.text;
    if message.span_at(end).is_some_and(|span| span.tokens.start < end) {
        return None;
    }
    match text.pause(end) {
        Pause::Colon | Pause::Dash => return Some((Link::Heading, end)),
        Pause::Line if text.gap(end).contains([':', '：']) => return Some((Link::Heading, end)),
        Pause::None if !text.is_attached(end) => {}
        _ => return None,
    }
    let clause = message.clause(end).tokens.start.max(end.saturating_sub(LONGEST_CHANGE))..end;
    let is_change = || message.is_correction || text.has(clause, terms::EDIT);
    if let Some(verb) = text.find(end, terms::IS).or(text.find(end, terms::BECOMES).filter(|_| is_change())) {
        return Some((Link::Verb, verb.end)).filter(|_| verb.end < text.len());
    }
    if text.follows(end, terms::LINKING) {
        return Some((Link::Verb, end));
    }
    // "My name's Priya".
    if words::is_possessive(text.raw(end - 1)) && !text.is_small(end - 1) {
        return Some((Link::Verb, end));
    }
    let has_digits = text.is_digits(end) || (text.is_digits(end + 1) && text.is_attached(end + 1));
    let is_name = text.is_capital(end)
        && (!text.is_capital(end - 1) || text.has_setting(Setting::CapitalNouns) || !text.runs_on(end - 1));
    let is_casual = text.is_word(end) && !text.is_unspaced(end) && message.is_unknown(end) && !text.is_capital(end - 1);
    ((has_digits || is_name || is_casual) && text.is_word(end - 1) && !text.is_small(end - 1) && !text.is_small(end))
        .then_some((Link::Bare, end))
}

/// "BA117", "88213".
fn is_code(text: &Text, at: usize) -> bool {
    if text.is_digits(at) { text.key(at).len() > 3 } else { text.is_digits(at + 1) && text.is_attached(at + 1) }
}

/// The role and the slots that the tokens name, if they are a label at all.
fn meaning(message: &Message, tokens: Range<usize>, link: Link) -> Option<(Role, Vec<usize>)> {
    let text = &message.text;
    let (role, slots) = slots_named(text, tokens.clone(), message.slots);
    let Some(slot) = slots.first().and_then(|index| message.slots.get(*index)) else {
        return role
            .filter(|role| *role < Role::Notes && *role != Role::Unit && link > Link::Bare)
            .map(|role| (role, slots));
    };
    let is_named = role.is_some();
    let role = if role == Some(Role::FullName) && slot.role <= Role::LastName { Role::FullName } else { slot.role };
    let is_exact = slot.key == tokens.clone().map(|at| text.key(at)).collect::<String>();
    let is_checked = slot.field.kind.has_options() || (Role::Date..Role::YesNo).contains(&role);
    let is_label = match (role, link) {
        (Role::Unit | Role::Notes, Link::Bare) | (Role::YesNo, Link::Bare | Link::Verb) => false,
        (_, Link::Heading) => true,
        // These captions are also the first word of the street's name.
        (Role::Street, Link::Bare) if matches!(text.key(tokens.start), "rue" | "calle" | "rua") => false,
        // Before a number or a choice, the field's name is evidence enough without being a label.
        (_, Link::Bare) => {
            !is_checked
                && (is_named
                    || is_exact
                    || slot.field.private
                    || (slot.caption.len() == 1 && is_code(text, tokens.end)))
                && !(text.is_capital(tokens.start)
                    && text.runs_on(tokens.start)
                    && !text.has_setting(Setting::CapitalNouns))
        }
        // In prose, one word in common with a long caption is chance.
        (_, Link::Verb) => {
            role.is_specific()
                || is_exact
                || is_checked
                || slot.field.private
                || slot.caption.len() <= 2 * words::of_message(text, tokens).len()
        }
    };
    is_label.then_some((role, slots))
}
