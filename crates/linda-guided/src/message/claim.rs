//! A guess that some tokens are a field's value, and the evidence for it.

use std::ops::Range;

use linda_form::FieldValue;
use linda_text::{Date, Precision, Span, Value, term};

use super::analysis::Message;
use super::clause::Mood;
use super::find::takes_past;
use super::label::Link;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word};

/// With this much evidence a value is written.
pub const SURE: i32 = 4;
/// With this much, the visitor is asked whether it is meant.
pub const PLAUSIBLE: i32 = 3;
/// The message names the field before the value.
pub const LABELLED: i32 = 14;
/// Words such as "my name is" announce it.
pub const ANNOUNCED: i32 = 10;
/// The value is of the kind that the open question asks for.
pub const ASKED: i32 = 5;
/// Two claims whose ranks differ by less are too close to choose between.
pub const MARGIN: i32 = 2;

#[derive(Clone, PartialEq)]
pub enum Proposal {
    Text(String),
    /// Text for several slots, by their numbers: the parts of a name or of an address.
    Parts(Vec<(usize, String)>),
    /// The readings of a date or a time that has more than one.
    Readings(Vec<String>),
    /// An option's label, and whether it is wanted or turned down.
    Option(String, bool),
    Exact(FieldValue),
    /// The tokens are for this field, and it cannot take them.
    Misfit,
    /// An answer that the field's list does not offer.
    Unlisted(String),
    Secret,
    /// The tokens are for no field of this form.
    Nothing,
}

#[derive(Clone)]
pub struct Claim {
    pub tokens: Range<usize>,
    /// `None` for tokens that are only set aside.
    pub slot: Option<usize>,
    pub proposal: Proposal,
    /// Why to believe that the tokens are this field's value.
    pub evidence: i32,
    /// Why to prefer this field to another that has as much evidence.
    pub preference: i32,
    /// The visitor named the field, answered for it or corrected it.
    pub is_explicit: bool,
}

impl Claim {
    pub fn new(tokens: Range<usize>, slot: usize, proposal: Proposal, evidence: i32) -> Self {
        Self { tokens, slot: Some(slot), proposal, evidence, preference: 0, is_explicit: false }
    }

    /// Keeps the tokens from any claim with less evidence.
    pub fn set_aside(tokens: Range<usize>, proposal: Proposal, evidence: i32) -> Self {
        Self { slot: None, ..Self::new(tokens, 0, proposal, evidence) }
    }

    pub fn preferred(mut self, preference: i32) -> Self {
        self.preference += preference;
        self
    }

    pub fn explicit(self) -> Self {
        Self { is_explicit: true, ..self }
    }

    pub fn rank(&self) -> i32 {
        self.evidence + self.preference
    }

    /// Adds what a label, the open question or a correction says of a value that was found by its own looks. With
    /// `may_answer`, nothing about the value speaks against its being the answer.
    pub fn in_conversation(mut self, message: &Message, may_answer: bool) -> Self {
        let Some(index) = self.slot else { return self };
        let label = message.label_at(self.tokens.start).filter(|label| {
            let is_first = (label.value.start..self.tokens.start).all(|at| message.span_at(at).is_none());
            let is_near = message.clause(label.value.start).tokens.end > self.tokens.start && is_first;
            let is_list = message.slot(index).is_some_and(|slot| slot.field.kind.is_multiple());
            is_near || is_list
        });
        if label.is_some_and(|label| label.slots.contains(&index)) {
            self.evidence += LABELLED;
            return self.explicit();
        }
        let is_latest = message.is_correction && message.focus.latest.contains(&index);
        let is_asked = message.focus.asked == Some(index);
        if may_answer && (is_latest || is_asked) {
            self.evidence += ASKED;
            self.is_explicit = true;
        }
        self
    }
}

/// What `words` add to the evidence for `slot`.
pub fn support(words: &[Word], slot: &Slot) -> i32 {
    let weight = |word: &Word| match slot.likeness(word) {
        Likeness::None => 0,
        Likeness::Related => 2,
        Likeness::SameTopic => 4,
        Likeness::SameWord => 6,
    };
    words.iter().map(weight).sum::<i32>().min(10)
}

/// Whether a personal detail at `at` may go to `slot`: the visitor's to theirs, and anyone else's to that party's.
pub fn is_owner(message: &Message, at: usize, index: usize) -> bool {
    let Some(slot) = message.slot(index) else { return false };
    let is_in_focus = message.focus.asked == Some(index) || is_beside_asked(message, slot);
    let is_named = message
        .label_at(at)
        .is_some_and(|label| label.slots == [index] && message.text.has(label.tokens.clone(), terms::PARTY));
    let is_birth = (Role::Birth..=Role::Age).contains(&slot.role);
    let is_self = message
        .text
        .find_before(at, terms::NAME_BEFORE)
        .is_some_and(|cue| [terms::SPEAKER, terms::POSSESSIVE].iter().any(|term| message.text.is(cue.start, *term)));
    // A form about a child that has only the parent's email, or only the child's birthday, is filled in by the parent.
    let is_only_one = || {
        let is_alike = |other: &Slot| other.role == slot.role || other.role.max(slot.role) <= Role::LastName;
        asks_for_child(message) && !message.slots.iter().any(|other| other.party.is_none() && is_alike(other))
    };
    match (message.clause(at).party.as_ref().filter(|(_, from)| *from < at), slot.party.as_deref()) {
        (None, None) => true,
        (None, Some(terms::PARENT)) if (is_self || slot.role > Role::LastName) && !is_birth && is_only_one() => true,
        (None, Some(terms::CHILD)) if is_birth && is_only_one() => true,
        (None, Some(_)) => (is_in_focus && !is_self) || is_named,
        // "My son is 6, kim@acme.io".
        (Some((said, from)), None) if said == terms::CHILD && *from < message.clause(at).tokens.start && !is_birth => {
            matches!(slot.role, Role::Email | Role::Phone) && asks_for_child(message)
        }
        (Some(_), None) => is_birth && is_about_forms_child(message, at),
        (Some((said, _)), Some(own)) => {
            said == own || is_in_focus || is_named || (own == terms::CHILD && is_about_forms_child(message, at))
        }
    }
}

/// Whether the clause is about a child, or a "he" or "she", on a form that asks for a child's name.
fn is_about_forms_child(message: &Message, at: usize) -> bool {
    message.clause(at).party.as_ref().is_some_and(|(said, _)| said == terms::CHILD || said.is_empty())
        && asks_for_child(message)
}

/// Whether the clause is about a "he" or "she", on a form that asks about a pet.
pub fn is_about_forms_pet(message: &Message, at: usize) -> bool {
    message.clause(at).party.as_ref().is_some_and(|(said, _)| said.is_empty())
        && message.slots.iter().any(|slot| slot.is_about(Topic::PET) && slot.role != Role::YesNo)
}

fn asks_for_child(message: &Message) -> bool {
    message.slots.iter().any(|slot| slot.role <= Role::LastName && slot.party.as_deref() == Some(terms::CHILD))
}

/// Whether it is about the same person, or part of the same address, as the question.
fn is_beside_asked(message: &Message, slot: &Slot) -> bool {
    message.asked().is_some_and(|asked| {
        let is_grouped = asked.party.is_some() || asked.field.section.is_some();
        is_grouped && asked.party == slot.party && asked.field.section == slot.field.section
    })
}

/// Applies what holds for every claim: the mood of its clause, and the state of its field. `None` rules it out.
pub fn weigh(mut claim: Claim, message: &Message) -> Option<Claim> {
    let Some((index, slot)) = claim.slot.and_then(|index| Some((index, message.slot(index)?))) else {
        return Some(claim);
    };
    let at = claim.tokens.start;
    let label = message.label_at(at).filter(|label| label.slots.contains(&index));
    let is_asked = message.focus.asked == Some(index);
    let is_verbatim = slot.role == Role::Notes || label.is_some_and(|label| label.link == Link::Heading);
    let is_moment = matches!(slot.role, Role::Date | Role::Time) && is_asked;
    let clause = message.clause(at);
    let is_theirs = (clause.party.is_some() && (slot.party.is_some() || (slot.is_recipient && is_asked)))
        || is_about_forms_child(message, at)
        || (is_about_forms_pet(message, at) && slot.role > Role::Notes);
    let has_specifics = || message.spans.iter().any(|span| clause.tokens.contains(&span.tokens.start));
    let says = |term| message.text.has(clause.tokens.clone(), term);
    let asks_for_earnings = || message.slots.iter().any(|slot| slot.is_earned);
    let is_ahead = matches!(&claim.proposal, Proposal::Text(day) if Date::from_iso(day) > Some(message.scene.today));
    match clause.mood {
        _ if is_verbatim => {}
        // "My current rent is 1800" sets no maximum.
        _ if slot.is_sought
            && says(terms::PRESENT)
            && !says(terms::SOUGHT)
            && !says(terms::FRAME)
            && slot.role == Role::Number =>
        {
            return None;
        }
        // "I earn $900 a month" is no monthly gift.
        _ if slot.role >= Role::Number && says(terms::EARNING) && !says(terms::WISH) && !asks_for_earnings() => {
            return None;
        }
        // "Is there anything under $500?" sets a limit, and no other amount.
        Mood::Inquiry if !slot.is_sought && message.span_at(at).is_some_and(Span::is_amount) => return None,
        Mood::Statement if is_asked && is_in_passing(&claim, message) => {
            claim.evidence = claim.evidence.min(PLAUSIBLE);
        }
        Mood::Statement => {}
        Mood::Past if is_moment && !is_ahead => {}
        Mood::Past | Mood::Report
            if label.is_some() || slot.role <= Role::LastName || (Role::Birth..=Role::Age).contains(&slot.role) => {}
        // A form that asks when something happened is about the past.
        Mood::Past | Mood::Report if message.slots.iter().any(|slot| takes_past(slot, message.scene.today)) => {}
        Mood::Report if message.is_correction || slot.role.is_specific() && !slot.role.is_address() => {}
        Mood::Report if (is_asked || message.focus.latest.contains(&index)) && is_bare_figure(&claim, message) => {}
        Mood::Past if is_moment => claim.evidence = claim.evidence.min(PLAUSIBLE),
        Mood::Report if is_asked => claim.evidence = claim.evidence.min(PLAUSIBLE),
        Mood::Remark if is_theirs => {}
        // "Do you have a double room on Friday?" says what is wanted, and "do you have a Pro plan?" does not.
        Mood::Inquiry
            if slot.is_open() && (!slot.field.kind.has_options() && slot.role != Role::YesNo || has_specifics()) => {}
        // "Does Friday work?"
        Mood::Closed if is_moment => {}
        Mood::Open if is_moment => claim.evidence = claim.evidence.min(PLAUSIBLE),
        _ => return None,
    }
    // What is only mentioned does not replace a value unasked.
    if !slot.is_open() && !message.is_correction && !claim.is_explicit && !message.stands_alone(&claim.tokens) {
        claim.evidence -= 1;
    }
    claim.is_explicit |= message.is_correction;
    claim.preference += 4 * i32::from(slot.is_open() != message.is_correction)
        + 2 * i32::from(is_beside_asked(message, slot))
        + 2 * i32::from(slot.field.required && slot.role.is_specific());
    Some(claim).filter(|claim| claim.evidence >= PLAUSIBLE)
}

/// Whether the message's only value, a weekday or a bare number, stands among words that have nothing to do with the
/// visitor or the form: "the match is on Saturday".
fn is_in_passing(claim: &Claim, message: &Message) -> bool {
    let (text, tokens) = (&message.text, &claim.tokens);
    let clause = &message.clause(tokens.start).tokens;
    let is_vague = |span: &Span| match &span.value {
        Value::Date(day) => day.precision == Precision::Weekday,
        Value::Number(number) => number.currency.is_none() && span.tokens.end == text.len(),
        _ => false,
    };
    let is_foreign = |word: &Word| {
        let idle = [terms::FILLER, terms::FILLER_AFTER, terms::LEAD_IN, terms::COMMAND];
        !word.has_topic() && !tokens.contains(&word.at) && !idle.iter().any(|term| text.is_within(word.at, *term))
    };
    let is_meant = [terms::SPEAKER, terms::FITTING].iter().any(|term| text.has(clause.clone(), *term));
    matches!(message.spans.as_slice(), [span] if span.tokens == *tokens && is_vague(span))
        && !(is_meant || message.has_purpose || message.is_correction)
        && message.options.is_empty()
        && clause.len() > tokens.len() + 1
        && words::of_message(text, clause.clone()).iter().any(is_foreign)
}

/// Whether the claim is on a number, a date or a time, and its clause says no more: "it was 4".
fn is_bare_figure(claim: &Claim, message: &Message) -> bool {
    let (tokens, mut clause) = (&claim.tokens, message.clause(claim.tokens.start).tokens.clone());
    message.span_at(tokens.start).is_some()
        && message.option_at(tokens.start).is_none()
        && message.stands_alone(&(tokens.start..message.text.skip(tokens.end, term::COUNTED)))
        && clause.all(|at| tokens.contains(&at) || (message.option_at(at).is_none() && message.span_at(at).is_none()))
}

/// The slot with that role which belongs with the slot `anchor`: the same person's, or part of the same address.
pub fn sibling(message: &Message, anchor: usize, test: &dyn Fn(&Slot) -> bool) -> Option<usize> {
    let own = message.slot(anchor)?;
    let alike = message.candidates().filter(|(_, slot)| test(slot) && slot.party == own.party);
    // Of two as near, the later is this one's, since a group starts with its street or its first name.
    let distance = |index: usize| if index < anchor { 2 * (anchor - index) + 4 } else { index - anchor };
    alike
        .min_by_key(|(index, slot)| (slot.field.section != own.field.section, distance(*index)))
        .map(|(index, _)| index)
}
