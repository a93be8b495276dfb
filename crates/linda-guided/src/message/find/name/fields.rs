//! Giving a name that has been found to the form's fields, whole or in parts.

use std::ops::Range;

use linda_text::name::{self, Name};
use linda_text::{Setting, TokenKind};

use super::is_name_asked;
use crate::message::analysis::Message;
use crate::message::claim::{ANNOUNCED, ASKED, Claim, Proposal, SURE, is_owner, sibling};
use crate::message::find::work;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;

/// A name's claims, and those of the job and the company that go with it.
pub fn introduction(message: &Message, tokens: Range<usize>, evidence: i32) -> Vec<Claim> {
    let is_booked_under = tokens.len() == 1
        && message.text.find_before(tokens.start, terms::NAME_BEFORE).is_some_and(|cue| cue.is(terms::BOOKED_UNDER));
    let mut claims = if is_booked_under && message.has_role(Role::FirstName) && !is_name_asked(message) {
        for_either_part(message, &tokens, evidence)
    } else {
        let anchors = message
            .candidates()
            .filter(|(index, slot)| is_anchor(message, *index, slot) && is_owner(message, tokens.start, *index));
        anchors.map(|(index, slot)| for_anchor(message, &tokens, index, slot, evidence)).collect()
    };
    claims.push(Claim::set_aside(tokens.clone(), Proposal::Nothing, evidence.min(SURE) - 1));
    claims.extend(work::beside_name(message, &tokens));
    claims
}

/// One name may be the first or the last.
fn for_either_part(message: &Message, tokens: &Range<usize>, evidence: i32) -> Vec<Claim> {
    let slots = message
        .candidates()
        .filter(|(_, slot)| matches!(slot.role, Role::FirstName | Role::LastName) && slot.party.is_none());
    let name = Proposal::Text(with_capitals(message, tokens.clone()));
    slots.map(|(index, _)| Claim::new(tokens.clone(), index, name.clone(), evidence)).collect()
}

/// Whether the slot stands for all of one person's name fields: the full name, or else the first name, or else the last.
fn is_anchor(message: &Message, index: usize, slot: &Slot) -> bool {
    const ANCHORS: [Role; 3] = [Role::FullName, Role::FirstName, Role::LastName];
    let is_beside = |role: &Role| {
        sibling(message, index, &|other| other.role == *role && other.field.section == slot.field.section).is_some()
    };
    ANCHORS.contains(&slot.role) && !ANCHORS.iter().take_while(|role| **role != slot.role).any(is_beside)
}

fn for_anchor(message: &Message, tokens: &Range<usize>, index: usize, slot: &Slot, evidence: i32) -> Claim {
    let is_asked = is_name_asked(message)
        && message.asked().is_some_and(|asked| asked.party == slot.party && asked.field.section == slot.field.section);
    let is_announced = evidence >= ANNOUNCED && !tokens.clone().any(|at| message.is_in_address(at));
    let evidence = evidence + if is_asked { ASKED } else { 0 };
    Claim {
        is_explicit: is_asked || is_announced || message.label_at(tokens.start).is_some(),
        ..Claim::new(tokens.clone(), index, name_parts(message, tokens, index), evidence)
    }
}

fn name_parts(message: &Message, tokens: &Range<usize>, anchor: usize) -> Proposal {
    let written = with_capitals(message, tokens.clone());
    let mut name = Name::split(&name::given_first(&written), message.email());
    let with_role = |role| sibling(message, anchor, &|slot| slot.role == role);
    let is_family_asked = message.asked().is_some_and(|slot| slot.role == Role::LastName);
    if is_family_asked && name.family.is_empty() {
        name.family = std::mem::take(&mut name.given);
    }
    let language = message.text.language();
    if language.has_setting(Setting::TwoSurnames) && !name.family.contains(' ') {
        let (middle, last) = name.middle.rsplit_once(' ').unwrap_or(("", &name.middle));
        if !last.is_empty() && language.label_of(last, terms::GIVEN_NAME).is_none() {
            (name.family, name.middle) = (format!("{last} {}", name.family), middle.to_owned());
        }
    }
    let given = if with_role(Role::MiddleName).is_some() { name.given.clone() } else { name.given_names() };
    // A doctor or a referee keeps their title where no field takes it.
    let is_titled =
        message.slot(anchor).is_some_and(|slot| slot.party.is_some()) && with_role(Role::Honorific).is_none();
    let parts = [
        (Role::Honorific, name.honorific),
        (Role::FullName, if is_titled { written } else { name.full }),
        (Role::FirstName, given),
        (Role::MiddleName, name.middle),
        (Role::LastName, name.family),
    ];
    Proposal::Parts(parts.into_iter().filter_map(|(role, part)| Some((with_role(role)?, part))).collect())
}

/// The tokens, with capitals if they have none. Quotes keep them as they are.
pub fn with_capitals(message: &Message, tokens: Range<usize>) -> String {
    let (text, written) = (&message.text, message.written(tokens.clone()));
    let is_quoted = text.gap(tokens.start).ends_with(['"', '“', '„', '«']);
    if written.contains(char::is_uppercase) || is_quoted || text.kind(tokens.start) == Some(TokenKind::Url) {
        return written;
    }
    let cased = name::capitalize(&written);
    match (text.find_before(tokens.end, terms::LEGAL_FORM), cased.rsplit_once(' ')) {
        (Some(form), Some((rest, last))) => {
            format!("{rest} {}{}", form.label(), if last.ends_with('.') { "." } else { "" })
        }
        _ => cased,
    }
}
