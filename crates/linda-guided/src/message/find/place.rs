//! Proper nouns, by the word beside them: "from Leeds to York", "I live in Austin, Texas", "a table at Zuni".

use std::ops::Range;

use linda_text::{Bound, Setting, name, term};

use super::address::address_parts;
use super::name::with_capitals;
use super::noun::{self, Noun, Relation, relation};
use crate::message::analysis::Message;
use crate::message::claim::{Claim, PLAUSIBLE, Proposal, SURE, is_owner, support};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word, without_possessive};

pub fn takes_places(slot: &Slot) -> bool {
    let is_end = slot.caption.len() <= 2 && (slot.is_about(Topic::FROM) || slot.is_about(Topic::TO));
    let is_place = [Topic::PLACE, Topic::CITY, Topic::TERMINAL].iter().any(|topic| words::has(&slot.caption, *topic));
    slot.role == Role::City
        || (slot.is_free_text() && (is_end || is_place) && (!slot.asks_for_name() || slot.is_about(Topic::CITY)))
}

/// "Departure" by itself may ask for a place or for a day.
fn may_take_places(slot: &Slot) -> bool {
    slot.is_free_text() && slot.caption.len() == 1 && bound(slot).is_some()
}

fn takes_things(slot: &Slot) -> bool {
    let is_thing = slot.is_about(Topic::THING)
        || slot.is_about(Topic::DOCTOR)
        || (slot.is_about(Topic::PLACE) && slot.asks_for_name());
    (slot.is_free_text() || slot.role == Role::FullName && slot.party.is_some())
        && is_thing
        && !takes_places(slot)
        && !slot.is_about(Topic::CUISINE)
}

pub fn takes_proper_nouns(slot: &Slot) -> bool {
    takes_places(slot) || takes_things(slot)
}

/// Which end of a journey the slot is.
fn bound(slot: &Slot) -> Option<Bound> {
    slot.bound
        .or(slot.is_about(Topic::DEPARTURE).then_some(Bound::Start))
        .or(slot.is_about(Topic::ARRIVAL).then_some(Bound::End))
}

/// Whether the word beside the tokens names the end of a journey that the slot is.
pub fn is_journey_end(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    bound(slot).is_some() && relation(message, tokens).bound() == bound(slot)
}

pub fn claims(message: &Message) -> Vec<Claim> {
    let is_wanted =
        |slot: &Slot| takes_proper_nouns(slot) || slot.is_free_text() || slot.role.is_address() || slot.party.is_some();
    let nouns = if message.slots.iter().any(is_wanted) { noun::all(message) } else { Vec::new() };
    let for_noun = |noun| message.candidates().filter_map(move |(index, slot)| claim(message, noun, index, slot));
    nouns.iter().flat_map(for_noun).chain(cuisine(message)).collect()
}

fn claim(message: &Message, noun: &Noun, index: usize, slot: &Slot) -> Option<Claim> {
    let (text, start) = (&message.text, noun.tokens.start);
    // Without a capital, only a known place or a sure cue shows that a word is a name.
    let is_guess = text.raw(start).starts_with(char::is_lowercase)
        && !noun.is_known
        && !matches!(noun.relation, Relation::Home | Relation::Called);
    let is_option = message.is_option(&noun.tokens) && !noun.is_known;
    if is_option || noun.relation == Relation::Subject || (is_guess && !is_worth_guessing(message, noun)) {
        return None;
    }
    let mut claim = by_kind_of_field(message, noun, index, slot)?;
    if is_guess && !message.stands_alone(&claim.tokens) {
        claim.evidence = claim.evidence.min(PLAUSIBLE);
    }
    let stands_out = text.runs_on(start)
        && !text.has_setting(Setting::CapitalNouns)
        && !text.is_capital(start - 1)
        && message.span_at(start - 1).is_none()
        && noun.tokens.clone().any(|at| message.is_unknown(at));
    Some(claim.in_conversation(message, noun.relation != Relation::None || noun.is_known || stands_out))
}

/// A word in lower case must follow a cue and end its phrase, in a clause that has no capitals.
fn is_worth_guessing(message: &Message, noun: &Noun) -> bool {
    let (text, end) = (&message.text, noun.tokens.end);
    // What follows "to" is as often a verb.
    let ends_phrase = !text.runs_on(end)
        || !message.is_plain(end)
        || text.is(end, terms::CONJUNCTION)
        || (text.is_small(end) && noun.relation != Relation::To);
    // "Yes to packing".
    let names_field = |word: &Word| message.slots.iter().any(|slot| word.likeness(&slot.caption) == Likeness::SameWord);
    let uses_capitals = || {
        message.clause(end - 1).tokens.clone().any(|at| text.is_capital(at) && text.runs_on(at) && !text.is_small(at))
    };
    !matches!(noun.relation, Relation::None | Relation::Show)
        && ends_phrase
        && !uses_capitals()
        && !noun.words.iter().any(names_field)
}

fn by_kind_of_field(message: &Message, noun: &Noun, index: usize, slot: &Slot) -> Option<Claim> {
    let name = || with_capitals(message, noun.tokens.clone());
    let claim = |value: String, evidence| Some(Claim::new(noun.tokens.clone(), index, Proposal::Text(value), evidence));
    let is_personal_form = || {
        [Role::Street, Role::Postcode, Role::Company, Role::Job, Role::Birth].iter().any(|role| message.has_role(*role))
    };
    match slot.role {
        Role::State | Role::Country => home(message, noun, index, slot),
        Role::City if is_personal_form() => home(message, noun, index, slot),
        _ if takes_places(slot) => place(message, noun, index, slot),
        _ if may_take_places(slot) && noun.relation.bound() == bound(slot) => place(message, noun, index, slot),
        _ if takes_things(slot) => claim(name(), as_thing(message, noun, slot)?),
        // "Send it to Yumi".
        Role::FullName
            if slot.party.is_some() && slot.is_about(Topic::TO) && noun.relation == Relation::To && !noun.is_known =>
        {
            claim(without_possessive(&name()).to_owned(), SURE + 2)
        }
        _ if slot.is_free_text() && is_announced(message, noun, slot) => claim(name(), SURE + 2),
        _ => None,
    }
}

/// Whether the word before a whole name says what it is: "called Gym" for "Alarm name", "directed by Ang Lee".
fn is_announced(message: &Message, noun: &Noun, slot: &Slot) -> bool {
    let (text, Range { start, end }) = (&message.text, noun.tokens.clone());
    let names_slot = |word: &Word| {
        let is_root = |own: &Word| own.stem == word.stem || (word.stem.len() >= 5 && own.stem.starts_with(&word.stem));
        matches!(slot.caption.as_slice(), [own] if !word.stem.is_empty() && is_root(own))
    };
    let before = words::of_message(text, start.saturating_sub(2)..start);
    let is_cued = match noun.relation {
        Relation::Called => slot.asks_for_name(),
        _ => text.runs_on(start) && !text.follows(start, terms::IS) && before.last().is_some_and(names_slot),
    };
    // Of "Time for Bed", "Time" is not all.
    let goes_on =
        text.runs_on(end) && text.is_small(end) && message.span_at(end).or(message.span_at(end + 1)).is_none();
    is_cued && text.is_capital(start) && !goes_on
}

/// The claim on the visitor's address. It is made once, on the smallest part that has a field.
fn home(message: &Message, noun: &Noun, index: usize, slot: &Slot) -> Option<Claim> {
    let (place, whole) = (&noun.place, noun.tokens.start..noun.place_end);
    let parts = [(Role::City, &place.city), (Role::State, &place.region), (Role::Country, &place.country)];
    let mut roles =
        parts.into_iter().filter(|(role, part)| !part.is_empty() && message.has_role(*role)).map(|(role, _)| role);
    let proposal = if place.region == place.country && !place.region.is_empty() {
        // Georgia.
        roles.any(|role| role == slot.role).then(|| Proposal::Text(place.region.clone()))?
    } else {
        (roles.next()? == slot.role).then(|| address_parts(message, place, &whole, index))?
    };
    is_owner(message, whole.start, index).then(|| Claim::new(whole, index, proposal, as_home(message, noun)))
}

/// The claim on a field for a place. One for a town gets only the town.
fn place(message: &Message, noun: &Noun, index: usize, slot: &Slot) -> Option<Claim> {
    let (text, whole) = (&message.text, noun.tokens.start..noun.place_end);
    let town_end = text.token_at(text.bytes(whole.clone()).start + noun.place.city.len()).max(whole.start + 1);
    let end = if slot.role == Role::City && !noun.place.city.is_empty() { town_end } else { whole.end };
    let name = with_capitals(message, whole.start..end);
    // "Dublin's a good base", but not "to St John's".
    let has_verb = noun.is_known && text.runs_on(end) && text.is(end, terms::ARTICLE);
    let value = Proposal::Text(if has_verb { without_possessive(&name) } else { &name }.to_owned());
    Some(Claim::new(whole, index, value, as_place(message, noun, slot)?))
}

/// The evidence that the noun is where the visitor lives.
fn as_home(message: &Message, noun: &Noun) -> i32 {
    let is_alone = message.stands_alone(&(noun.tokens.start..noun.place_end));
    match noun.relation {
        Relation::Home => SURE + 5,
        Relation::From | Relation::In if noun.is_known => SURE + 3,
        Relation::None if noun.is_known && is_alone => SURE + 2,
        // "From Acme" may be a company, which then has as much.
        Relation::From => SURE + 1,
        Relation::In if is_alone => SURE + 1,
        Relation::In => PLAUSIBLE,
        _ => 0,
    }
}

/// The evidence that the noun is the place that the slot asks for.
fn as_place(message: &Message, noun: &Noun, slot: &Slot) -> Option<i32> {
    let has_end = |end: Bound| message.candidates().any(|(_, other)| takes_places(other) && bound(other) == Some(end));
    let evidence = match (noun.relation, bound(slot)) {
        (Relation::From, Some(Bound::Start)) | (Relation::To, Some(Bound::End)) => SURE + 7,
        (Relation::From, Some(Bound::End)) | (Relation::Called, _) => return None,
        (Relation::To, Some(Bound::Start)) if has_end(Bound::End) => return None,
        (Relation::Home, Some(Bound::End)) if has_end(Bound::Start) => return None,
        (Relation::Home, _) => SURE + 3,
        (Relation::In, _) => SURE + 2,
        // "Tickets to Hamilton" and "a table at Hakka" may name what another field asks for.
        (Relation::At | Relation::To, None)
            if !noun.is_known && message.candidates().any(|(_, other)| takes_things(other)) =>
        {
            return Some(PLAUSIBLE).filter(|_| noun.relation == Relation::To);
        }
        (Relation::At | Relation::From | Relation::To, _) => SURE + i32::from(noun.is_known) * 2,
        _ if noun.is_known => SURE,
        _ => 0,
    };
    let is_for_towns = slot.role == Role::City || slot.is_about(Topic::CITY);
    let is_thing = words::has(&noun.words, Topic::THING) || name::is_honorific(message.text.key(noun.tokens.start));
    // "The Airport".
    let is_generic = !noun.words.is_empty() && noun.words.iter().all(|word| word.has(Topic::TERMINAL));
    if is_for_towns && (is_thing || is_generic) && !noun.is_known {
        return None;
    }
    let mut cues = message.cues(&noun.tokens, &|_| true);
    cues.retain(|word| !word.stem.is_empty() && word.at < noun.tokens.start && word.at + 4 > noun.tokens.start);
    // Beside a field for the town, an airport is for the other one.
    let has_choice =
        message.candidates().filter(|(_, other)| takes_places(other) && bound(other) == bound(slot)).count() > 1;
    let is_terminal = words::has(&noun.words, Topic::TERMINAL);
    let by_kind = match () {
        () if !has_choice => 0,
        () if slot.is_about(Topic::TERMINAL) => {
            if is_terminal {
                5
            } else {
                -2
            }
        }
        () => {
            if is_for_towns != is_terminal {
                3
            } else {
                0
            }
        }
    };
    // "A van in Leeds" is picked up there.
    let is_start = noun.relation == Relation::In && slot.is_about(Topic::START) && !words::has(&cues, Topic::END);
    Some(if evidence > 0 {
        evidence + support(&cues, slot).min(SURE) / 2 + by_kind + 2 * i32::from(is_start)
    } else {
        0
    })
}

/// The evidence that the noun is the name of the hotel, the event or the like that the slot asks for.
fn as_thing(message: &Message, noun: &Noun, slot: &Slot) -> Option<i32> {
    let (text, tokens) = (&message.text, &noun.tokens);
    let is_own_kind = |word: &Word| word.likeness(&slot.caption) == Likeness::SameWord;
    let is_doctor = slot.is_about(Topic::DOCTOR) && name::is_honorific(text.key(tokens.start)) && tokens.len() > 1;
    let follows_kind = text.runs_on(tokens.start)
        && words::of_message(text, tokens.start.saturating_sub(1)..tokens.start).iter().any(is_own_kind);
    let precedes_kind =
        text.runs_on(tokens.end) && words::of_message(text, tokens.end..tokens.end + 1).iter().any(is_own_kind);
    Some(match noun.relation {
        _ if noun.is_known || tokens.len() == 1 && !noun.words.is_empty() && noun.words.iter().all(Word::has_topic) => {
            return None;
        }
        _ if is_doctor || (tokens.len() > 1 && noun.words.iter().any(is_own_kind)) => SURE + 6,
        Relation::Called => SURE + 4,
        Relation::At if !slot.is_about(Topic::DOCTOR) && !slot.is_about(Topic::EVENT) => SURE + 2,
        // "Tickets to see Aaron Lewis", "Giants vs Brewers".
        Relation::Show if slot.is_about(Topic::EVENT) => SURE + 2,
        Relation::To if slot.is_about(Topic::EVENT) && tokens.len() > 1 && text.follows(tokens.start, term::SMALL) => {
            SURE + 1
        }
        _ if slot.is_about(Topic::EVENT) && tokens.clone().any(|at| text.key(at) == "vs") => SURE + 2,
        Relation::None if follows_kind => SURE + 2,
        _ if precedes_kind && tokens.len() > 1 && slot.is_about(Topic::EVENT) => SURE + 2,
        _ => 0,
    })
}

/// A kind that is named before its noun: "Thai food".
fn cuisine(message: &Message) -> Vec<Claim> {
    let text = &message.text;
    let Some((index, _)) = message.candidates().find(|(_, slot)| slot.is_free_text() && slot.is_about(Topic::CUISINE))
    else {
        return Vec::new();
    };
    let nouns = words::of_message(text, 0..text.len())
        .into_iter()
        .filter(|word| word.has(Topic::CUISINE) && text.runs_on(word.at));
    let kinds = nouns
        .map(|noun| message.proper_noun_before(noun.at, false))
        .filter(|kind| !kind.is_empty() && kind.len() <= 2 && text.runs_on(kind.start) && !message.is_rejected(kind));
    kinds
        .map(|kind| {
            Claim::new(kind.clone(), index, Proposal::Text(message.written(kind)), SURE + 4)
                .in_conversation(message, true)
        })
        .collect()
}
