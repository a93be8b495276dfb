//! The proper nouns of a message, each with the word beside it and what is known of it as a place.

use std::ops::Range;

use linda_text::address::{self, Address};
use linda_text::{Bound, Pause, Setting, term};

use crate::message::analysis::Message;
use crate::message::options::country_code;
use crate::terms;
use crate::words::{self, Topic, Word};

const MOST_NOUNS: usize = 40;
/// In tokens.
const LONGEST_PLACE: usize = 4;

/// The word beside a proper noun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    From,
    To,
    In,
    At,
    /// "I live in", "ship to".
    Home,
    Called,
    /// "Watch", "featuring".
    Show,
    /// "Interested in".
    Subject,
    None,
}

impl Relation {
    /// The end of a journey that it names.
    pub fn bound(self) -> Option<Bound> {
        match self {
            Self::From => Some(Bound::Start),
            Self::To => Some(Bound::End),
            _ => None,
        }
    }
}

pub struct Noun {
    pub tokens: Range<usize>,
    pub relation: Relation,
    /// It as a town, a region or a country, with any of those that follow it, and where they end.
    pub place: Address,
    pub place_end: usize,
    /// It is a place by its own name.
    pub is_known: bool,
    /// Its own words: the "Hotel" of "Queens Hotel".
    pub words: Vec<Word>,
}

/// Those that are not turned down, in the order of the text.
pub fn all(message: &Message) -> Vec<Noun> {
    let (mut nouns, mut at) = (Vec::<Noun>::new(), 0);
    while at < message.text.len() && nouns.len() < MOST_NOUNS {
        let noun = noun_at(message, at);
        at = noun.as_ref().map_or(at + 1, |noun| noun.place_end);
        let Some(mut noun) = noun.filter(|noun| !message.is_rejected(&noun.tokens)) else { continue };
        // French "à" is "in", and after "de Lyon" it is "to".
        let joint = nouns
            .last()
            .filter(|last| last.relation == Relation::From)
            .map_or(0..0, |last| last.place_end..noun.tokens.start);
        if joint.len() == 1 && words::has(&words::of_message(&message.text, joint), Topic::TO) {
            noun.relation = Relation::To;
        }
        let is_end = noun.relation.bound().is_some();
        if let Some(last) = nouns.last_mut().filter(|last| is_end && noun.tokens.start <= last.place_end + 2) {
            join_journey(message, last, &mut noun);
        }
        nouns.push(noun);
    }
    nouns
}

/// "Leeds to York" starts in Leeds. It shows that both are places, as "to York from Leeds" does.
fn join_journey(message: &Message, first: &mut Noun, second: &mut Noun) {
    let (text, start) = (&message.text, first.tokens.start);
    let may_start = first.is_known || !text.runs_on(start) || text.follows(start, term::COMMON);
    if (first.relation, second.relation) == (Relation::None, Relation::To)
        && may_start
        && !message.is_option(&first.tokens)
    {
        first.relation = Relation::From;
    }
    // "I want to escape from work" has a verb after its "to".
    let follows_wish = text.follows(start.saturating_sub(1), terms::FRAME)
        && first.relation == Relation::To
        && !text.is_capital(start);
    let are_ends = first.relation.bound().is_some() && first.relation != second.relation && !follows_wish;
    if are_ends && (text.is_capital(start) || !text.is_capital(second.tokens.start)) {
        (first.is_known, second.is_known) = (true, true);
    }
}

pub fn relation(message: &Message, tokens: &Range<usize>) -> Relation {
    let text = &message.text;
    let before = |at: usize| text.find_before(at, terms::PLACE).filter(|_| text.runs_on(at));
    let cue = match text.has_setting(Setting::CuesLast) {
        // The で of です is no cue.
        true => text.find_next(tokens.end, terms::PLACE).filter(|cue| cue.end >= text.skip(tokens.end, term::SMALL)),
        false => before(tokens.start).or_else(|| before(text.find_before(tokens.start, terms::ARTICLE)?.start)),
    };
    let relations = [
        (terms::PLACE_FROM, Relation::From),
        (terms::PLACE_TO, Relation::To),
        (terms::PLACE_IN, Relation::In),
        (terms::PLACE_AT, Relation::At),
        (terms::PLACE_HOME, Relation::Home),
        (terms::CALLED, Relation::Called),
        (terms::SHOW, Relation::Show),
        (terms::PLACE, Relation::Subject),
    ];
    let found = relations.into_iter().find(|(term, _)| cue.is_some_and(|cue| cue.is(*term)));
    found.map_or(Relation::None, |(_, relation)| relation)
}

fn noun_at(message: &Message, at: usize) -> Option<Noun> {
    let text = &message.text;
    let tokens = name_at(message, at)?;
    // What stands before a street is whom it is for, and "au nom de" leads to no place.
    let is_addressee = text.pause(tokens.end) == Pause::Comma && super::address::is_street_at(message, tokens.end);
    if is_addressee || text.find_before(at, terms::NAME_BEFORE).is_some_and(|cue| cue.is(terms::BOOKED_UNDER)) {
        return None;
    }
    let (place, place_end) = with_area(message, &tokens).unwrap_or_else(|| (by_name(message, &tokens), tokens.end));
    let is_known = place_end > tokens.end
        || (tokens.len() > 1 && text.is(at, terms::TOWN_PREFIX))
        || is_place(message, tokens.clone());
    // "Miami airport" is more than the town.
    let is_terminal =
        text.runs_on(place_end) && words::has(&words::of_message(text, place_end..place_end + 1), Topic::TERMINAL);
    let words = words::of_message(text, tokens.start..tokens.end + usize::from(is_terminal));
    let place_end = place_end + usize::from(is_terminal);
    Some(Noun { relation: relation(message, &tokens), place, place_end, is_known, words, tokens })
}

/// Whether the tokens name a known town, region or country.
fn is_place(message: &Message, tokens: Range<usize>) -> bool {
    let name = message.text.slice(tokens);
    // In lower case, most countries' codes are words.
    let is_spelled_out = name.len() > 3 || !name.contains(char::is_lowercase) || matches!(name, "uk" | "usa" | "uae");
    (is_spelled_out && country_code(name, message.scene.languages).is_some())
        || address::is_city(name)
        || (name.len() > 3 && address::is_region(name))
}

/// The tokens of the noun that starts at `at`.
fn name_at(message: &Message, at: usize) -> Option<Range<usize>> {
    let text = &message.text;
    let is_lower = !text.is_capital(at) && text.is_word(at) && !text.is_unspaced(at);
    let mut tokens = if is_lower { lower_case_name_at(message, at)? } else { message.proper_noun(at, false) };
    // In "de Madrid a Sevilla" and "Ana de Madrid", the joint is a cue.
    let is_cue = |joint: &usize| {
        let is_beside_place = || is_place(message, at..*joint) || is_place(message, joint + 1..tokens.end);
        !text.is_capital(*joint)
            && text.is(*joint, terms::PLACE)
            && is_beside_place()
            && !is_place(message, tokens.clone())
    };
    tokens.end = (at + 1..tokens.end).find(is_cue).unwrap_or(tokens.end);
    Some(tokens).filter(|tokens| !tokens.is_empty())
}

/// With no capital, a word is a name only beside a word such as "in" or "to", or in a very short message.
fn lower_case_name_at(message: &Message, at: usize) -> Option<Range<usize>> {
    let text = &message.text;
    let (follows_cue, follows_article) = (text.follows(at, terms::PLACE), text.follows(at, terms::ARTICLE));
    let starts_journey = !text.runs_on(at)
        && message.is_unknown(at)
        && text.find_next(at + 1, terms::PLACE).is_some_and(|cue| cue.is(terms::PLACE_TO));
    if !(follows_cue || (follows_article && text.follows(at - 1, terms::PLACE)) || starts_journey || text.len() <= 3) {
        return None;
    }
    let is_known = |end: &usize| (at + 1..*end).all(|at| text.runs_on(at)) && is_place(message, at..*end);
    match (at + 1..=text.len().min(at + LONGEST_PLACE)).rev().find(is_known) {
        Some(end) => Some(at..end),
        // "In the mood" names no town.
        None if follows_article && !follows_cue => None,
        // In "to watch Dumbo", the word is a verb.
        None => Some(message.proper_noun(at, true)).filter(|name| !name.clone().any(|at| text.is_capital(at))),
    }
}

/// The town with the region, postcode or country that follows it, and where they end: "Austin, Texas".
fn with_area(message: &Message, tokens: &Range<usize>) -> Option<(Address, usize)> {
    let (text, next) = (&message.text, tokens.end);
    let goes_on = text.pause(next) == Pause::Comma || text.is_digits(next);
    let (found, all) = (goes_on || tokens.len() > 1).then(|| super::address::read(message, tokens.start, true))??;
    let is_locality = found.line1.is_empty()
        && found.line2.is_empty()
        && found.city.len() <= text.slice(tokens.clone()).len()
        && !has_short_legal_form(message, tokens);
    let has_area = [&found.region, &found.country, &found.postcode].iter().any(|part| !part.is_empty());
    let is_joined =
        all.end == next || (all.end > next && (goes_on || (!text.is_small(next) && message.is_unknown(next))));
    (is_locality && has_area && is_joined).then_some((found, all.end))
}

/// Whether the name ends in a company's legal form, where that could also be a region's code: "Norrsken AB", but not
/// "Calgary AB" or "in Red Deer AB".
pub fn has_short_legal_form(message: &Message, tokens: &Range<usize>) -> bool {
    let (text, last) = (&message.text, tokens.end.saturating_sub(1));
    text.find_next(last, terms::LEGAL_FORM).is_some_and(|form| form.label() == text.raw(last))
        && tokens.len() > 1
        && address::postcode_end(text, tokens.end).is_none()
        && !address::is_city(text.slice(tokens.start..last))
        && !matches!(relation(message, tokens), Relation::In | Relation::Home)
}

/// A town, unless the name is known as a region's or a country's. Georgia is both, and the form's fields decide.
fn by_name(message: &Message, tokens: &Range<usize>) -> Address {
    let name = message.text.slice(tokens.clone());
    if address::is_city(name) || !is_place(message, tokens.clone()) {
        return Address { city: name.to_owned(), ..Address::default() };
    }
    let part = |is_one: bool| if is_one { name.to_owned() } else { String::new() };
    let is_country = country_code(name, message.scene.languages).is_some();
    let is_region = address::is_region(name) && (name.len() > 3 || !is_country);
    Address { region: part(is_region), country: part(is_country), ..Address::default() }
}
