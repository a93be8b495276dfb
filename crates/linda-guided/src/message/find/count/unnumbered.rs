//! Counts that are said with no number: "no children", and the "a room" of "a room for two adults".

use std::ops::Range;

use linda_text::term;

use super::{Count, takes_numbers};
use crate::message::analysis::Message;
use crate::message::claim::{Claim, Proposal, SURE};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word};

pub fn unnumbered(message: &Message, counts: &[Count]) -> Vec<Claim> {
    let said = words::of_message(&message.text, 0..message.text.len());
    let nouns = said.iter().filter(|noun| noun.has(Topic::CHILD) || noun.has(Topic::ROOM));
    nouns.filter_map(|noun| unnumbered_noun(message, counts, noun)).collect()
}

fn unnumbered_noun(message: &Message, counts: &[Count], noun: &Word) -> Option<Claim> {
    let (text, next) = (&message.text, noun.at + 1);
    let is_its_field = |slot: &Slot| {
        slot.role != Role::Age
            && takes_numbers(slot)
            && slot.caption.len() == 1
            && slot.likeness(noun) >= Likeness::SameTopic
    };
    let (index, _) = message.candidates().find(|(_, slot)| is_its_field(slot))?;
    let is_adjective = |at: &usize| !text.is_small(*at) && message.span_at(*at).is_none() && text.runs_on(*at);
    let first = (noun.at.saturating_sub(3)..noun.at).rev().find(|at| !is_adjective(at)).unwrap_or(noun.at);
    // "Double room for 3 nights".
    let is_one_of_a_kind = text.follows(noun.at, terms::ROOM_KIND) && !text.key(noun.at).ends_with('s');
    // "A child seat" counts no child.
    let is_modifier = text.runs_on(next)
        && (message.is_unknown(next) || text.is(next, terms::TOPIC))
        && !text.is_small(next)
        && !text.key(next).ends_with("ing");
    let (tokens, count) = match () {
        () if is_modifier || message.span_at(first).is_some() => return None,
        () if first + 1 == noun.at && message.is_negation(first) => (first..next, "0"),
        () if text.is(first, term::ONE) && (noun.has(Topic::CHILD) || is_booked(message, counts, first..noun.at)) => {
            (first..first + 1, "1")
        }
        () if is_one_of_a_kind && !text.is(first, terms::POSSESSIVE) => (noun.at..next, "1"),
        () => return None,
    };
    Some(Claim::new(tokens, index, Proposal::Text(count.into()), SURE).preferred(-SURE))
}

/// Whether "a room" is one that the visitor books: they open with it, or say of what kind, for whom or for how long.
/// `lead` are the article and the adjectives.
fn is_booked(message: &Message, counts: &[Count], lead: Range<usize>) -> bool {
    let text = &message.text;
    let is_described = text.has(lead.start..lead.end + 2, terms::ROOM_KIND);
    let is_party = |count: &Count| {
        [Topic::PEOPLE, Topic::ADULT, Topic::NIGHT].iter().any(|topic| words::has(&count.nouns, *topic))
            || (count.nouns.is_empty() && words::has(&count.cues, Topic::GROUP))
    };
    lead.start == 0 || is_described || counts.iter().any(is_party)
}
