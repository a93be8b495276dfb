//! The value for a field that is already known, because it was asked for or named.

use std::ops::Range;

use linda_form::choice::{self, Match};
use linda_form::text::{digits, squash};
use linda_form::{FieldValue, Kind};

use super::Reader;
use crate::role::Role;
use crate::slot::Slot;
use crate::text::{Pause, REACH};
use crate::vocabulary::{CHATTER, LEGAL_FORMS, NEGATION, place_in};

const LEAD_IN: &str = "sure|ok|okay|yes|yeah|oh|um|well|hi|hello|hey|actually|sorry|please|its|it is|thats|that is|\
    that would be|it would be|it should be|make it|make that|i meant|i guess|i think|probably|called|named|you can put|\
    just put|put|use";
/// They show that the visitor is talking, and not giving a name or a code.
const TALK: &str = "i|im|id|ive|ill|you|we|wed|were|weve|me|my|dont|cant|why|what|how|is|are|this|want|need";

impl Reader<'_> {
    /// Takes the whole message where it can only be the answer: an option's own label, a note, or a secret.
    pub(super) fn whole_answer(&mut self) -> bool {
        let Some(slot) = self.asked() else { return false };
        let all = 0..self.text.len();
        let message = self.text.verbatim(all.clone());
        self.is_explicit = true;
        if slot.field.private && self.text.len() == 1 && self.text.is_free(0) {
            self.out.has_secret = true;
        } else if let Some(option) = slot.field.choices().iter().find(|option| option.label == message) {
            self.put(slot, FieldValue::Text(option.label.clone()));
        } else if slot.role == Role::Notes && !self.is_correction {
            let start = self.text.end(0, Pause::Colon);
            let is_labelled =
                self.text.pause_before(start) == Pause::Colon && Role::named(self.text.slice(0..start)).is_some();
            let is_detail = self.text.len() <= 6 && self.spots.iter().any(|spot| spot.role < Role::Company);
            if !is_labelled && !is_detail {
                self.put(slot, FieldValue::Text(message.to_owned()));
            }
        }
        self.is_explicit = false;
        self.out.has_secret || self.out.has(slot.name())
    }

    /// Takes what the other rules have left as the answer to the question.
    pub(super) fn answer(&mut self) {
        let Some((index, slot)) = self.asked.zip(self.asked()).filter(|(_, slot)| !self.out.has(slot.name())) else {
            return;
        };
        let is_text = !slot.field.kind.has_options() && shape_of(slot.role).is_none();
        let role = if slot.starts_whole_name(self.slots) { Role::FullName } else { slot.role };
        let text = &self.text;
        // "OK" may be a state, and "Yes Bank" starts with no courtesy.
        let is_literal =
            text.len() == 1 || (is_text && text.is(0, "yes|hello") && text.runs_on(1) && text.is_capital(1));
        let start = if matches!(role, Role::YesNo | Role::Notes) || is_literal { 0 } else { text.past(0, LEAD_IN) };
        let mut first_part = start..text.end(start, Pause::Comma);
        let is_remark = role < Role::Notes
            && text.len() > 1
            && first_part
                .clone()
                .all(|at| text.is_small(at) || (text.is(at, CHATTER) && !(at > 0 && text.is_capital(at))));
        let is_second_thought =
            self.is_correction && (!self.out.is_empty() || text.has(0..start + 1, "make|meant|change|switch|update"));
        let is_other_matter = is_remark || is_second_thought || !first_part.all(|at| text.is_free(at));
        let is_question = text.is_in_question(start) && text.is_small(start);
        if (is_text && is_other_matter) || is_question || slot.field.private || self.out.misfit.is_some() {
            return;
        }
        self.is_explicit = true;
        self.value(role, &[index], start..self.text.len(), role == Role::Other);
        self.is_explicit = false;
    }

    /// Reads a value with that role from the start of `words`, for the slots `found`. False if there is none.
    pub(super) fn value(&mut self, role: Role, found: &[usize], words: Range<usize>, is_whole: bool) -> bool {
        let slot = self.slot(found.first());
        if slot.is_some_and(|slot| slot.field.private) {
            let end = self.text.end(words.start, Pause::Comma).min(words.end);
            self.out.has_secret |= self.text.is_free(words.start);
            self.text.take(words.start..end);
            return true;
        }
        let start = self.text.past(words.start, "called|named|actually|now");
        let is_whole_date = self.spot_at(start).is_some_and(|spot| spot.day.is_some());
        match (role, slot) {
            (Role::BirthDay | Role::BirthMonth | Role::BirthYear, _) if is_whole_date => {
                self.shaped_value(Role::Birth, &[], words)
            }
            (_, Some(slot)) if slot.field.kind == Kind::File => false,
            (Role::YesNo, Some(slot)) => self.yes_or_no(slot, words),
            (_, Some(slot)) if slot.field.kind.has_options() => self.option(slot, found, words),
            (Role::FullName, _) => self.introduction(start, true),
            (Role::Street, _) => self.address(self.text.past(start, "at"), words.end, found),
            (Role::Notes, _) => {
                let note = self.text.verbatim(words.clone()).trim_end_matches([',', ';']);
                let unquoted = note.strip_prefix(['"', '“']).and_then(|note| note.strip_suffix(['"', '”']));
                self.put_text(found, unquoted.unwrap_or(note));
                self.text.take(words);
                true
            }
            _ if shape_of(role).is_some() => self.shaped_value(role, found, words),
            _ => self.short_text(role, found, start..words.end, is_whole),
        }
    }

    fn shaped_value(&mut self, role: Role, found: &[usize], words: Range<usize>) -> bool {
        let fits = |at: usize| {
            let spot = self.spot_at(at).filter(|spot| Some(spot.role) == shape_of(role) && spot.words.start == at)?;
            (self.text.is_free(at) && !self.text.follows(at, "not")).then(|| spot.clone())
        };
        if let Some(spot) = words.clone().take(REACH).find_map(fits) {
            return self.put_spot(role, found, &spot);
        }
        // The page is the judge of a short phone number, and a text field may take "next spring" or "no limit".
        let end = self.text.end(words.start, Pause::Comma).min(words.end);
        let value = self.text.slice(words.start..end);
        let is_open = self.slot(found.first()).is_some_and(|slot| slot.field.kind == Kind::Text);
        let fits = match role {
            Role::Phone => digits(value).len() >= 5 && !value.contains(char::is_alphabetic),
            Role::Date | Role::Number => is_open && !value.contains(['/', '.']),
            _ => false,
        };
        fits && self.short_text(Role::Postcode, found, words.start..end, false)
    }

    fn short_text(&mut self, role: Role, found: &[usize], words: Range<usize>, is_whole: bool) -> bool {
        let text = &self.text;
        let is_sentence = is_whole && role == Role::Other;
        let is_contact =
            |at: usize| self.spot_at(at).is_some_and(|spot| matches!(spot.role, Role::Email | Role::Phone));
        let stops = |at: &usize| {
            let is_paused = text.pause_before(*at) > Pause::None && !text.is(*at, LEGAL_FORMS);
            let goes_on =
                text.is(*at, "and|but") && (text.is_small(at + 1) || at + 1 == words.end || !self.is_plain(at + 1));
            let is_aside = goes_on || text.is(*at, "not|please|thanks|instead") || is_contact(*at);
            !text.is_free(*at) || (is_paused && is_contact(*at)) || (!is_sentence && (is_paused || is_aside))
        };
        let end = (words.start + 1..words.end).find(stops).unwrap_or(words.end);
        let value = text.slice(words.start..end);
        let is_talk = (words.start..end).any(|at| {
            text.is(at, TALK) && (!text.is_capital(at) || text.is(at, "i|im|id|ive") || !text.is_capital(at + 1))
        });
        // An email or a date is the answer to another question, unless the field is open to anything.
        let is_other_shape = self.spot_at(words.start).is_some_and(|spot| match spot.role {
            Role::Email => role != Role::Username && (role != Role::Other || self.has_role(Role::Email)),
            Role::Number => {
                spot.words.end == end && (role <= Role::Job || role == Role::City) && role != Role::Username
            }
            Role::Url => role != Role::Company && role != Role::Other,
            _ => role != Role::Other && role != Role::Postcode && spot.words.end == end && text.has_digit(words.start),
        });
        let is_unfit = !is_sentence && (end - words.start > 8 || (is_talk && end - words.start > 1));
        if !text.is_free(words.start) || !value.contains(char::is_alphanumeric) || is_other_shape || is_unfit {
            return false;
        }
        if role == Role::City && self.with_role(role).len() == 1 && end < words.end {
            self.locality(end, words.end, &(words.start..end), true);
        }
        self.put_text(found, value);
        self.text.take(words.start..end);
        true
    }

    fn yes_or_no(&mut self, slot: &Slot, words: Range<usize>) -> bool {
        let end = self.text.clause(words.start).end.min(words.end);
        let is_yes =
            self.text.phrase(words.start, "yes|yeah|yep|sure|true|on|ok|please|tick|check|i do|i am|we do|x").is_some();
        let is_no = self.text.is(words.start, "no|nope|false|off")
            || (is_yes && !self.text.is(words.start, "yes") && self.text.has(words.start..end, NEGATION));
        if is_yes || is_no {
            self.switch(slot, !is_no);
            self.text.take(words.start..words.start + 1);
        }
        is_yes || is_no
    }

    fn option(&mut self, slot: &Slot, found: &[usize], words: Range<usize>) -> bool {
        let (field, start) = (slot.field, self.text.past(words.start, "the|a|an|in|from|im|i am"));
        let start = if start < words.end { start } else { words.start };
        let part = start..self.text.end(start, Pause::Comma).min(words.end);
        let is_free = part.clone().all(|at| self.text.is_free(at));
        let wanted = self.text.slice(part.clone());
        let is_exact = matches!(choice::find(field.choices(), wanted), Match::Exact(_));
        if !(is_exact && is_free && !field.kind.is_multiple()) && self.listed(found, words.clone()) {
            return true;
        }
        let by_shape = words.clone().take(REACH).filter(|at| self.text.is_free(*at)).find_map(|at| {
            let spot = self.spot_at(at)?;
            self.option_for(slot, spot).map(|label| (label, spot.words.clone()))
        });
        let place = place_in(self.text.key(start), "first|second|third|fourth");
        let by_place =
            place.and_then(|place| field.choices().iter().filter(|option| !option.value.is_empty()).nth(place));
        let is_known = choice::find(field.choices(), wanted) != Match::None;
        let is_other_matter = self.text.has(part.clone(), TALK) || !part.clone().all(|at| self.is_plain(at));
        let (wanted, used) = match (by_shape, by_place) {
            _ if is_exact && is_free => (wanted.to_owned(), part),
            (Some(by_shape), _) => by_shape,
            (_, Some(option)) if !is_known => (option.label.clone(), part),
            // The receipt of a miss lists what a searchable list holds.
            _ if is_free && !squash(wanted).is_empty() && (is_known || (field.options_partial && !is_other_matter)) => {
                (wanted.to_owned(), part)
            }
            _ => return false,
        };
        self.put_text(found, &wanted);
        self.text.take(used);
        true
    }
}

/// The kind of spot that a role's values are.
fn shape_of(role: Role) -> Option<Role> {
    match role {
        Role::Email | Role::Phone | Role::Url | Role::Date | Role::Time | Role::Number => Some(role),
        Role::Birth => Some(Role::Date),
        Role::Age => Some(Role::Number),
        _ => None,
    }
}
