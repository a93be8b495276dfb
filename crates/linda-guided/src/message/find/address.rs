//! Street addresses and postcodes in prose.

use std::ops::Range;

use linda_text::address::{self, Address, Country, Piece};
use linda_text::fold::collapse;
use linda_text::{Pause, Text, Value, spelled, term};

use super::place::{is_journey_end, takes_places};
use crate::message::analysis::Message;
use crate::message::claim::{ASKED, Claim, Proposal, SURE, is_owner, sibling, support};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{Topic, is_kana};

/// In tokens.
const LONGEST_ADDRESS: usize = 48;
/// In tokens, for an address that nothing announces.
const LONGEST_PART: usize = 20;
const MOST_ADDRESSES: usize = 8;
/// A street and a number are unlike anything else, so they beat the numbers and names inside them.
const BY_SHAPE: i32 = 12;

pub fn claims(message: &Message) -> Vec<Claim> {
    let text = &message.text;
    let (mut claims, mut at, mut count) = (Vec::new(), 0, 0);
    while at < text.len() && count < MOST_ADDRESSES {
        let addressee = addressee(message, at);
        at = addressee.as_ref().map_or(at, |name| name.end);
        let follows_cue = addressee.is_some()
            || text.follows(at, term::SMALL)
            || text.follows(at, terms::PLACE)
            || !message.is_plain(at.wrapping_sub(1));
        let is_article = text.is(at, terms::ARTICLE) && !text.is_capital(at);
        let may_start =
            !is_article && (!text.runs_on(at) || follows_cue || (text.is_digits(at) && !text.is_attached(at)));
        match may_start.then(|| read(message, at, false)).flatten().filter(|(address, _)| !address.line1.is_empty()) {
            Some((address, tokens)) => {
                claims.extend(for_address(message, &address, &tokens));
                (at, count) = (tokens.end, count + 1);
            }
            None => {
                claims.extend(postcode(message, at));
                at += 1;
            }
        }
    }
    claims
}

/// The name at `start` that runs into a street with no comma: "Priya Shah 12 High Street".
pub fn addressee(message: &Message, start: usize) -> Option<Range<usize>> {
    let text = &message.text;
    let is_wanted = || message.slots.iter().any(|slot| slot.role <= Role::LastName && slot.is_open());
    let is_first = !text.runs_on(start) || !message.is_unknown(start - 1);
    if !is_first || !message.is_unknown(start) || !message.is_unknown(start + 1) || !is_wanted() {
        return None;
    }
    let end = (start + 1..start + LONGEST_PART).find(|at| !text.runs_on(*at)).unwrap_or(start + LONGEST_PART);
    let starts: Vec<usize> = (start..end).filter(|at| !text.is_attached(*at)).collect();
    let words: Vec<&str> = text.slice(start..end).split_whitespace().collect();
    let length = address::street_start(&words).filter(|length| (2..=4).contains(length))?;
    let name = start..*starts.get(length)?;
    (name.clone().all(|at| message.is_unknown(at)) && is_street_at(message, name.end)).then_some(name)
}

/// The address or the locality that starts at `start`. With `is_expected`, any name and number make a street.
pub fn read(message: &Message, start: usize, is_expected: bool) -> Option<(Address, Range<usize>)> {
    let text = &message.text;
    if text.is_unspaced(start) || text.key(start) == "〒" {
        return japanese(message, start);
    }
    let parts = parts(message, start);
    let first = parts.first()?;
    let has_number =
        first.clone().any(|at| text.is_digits(at)) || parts.get(1).is_some_and(|next| text.is_digits(next.start));
    let is_count = text.is_digits(start)
        && !text.is_capital(start + 1)
        && (text.is(start + 1, term::COUNTED) || text.is(start + 1, term::UNIT));
    let is_short = text.is_digits(start) && first.len() < 3 && parts.len() == 1;
    let is_casual = !text.is_digits(start) && !text.is_capital(start) && text.has_upper_case();
    if is_count || (!is_expected && (!has_number || is_short || is_casual || first.len() > LONGEST_PART)) {
        return None;
    }
    let pieces: Vec<Piece> = parts.iter().map(|part| (text.slice_with_brackets(part.clone()), 0)).collect();
    let is_cased = text.slice(first.clone()).contains(char::is_uppercase);
    let may_be_town = |name: &str| {
        let own = Text::new(name, text.language());
        let is_everyday = |at: usize| own.is(at, term::COMMON) || own.is(at, terms::TALK) || own.is(at, terms::FILLER);
        let is_plain =
            (0..own.len()).all(|at| own.is_word(at) && (own.is_capital(at) && own.len() > 1 || !is_everyday(at)));
        address::is_city(name) || (own.len() <= 6 && is_plain && (is_expected || own.is_capital(0) || !is_cased))
    };
    let (address, length) = address::find(&pieces, is_expected, &may_be_town)?;
    Some((address, start..parts.get(length.checked_sub(1)?)?.end))
}

pub fn is_street_at(message: &Message, at: usize) -> bool {
    read(message, at, false).is_some_and(|(address, _)| !address.line1.is_empty())
}

/// The stretches between commas from `start` on, up to where the text turns to something else.
fn parts(message: &Message, start: usize) -> Vec<Range<usize>> {
    let text = &message.text;
    let (mut parts, mut from) = (Vec::<Range<usize>>::new(), start);
    let mut end = text.len().min(start + LONGEST_ADDRESS);
    for at in start..end {
        if at > from && leads_to_town(text, at) {
            parts.push(std::mem::replace(&mut from, at + 1)..at);
            continue;
        }
        if ends_address(message, start, at) {
            end = at;
            break;
        }
        // A comma beside a house number sets nothing apart: "14, Mill Road", "Calle Mayor, 12".
        let is_number = |at: usize| text.is_digits(at) && address::is_house_number(text.key(at), text.slice(from..at));
        let ends_street = parts.is_empty() && !text.runs_on(at + 1) && !(from..at).any(|at| text.is_digits(at));
        let is_joined = (at == start + 1 && is_number(start)) || (ends_street && is_number(at));
        if at > from && !text.runs_on(at) && !is_joined {
            parts.push(std::mem::replace(&mut from, at)..at);
        }
    }
    // A joint leads on to nothing here.
    let last = (from..end).rev().find(|at| !text.is(*at, terms::NAME_JOINT) || text.is_capital(*at));
    parts.extend(last.map(|last| from..last + 1));
    parts
}

/// The "in" of "12 High Street in Oxford".
fn leads_to_town(text: &Text, at: usize) -> bool {
    let is_in = text.find(at, terms::PLACE).is_some_and(|cue| cue.is(terms::PLACE_IN) && cue.end == at + 1);
    is_in && !text.is(at, terms::NAME_JOINT) && !text.is_capital(at)
}

/// Whether the token at `at` is no part of the address that starts at `start`.
fn ends_address(message: &Message, start: usize, at: usize) -> bool {
    let text = &message.text;
    let is_lower_word = !text.is_capital(at) && !text.is_attached(at);
    let is_other_value = message.span_at(at).is_some_and(|span| match span.value {
        Value::Number(ref number) => number.currency.is_some(),
        // "5th Ave", "12 March Street", "at 12 High Street".
        Value::Date(_) | Value::Time(_) => {
            (at > start + 1 && span.tokens.len() > 1) || (is_lower_word && text.is_word(at))
        }
        // "Rua Augusta 120 01305-000" ends in a house number and a postcode.
        Value::Phone(_) => {
            let (number, code) = (span.tokens.start, span.tokens.start + 1);
            let is_first = number > start && !(start..number).any(|at| text.is_digits(at));
            !(is_first && text.key(code).len() == 5 && address::postcode_end(text, code) == Some(span.tokens.end))
        }
        _ => true,
    });
    let is_small = is_lower_word && text.is_small(at) && text.key(at).len() > 1 && !text.is(at, terms::NAME_JOINT);
    let is_talk = (is_small && !(at > start + 2 && is_state_before_zip(text, at)))
        || text.is(at, terms::SPEAKER)
        || (text.is(at, terms::FILLER_AFTER) && !text.is_small(at));
    // "12 Mill Road, the old barn".
    let opens_part = at > start && !text.runs_on(at) && text.is(at, terms::ARTICLE);
    let starts_anew = text.pause(at) == Pause::Sentence || message.labels.iter().any(|label| label.tokens.start == at);
    is_other_value || (is_talk && !opens_part) || (at > start && starts_anew)
}

/// The "or" of "portland or 97201".
fn is_state_before_zip(text: &Text, at: usize) -> bool {
    let is_before_zip = text.is_digits(at + 1) && text.key(at + 1).len() == 5;
    is_before_zip && text.key(at).len() == 2 && address::is_region(&text.key(at).to_uppercase())
}

/// In Japanese an address starts with its postcode or its prefecture, and runs up to a particle.
fn japanese(message: &Message, start: usize) -> Option<(Address, Range<usize>)> {
    let text = &message.text;
    let rest = text.slice(start..text.len().min(start + LONGEST_ADDRESS));
    if text.key(start) != "〒" && !Country::of("JP").regions.iter().any(|region| rest.starts_with(region.key())) {
        return None;
    }
    let stops = |at: &usize| {
        text.pause(*at) > Pause::None && *at > start + 3
            || (is_kana(text, *at) && text.is(*at, term::SMALL) && text.key(*at) != "の")
    };
    let end = (start + 1..text.len().min(start + LONGEST_ADDRESS)).find(stops).unwrap_or(text.len());
    Some((address::parse(text.slice(start..end)), start..end)).filter(|(address, _)| !address.region.is_empty())
}

/// The address's claim on each street that the form has, and on each field that takes a place in one line.
pub fn for_address(message: &Message, address: &Address, tokens: &Range<usize>) -> Vec<Claim> {
    let cues = message.cues(tokens, &|_| false);
    let anchor = [Role::Street, Role::City, Role::Postcode].into_iter().find(|role| message.has_role(*role));
    let mut claims = vec![Claim::set_aside(tokens.clone(), Proposal::Nothing, BY_SHAPE - 2)];
    for (index, slot) in message.candidates().filter(|_| !message.is_rejected(tokens)) {
        let is_asked =
            message.asked().is_some_and(|asked| asked.role.is_address() && asked.field.section == slot.field.section);
        if Some(slot.role) == anchor && is_owner(message, tokens.start, index) {
            let claim = Claim::new(
                tokens.clone(),
                index,
                address_parts(message, address, tokens, index),
                BY_SHAPE + support(&cues, slot),
            );
            claims.push(claim.in_conversation(message, true).preferred(if is_asked { ASKED } else { 0 }));
        } else if slot.is_free_text() && takes_places(slot) {
            let claim =
                Claim::new(tokens.clone(), index, Proposal::Text(message.written(tokens.clone())), BY_SHAPE - 1);
            claims.push(
                claim.in_conversation(message, true).preferred(2 * i32::from(is_journey_end(message, tokens, slot))),
            );
        }
    }
    claims
}

/// The parts of the address, for the fields that go with the slot `anchor`.
pub fn address_parts(message: &Message, address: &Address, tokens: &Range<usize>, anchor: usize) -> Proposal {
    let with_role = |role| sibling(message, anchor, &|slot| slot.role == role);
    let number_slot = sibling(message, anchor, &|slot: &Slot| {
        slot.is_about(Topic::HOUSE_NUMBER) && matches!(slot.role, Role::Other | Role::Number) && slot.caption.len() <= 2
    });
    let (street, number) =
        number_slot.map_or((address.line1.as_str(), ""), |_| address::split_house_number(&address.line1));
    let street = match () {
        // With no field for the town, the street's takes all that has none of its own.
        () if with_role(Role::City).is_none() && !street.is_empty() && number.is_empty() => {
            let placed = [
                (Role::Postcode, &address.postcode),
                (Role::State, &address.region),
                (Role::Country, &address.country),
            ];
            let placed = placed.into_iter().filter(|(role, part)| with_role(*role).is_some() && !part.is_empty());
            let whole = message.written(tokens.clone()).replace('\n', ", ");
            let rest = placed.fold(whole, |rest, (_, part)| {
                rest.rsplit_once(part.as_str()).map_or(rest.clone(), |(before, after)| format!("{before}{after}"))
            });
            collapse(&rest).replace(", ,", ",").replace(" ,", ",").trim_matches([',', ' ', '〒']).to_owned()
        }
        () if with_role(Role::Unit).is_none() && !address.line2.is_empty() && !street.is_empty() => {
            format!("{street}, {}", address.line2)
        }
        () => street.to_owned(),
    };
    let city = if address.city.contains(char::is_uppercase) {
        address.city.clone()
    } else {
        linda_text::name::capitalize(&address.city)
    };
    let parts = [
        (with_role(Role::Street), street),
        (number_slot, number.to_owned()),
        (with_role(Role::Unit), address.line2.clone()),
        (with_role(Role::City), city),
        (with_role(Role::State), address.region.clone()),
        (with_role(Role::Postcode), address.postcode.clone()),
        (with_role(Role::Country), address.country.clone()),
    ];
    Proposal::Parts(parts.into_iter().filter_map(|(index, part)| Some((index?, part))).collect())
}

/// A postcode with letters in it is known by its shape, and one of digits by the town that follows it.
fn postcode(message: &Message, at: usize) -> Vec<Claim> {
    let text = &message.text;
    let may_start =
        message.has_role(Role::Postcode) && (text.is_digits(at) || text.is_digits(at + 1)) && message.is_plain(at);
    let Some(end) = may_start.then(|| address::postcode_end(text, at)).flatten() else { return Vec::new() };
    let has_letters = (at..end).any(|at| text.is_word(at));
    // "Nach 34117 Kassel".
    let is_before_town = text.follows(at, terms::PLACE) && text.is_capital(end) && !text.is(end, term::COUNTED);
    let is_expected = address::is_city(text.raw(end))
        || (is_before_town && text.key(at).len() == 5)
        || (at == 0 && message.asked().is_some_and(|slot| slot.role == Role::Postcode));
    let is_locality = |address: &Address| !has_letters && address.line1.is_empty() && !address.city.is_empty();
    let with_town = read(message, at, is_expected).filter(|(address, _)| is_locality(address));
    let claim = |(index, _)| match &with_town {
        Some((address, tokens)) => {
            Some(Claim::new(tokens.clone(), index, address_parts(message, address, tokens, index), SURE + 4))
        }
        None => has_letters
            .then(|| Claim::new(at..end, index, Proposal::Text(text.slice(at..end).to_uppercase()), SURE + 4)),
    };
    let slots = message.with_role(Role::Postcode).filter(|(index, _)| is_owner(message, at, *index));
    slots.filter_map(claim).map(|claim| claim.in_conversation(message, true)).collect()
}

/// The postcode that the tokens are, typed or spelled aloud. `None` if it has no shape that a postcode has.
pub fn spelled_postcode(message: &Message, tokens: Range<usize>) -> Option<String> {
    let text = &message.text;
    if address::postcode_end(text, tokens.start) == Some(tokens.end)
        && text.slice(tokens.clone()).contains([' ', '-', '－', 'ー'])
    {
        return Some(text.slice(tokens).chars().map(linda_text::fold::narrow).collect::<String>().to_uppercase());
    }
    address::shape_postcode(&spelled(text, tokens)?)
}
