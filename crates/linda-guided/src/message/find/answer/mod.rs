//! Values that have no shape of their own, and are known only by their label or by the question that they answer.
//!
//! The open question never takes a message just because nothing else did: the words must look like its answer.
//! This file picks the field and the stretch of the message. [`bounds`] trims that to the value, [`likelihood`] judges
//! its words, and [`value`] makes the claim that suits the field.

mod bounds;
mod likelihood;
mod value;

use std::ops::Range;

use linda_text::Value;
use linda_text::fold::{clip, distance, squash};
use linda_text::name::{Name, is_given_name};

use self::bounds::skip_lead_in;
use self::value::for_slot;
use super::name::{extent, introduction, with_capitals};
use crate::message::analysis::Message;
use crate::message::claim::{ASKED, Claim, LABELLED, PLAUSIBLE, Proposal, SURE, is_owner};
use crate::message::label::{Label, Link};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;

/// Everything in a note is the note's.
const VERBATIM: i32 = 3 * LABELLED;

/// Why the tokens are thought to be for a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Label(Link),
    Question,
}

pub fn claims(message: &Message) -> Vec<Claim> {
    let mut claims: Vec<Claim> = message.labels.iter().flat_map(|label| for_label(message, label)).collect();
    let first_label = message.labels.first().map_or(message.text.len(), |label| label.tokens.start);
    match message.focus.asked.zip(message.asked()) {
        Some((index, slot)) if slot.role == Role::Notes => claims.extend(note(message, index)),
        _ if message.is_correction && !message.labels.is_empty() => {}
        _ if let Some((index, old)) = &message.replaced => claims.extend(replacement(message, *index, old)),
        _ if message.is_correction => claims.extend(correction(message, first_label)),
        Some((index, _)) => claims.extend(for_slot(message, index, 0..first_label, Source::Question)),
        None => {}
    }
    claims
}

fn for_label(message: &Message, label: &Label) -> Vec<Claim> {
    // The label's own words are no value: the "Team" of "team size" is no plan.
    let evidence = if label.link == Link::Bare { PLAUSIBLE } else { LABELLED };
    let own_words = Claim::set_aside(label.tokens.clone(), Proposal::Nothing, evidence);
    let mut claims = if label.tokens.is_empty() { Vec::new() } else { vec![own_words] };
    let at = label.value.start;
    let is_personal = label.role < Role::Notes;
    let slots: Vec<usize> =
        label.slots.iter().copied().filter(|index| !is_personal || is_owner(message, at, *index)).collect();
    let recipient = message.focus.asked.filter(|_| message.asked().is_some_and(|slot| slot.is_recipient));
    if let Some(index) = recipient.filter(|_| label.role == Role::FullName && message.clause(at).party.is_some()) {
        // "His name is Idris".
        claims.extend(for_slot(message, index, label.value.clone(), Source::Label(label.link)));
    } else if label.role == Role::FullName && are_names(message, &slots) {
        let tokens = extent(message, skip_lead_in(message, at, Source::Label(label.link)), label.link > Link::Bare);
        if !tokens.is_empty() {
            claims.extend(introduction(message, tokens, LABELLED));
        }
    } else if let Some(claim) = name_with_part(message, label) {
        claims.push(claim);
    } else if slots.is_empty() {
        let end = message.span_at(at).map_or_else(|| message.proper_noun(at, true).end, |span| span.tokens.end);
        // A town that has no field may still be followed by a country that has.
        claims.extend(
            (end > at && !label.role.is_address()).then(|| Claim::set_aside(at..end, Proposal::Nothing, LABELLED)),
        );
    } else {
        claims.extend(
            slots.iter().flat_map(|index| for_slot(message, *index, label.value.clone(), Source::Label(label.link))),
        );
    }
    claims
}

/// "My surname is Lindh", where one field holds the whole name.
fn name_with_part(message: &Message, label: &Label) -> Option<Claim> {
    if !label.slots.is_empty() || !matches!(label.role, Role::FirstName | Role::LastName) {
        return None;
    }
    let tokens = extent(message, skip_lead_in(message, label.value.start, Source::Label(label.link)), true);
    let (index, slot) = message.with_role(Role::FullName).find(|(index, _)| is_owner(message, tokens.start, *index))?;
    let held = slot.field.value.as_ref()?.to_text();
    let (Name { given, family, .. }, part) = (Name::split(&held, ""), with_capitals(message, tokens.clone()));
    let whole = match label.role {
        _ if tokens.is_empty() || held.is_empty() => return None,
        Role::FirstName if given.is_empty() => held.replacen(&family, &format!("{part} {family}"), 1),
        // One word is the family name, unless it is a first name or a misspelling of this one.
        Role::FirstName if family.is_empty() && !is_given_name(&given) && distance(&given, &clip(&part, 40)) > 2 => {
            format!("{part} {held}")
        }
        Role::FirstName => held.replacen(&given, &part, 1),
        _ if family.is_empty() => format!("{held} {part}"),
        _ => held.rsplit_once(&family).map(|(before, after)| format!("{before}{part}{after}"))?,
    };
    Some(Claim::new(tokens, index, Proposal::Text(whole), LABELLED).explicit())
}

fn are_names(message: &Message, slots: &[usize]) -> bool {
    slots.iter().filter_map(|index| message.slot(*index)).all(|slot| slot.role <= Role::LastName)
}

/// The whole message, where a note was asked for and the message is not plainly about another field.
fn note(message: &Message, index: usize) -> Option<Claim> {
    let text = &message.text;
    let starts_with_label = message.labels.first().is_some_and(|label| {
        label.tokens.start == 0 && (label.link == Link::Heading || text.len() <= 8 && label.role < Role::Notes)
    });
    let is_detail =
        text.len() <= 8 && message.spans.iter().any(|span| matches!(span.value, Value::Email(_) | Value::Phone(_)));
    let is_short_correction = message.is_correction && text.len() <= 10;
    let evidence = match () {
        // It is as likely put to Linda, unless the field is there for questions.
        () if is_question(message) && !message.slot(index)?.says(terms::INVITING, message.scene.languages) => PLAUSIBLE,
        () if is_detail || is_short_correction => SURE,
        () => VERBATIM,
    };
    let claim = Claim::new(0..text.len(), index, Proposal::Text(text.source().trim().to_owned()), evidence).explicit();
    (!starts_with_label).then(|| claim.preferred(if evidence == SURE { -SURE } else { 0 }))
}

/// Whether the message is one sentence that asks something, or asks for something.
fn is_question(message: &Message) -> bool {
    let (text, end) = (&message.text, message.text.len());
    let opening = text.find(text.skip(0, terms::FILLER), terms::REQUEST).or(text.find(0, terms::REQUEST));
    let is_marked = text.gap(end).contains(['?', '？', '؟']) || text.find_before(end, terms::QUESTION_END).is_some();
    message.sentence_end(0) == end && (is_marked || opening.is_some())
}

/// "It's Jayne, not Jane" and "not Jane, Jayne".
fn replacement(message: &Message, index: usize, old: &Range<usize>) -> Vec<Claim> {
    let sides = [0..old.start, old.end..message.text.len()]
        .into_iter()
        .filter(|side| side.clone().any(|at| message.is_unknown(at)));
    sides.flat_map(|side| for_slot(message, index, side, Source::Label(Link::Verb))).collect()
}

/// "Sorry, I meant Acme Corp" is about the text that was given last, and "actually it's Acme" may also be the answer.
fn correction(message: &Message, end: usize) -> Vec<Claim> {
    let text = &message.text;
    let start = skip_lead_in(message, 0, Source::Question);
    let cue = (0..start)
        .filter_map(|at| text.find(at, terms::CORRECTION))
        .max_by_key(|cue| cue.is(terms::CORRECTION_OF_LATEST));
    let said = squash(text.slice(start..end));
    let latest = &message.focus.latest;
    let is_name = latest.iter().all(|index| message.slot(*index).is_some_and(|slot| slot.role <= Role::Honorific));
    let last = latest.first().copied().filter(|_| latest.len() == 1 || is_name);
    let slots: Vec<usize> = match latest.iter().copied().find(|index| is_respelled(message, *index, &said)) {
        Some(index) => vec![if is_name { last.unwrap_or(index) } else { index }],
        None if message.is_starred() || cue.is_some_and(|cue| cue.is(terms::CORRECTION_OF_LATEST)) => {
            last.into_iter().collect()
        }
        None if cue.is_some() => last.into_iter().chain(message.focus.asked).collect(),
        None => message.focus.asked.into_iter().collect(),
    };
    // What fits a list or has a shape corrects the field that it fits.
    if message.is_option(&(start..message.clause(start).tokens.end.min(end).max(start + 1)))
        || message.option_at(start).is_some_and(|mention| !mention.is_partial && message.stands_alone(&mention.tokens))
    {
        return Vec::new();
    }
    let claims = slots.iter().flat_map(|index| for_slot(message, *index, 0..end, Source::Question));
    // Neither field is preferred for being filled or empty.
    claims
        .filter(|claim| claim.proposal != Proposal::Misfit)
        .map(|claim| {
            let is_open = claim.slot.and_then(|index| message.slot(index)).is_some_and(Slot::is_open);
            Claim { evidence: claim.evidence.min(ASKED), ..claim }.preferred(if is_open { 0 } else { -4 })
        })
        .collect()
}

/// Whether `said`, which is squashed, is the slot's value with more words or with a slip mended.
fn is_respelled(message: &Message, index: usize, said: &str) -> bool {
    let held = message.slot(index).and_then(|slot| slot.field.value.as_ref());
    let held = held.map(|value| squash(&value.to_text())).unwrap_or_default();
    (3..64).contains(&held.len())
        && said.len() < 64
        && (said.contains(&held) || distance(said, &held) <= 1 + held.len() / 4)
}
