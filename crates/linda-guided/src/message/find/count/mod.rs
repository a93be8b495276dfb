//! Counts, amounts and ages: "25 seats", "a budget of $5,000".

mod change;
mod unnumbered;

use std::ops::Range;

use linda_form::choice::{self, Match};
use linda_text::{Bound, Number, Span, Text, Unit, Value, term};

use self::change::{Change, another, change, changed};
use self::unnumbered::unnumbered;
use super::{group, payee};
use crate::message::analysis::{Message, holds};
use crate::message::claim::{Claim, Proposal, SURE, is_about_forms_pet, is_owner, support};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word};

/// In tokens: "3 premium economy tickets".
const NOUN_REACH: usize = 4;
const MOST_NUMBERS: usize = 60;
/// What a slot that takes any text may be about, for a bare number to be its value.
const COUNTABLE: [Topic; 8] =
    [Topic::PEOPLE, Topic::ADULT, Topic::CHILD, Topic::SEAT, Topic::NIGHT, Topic::DAY, Topic::MONEY, Topic::QUANTITY];

/// A number, and the words that say what it counts.
pub struct Count {
    pub tokens: Range<usize>,
    pub number: Number,
    /// Those that follow it, or that its form implies.
    pub nouns: Vec<Word>,
    /// Those that lead up to it.
    pub cues: Vec<Word>,
    /// The words that make it a change to what the field holds.
    change: Option<Change>,
}

impl Count {
    fn is_age(&self) -> bool {
        words::has(if self.nouns.is_empty() { &self.cues } else { &self.nouns }, Topic::AGE)
    }

    /// Whether nothing after it says what it counts.
    fn is_bare(&self, text: &Text) -> bool {
        let next = self.tokens.end;
        let is_idle = text.is(next, term::COMMON) && !text.is(next, term::COUNTED) && !text.is_unspaced(next);
        self.number.unit.is_none() && self.number.currency.is_none() && (self.nouns.is_empty() || is_idle)
    }

    fn is_of_unknown_things(&self) -> bool {
        self.number.unit.is_none() && !self.nouns.iter().any(Word::has_topic)
    }
}

pub fn claims(message: &Message) -> Vec<Claim> {
    let numbers = message.spans.iter().filter_map(|span| count(message, span)).take(MOST_NUMBERS);
    let (changes, numbers): (Vec<Count>, Vec<Count>) =
        numbers.chain(another(message)).partition(|count| count.change.is_some());
    let (rejected, mut counts): (Vec<Count>, Vec<Count>) =
        numbers.into_iter().partition(|count| message.is_rejected(&count.tokens));
    // In "not 10 seats, 12" and "12, not 10 seats", the 12 is of seats too.
    for count in counts.iter_mut().filter(|count| count.nouns.is_empty()) {
        count.nouns = rejected.first().map(|other| other.nouns.clone()).unwrap_or_default();
    }
    let mut claims = Vec::new();
    for (index, slot) in message.candidates().filter(|(_, slot)| takes_numbers(slot)) {
        let was_held = rejected.iter().any(|count| holds(slot, &count.number.to_plain()));
        let own = counts.iter().filter_map(|count| claim(message, count, index, slot, was_held));
        claims.extend(own);
        claims.extend(changes.iter().filter_map(|count| changed(message, count, index, slot)));
    }
    claims.extend(group::claims(message, &counts));
    claims.extend(unnumbered(message, &counts));
    claims
}

fn count(message: &Message, span: &Span) -> Option<Count> {
    let (text, tokens) = (&message.text, span.tokens.clone());
    let Value::Number(number) = &span.value else { return None };
    let nouns_start = text
        .find_next(tokens.end, terms::CHANGE_AFTER)
        .filter(|word| message.option_at(word.start).is_none())
        .map_or(tokens.end, |word| word.end);
    let end = nouns_end(message, &(tokens.start..nouns_start));
    let change = change(message, &tokens, end);
    // "Two of us are vegetarian" counts a part of the group, and "two of us are coming" all of it.
    let is_part = text.is(tokens.end, term::DATE_JOINT)
        && text.find_next(end, terms::IS).is_some_and(|verb| {
            text.runs_on(verb.end) && !text.is(verb.end, terms::WISH) && !text.key(verb.end).ends_with("ing")
        });
    // "50 a month", "50/month".
    let is_rate = (number.unit.is_some() && text.gap(tokens.end).contains('/'))
        || text
            .find_next(tokens.end, terms::OPTION)
            .is_some_and(|rate| rate.end > rate.start + 1 && terms::PERIODS.iter().any(|period| rate.is(*period)));
    let is_article = number.is_doubtful && !text.is(tokens.start, term::NUMBER);
    let is_in_code =
        text.is_attached(tokens.start) && text.is_word(tokens.start.wrapping_sub(1)) && number.currency.is_none();
    if number.is_ordinal || is_in_code || is_part || (is_article && number.unit.is_none()) {
        return None;
    }
    if let Some(days) = stay_in_days(message, span, number) {
        let number = Number { value: days, is_doubtful: false, ..number.clone() };
        return Some(Count { tokens, number, nouns: vec![Word::implied(Topic::DAY)], cues: Vec::new(), change });
    }
    let mut cues = message.cues(&tokens, &|_| true);
    cues.retain(|word| word.at < tokens.start && word.at + 5 > tokens.start);
    let nouns = match cues.iter().rfind(|word| word.has_topic()) {
        _ if number.currency.is_some() || is_rate => vec![Word::implied(Topic::MONEY)],
        _ if end == tokens.end && payee::follows_amount(message, end) => vec![Word::implied(Topic::MONEY)],
        // "My son is 7".
        _ if end == tokens.end
            && text.follows(tokens.start, terms::IS)
            && cues.iter().all(|cue| !cue.has_topic() || cue.has(Topic::CHILD))
            && message.clause(end - 1).party.is_some() =>
        {
            vec![Word::implied(Topic::AGE)]
        }
        // "大人2名": the noun comes first, and a counter follows the number.
        Some(noun) if text.is_unspaced(tokens.end) => vec![noun.clone()],
        // Both ends of "10 to 15 seats" are of seats, and the visitor is asked which to take.
        _ if span.bound == Some(Bound::Start) => {
            count(message, message.span_after(tokens.end)?).map(|end| end.nouns).unwrap_or_default()
        }
        _ => with_implied_noun(message, nouns_start, nouns(text, nouns_start..end)),
    };
    Some(Count { tokens, number: number.clone(), nouns, cues, change })
}

/// "2 regular" counts what Regular is a kind of, as the caption of its list says: tickets.
fn with_implied_noun(message: &Message, at: usize, mut nouns: Vec<Word>) -> Vec<Word> {
    let mention = message.option_at(at).filter(|_| !nouns.is_empty() && !nouns.iter().any(Word::has_topic));
    let list = mention.and_then(|mention| message.slot(mention.options.first()?.0));
    let is_counted = |word: &&Word| {
        word.has_topic() && message.with_role(Role::Number).any(|(_, slot)| slot.likeness(word) > Likeness::None)
    };
    nouns.extend(list.into_iter().flat_map(|list| &list.caption).filter(is_counted).cloned());
    nouns
}

/// "For two weeks", on a form that counts days or nights and no weeks.
fn stay_in_days(message: &Message, span: &Span, number: &Number) -> Option<f64> {
    let (text, tokens) = (&message.text, &span.tokens);
    let days = match number.unit? {
        Unit::Week => 7.0,
        Unit::Fortnight => 14.0,
        _ => return None,
    };
    let unit = words::of_message(text, tokens.end..tokens.end + 1);
    // "A week and a half".
    let goes_on = text
        .find_next(tokens.end + 1, term::AND)
        .is_some_and(|and| text.is(and.end, term::MINUTES) || text.is(and.end, term::ONE) || text.is_digits(and.end));
    let is_stay = text.follows(tokens.start, term::LASTING) || text.len() == tokens.len() + 1;
    (is_stay && !goes_on && message.slots.iter().all(|slot| support(&unit, slot) == 0)).then_some(number.value * days)
}

/// Where the words end that may say what the number at `tokens` counts.
fn nouns_end(message: &Message, tokens: &Range<usize>) -> usize {
    let (text, first) = (&message.text, tokens.end);
    // "4 of us".
    let is_phrase = |at: usize| match at - first {
        0 => text.skip(at, terms::CUE) > at + 1,
        1 => text.follows(at, term::DATE_JOINT) && !text.follows(at, terms::ARTICLE),
        _ => false,
    };
    let is_noun = |at: usize| {
        let is_plain = !text.is_small(at) || is_phrase(at) || (text.is(at, term::IDIOM) && text.is(at, terms::OPTION));
        text.is_word(at) && message.span_at(at).is_none() && text.runs_on(at) && is_plain
    };
    let limit = message.clause(tokens.start).tokens.end.clamp(first, first + NOUN_REACH);
    (first..limit).find(|at| !is_noun(*at)).unwrap_or(limit)
}

/// The first noun that can be counted is what is: "3 bedroom house".
fn nouns(text: &Text, tokens: Range<usize>) -> Vec<Word> {
    let mut nouns = words::of_message(text, tokens);
    nouns.retain(|noun| !text.is_within(noun.at, terms::CHANGE_AFTER));
    if let Some(first) = nouns.iter().position(|noun| text.is(noun.at, term::COUNTED) || text.is(noun.at, term::UNIT)) {
        nouns.truncate(first + 1 + usize::from(nouns.get(first + 1).is_some_and(|next| !next.has_topic())));
    }
    nouns
}

pub fn takes_numbers(slot: &Slot) -> bool {
    let has_numbers = || slot.options().take(4).any(|option| option.label.contains(|c: char| c.is_ascii_digit()));
    match slot.role {
        Role::Number | Role::Age | Role::BirthDay | Role::BirthMonth | Role::BirthYear => true,
        Role::Other => slot.is_free_text() || has_numbers(),
        _ => false,
    }
}

/// The number as the field takes it. A number picks the option that holds it.
fn proposal(slot: &Slot, number: &Number) -> Proposal {
    if !slot.field.kind.has_options() || slot.field.options_partial {
        return Proposal::Text(number.to_plain());
    }
    match choice::find_by_label(slot.field.choices(), &number.to_plain()) {
        Match::Exact(option) | Match::Loose(option) => Proposal::Option(option.label.clone(), true),
        Match::Ambiguous(options) => Proposal::Readings(options.iter().map(|option| option.label.clone()).collect()),
        Match::None => Proposal::Misfit,
    }
}

fn claim(message: &Message, count: &Count, index: usize, slot: &Slot, was_held: bool) -> Option<Claim> {
    let support = Support::of(&message.text, count, slot);
    // Any text may hold a number, so a field for any text needs more.
    let is_named =
        support.by_noun.max(support.by_cue) >= SURE && !slot.is_about(Topic::THING) && !slot.is_about(Topic::PLACE);
    if is_no_number(message, count, &support) || (slot.is_free_text() && !is_countable(slot) && !is_named) {
        return None;
    }
    let evidence = evidence(message, count, index, slot, &support) + if was_held { SURE + 2 } else { 0 };
    let claim = Claim::new(count.tokens.clone(), index, proposal(slot, &count.number), evidence);
    let claim = claim.in_conversation(message, support.by_noun > 0 || may_answer(&message.text, count, slot));
    Some(claim).filter(|claim| claim.proposal != Proposal::Misfit || claim.evidence > SURE + 1)
}

/// Also "Alter des Fahrers", but not a pet's or a child's.
fn takes_age(slot: &Slot) -> bool {
    slot.role == Role::Age
        || (slot.is_about(Topic::AGE) && !slot.is_about(Topic::THING) && !slot.is_about(Topic::CHILD))
}

/// "She's 7 years old", or "a 7 year old rabbit" where Rabbit is an option.
fn is_pets_age(message: &Message, count: &Count, slot: &Slot) -> bool {
    let (at, mut clause) = (count.tokens.start, message.clause(count.tokens.start).tokens.clone());
    let names_animal = message.clause(at).party.is_none() && clause.any(|at| message.option_at(at).is_some());
    slot.is_about(Topic::AGE) && (is_about_forms_pet(message, at) || names_animal)
}

fn is_countable(slot: &Slot) -> bool {
    COUNTABLE.iter().any(|topic| slot.is_about(*topic))
}

/// How well the words round a number fit one slot.
struct Support {
    by_noun: i32,
    by_cue: i32,
    /// For the size of a party: "table for 4", "we are 6".
    by_party: i32,
}

impl Support {
    fn of(text: &Text, count: &Count, slot: &Slot) -> Self {
        let leads_to_size = |cue: &Word| cue.has(Topic::GROUP) && text.skip(cue.at, terms::CUE) == count.tokens.start;
        let is_party = count.is_bare(text) && !count.is_age() && count.cues.iter().any(leads_to_size);
        // "A 2 bedroom suite" is one room.
        let is_size_of_room = slot.is_about(Topic::ROOM) && text.follows(count.tokens.start, term::ONE);
        Self {
            by_noun: if is_size_of_room { 0 } else { support(&count.nouns, slot) },
            by_cue: support(&count.cues, slot),
            by_party: if is_party { support(&[Word::implied(Topic::PEOPLE)], slot) } else { 0 },
        }
    }
}

/// "One" is a number only before its noun or by itself: "I need one in Leeds" counts nothing. An article is one only
/// in a length, such as "for a week".
fn is_no_number(message: &Message, count: &Count, support: &Support) -> bool {
    let (text, start) = (&message.text, count.tokens.start);
    let has_noun = support.by_noun > 0 || support.by_party > 0;
    let counts = match text.is(start, term::NUMBER) {
        true => has_noun || message.stands_alone(&count.tokens),
        false => has_noun && text.follows(start, term::LASTING),
    };
    count.number.is_doubtful && !counts
}

fn evidence(message: &Message, count: &Count, index: usize, slot: &Slot, support: &Support) -> i32 {
    let Support { by_noun, by_cue, by_party } = *support;
    let (is_money, is_bare) = (count.number.currency.is_some(), count.is_bare(&message.text));
    // "Two mugs", where the form has only a quantity.
    let is_quantity =
        slot.is_about(Topic::QUANTITY) && slot.caption.len() == 1 && !is_bare && count.is_of_unknown_things();
    match () {
        () if count.is_age() && slot.is_about(Topic::PET) => {
            if is_pets_age(message, count, slot) {
                SURE + 4
            } else {
                0
            }
        }
        () if count.is_age() && takes_age(slot) && is_owner(message, count.tokens.start, index) => SURE + 4,
        () if count.is_age() => 0,
        // Of "4 people including 2 children", not all are adults.
        () if slot.is_about(Topic::ADULT)
            && !words::has(&count.nouns, Topic::ADULT)
            && includes_others(message, count) =>
        {
            0
        }
        () if by_noun > 0 => 2 + by_noun + if is_money { by_cue } else { by_cue / 2 },
        () if is_money && slot.role == Role::Number && !is_countable(slot) => by_cue.min(SURE),
        () if by_party > 0 => 2 + by_party,
        () if is_bare && by_cue >= SURE && is_introduced(message, count, slot) => by_cue,
        () if is_quantity && (message.has_purpose || message.is_correction || !message.options.is_empty()) => SURE,
        () => 0,
    }
}

fn includes_others(message: &Message, count: &Count) -> bool {
    let (text, end) = (&message.text, count.tokens.end);
    let rest =
        (end..end + 3).find_map(|at| text.find(at, terms::INCLUDING)).map_or(0..0, |word| word.end..word.end + 4);
    words::has(&words::of_message(text, rest), Topic::CHILD)
}

/// Whether nothing about the number speaks against its being the answer for the slot.
fn may_answer(text: &Text, count: &Count, slot: &Slot) -> bool {
    let is_short = text.len() <= count.tokens.len() + 2;
    let fits_kind = if count.is_age() { takes_age(slot) } else { count.is_bare(text) };
    // In "10 m", the word after an amount may be a scale that is not known.
    let next = count.tokens.end;
    let may_be_scaled = slot.is_about(Topic::MONEY)
        && text.runs_on(next)
        && text.matches(next).all(|word| word.is(terms::OPTION) || word.is(term::MERIDIEM));
    (count.number.currency.is_some() && !is_countable(slot))
        || (!may_be_scaled && (fits_kind || (is_short && count.is_of_unknown_things())))
}

/// Whether the words before a bare number lead right up to it: "a rating of 4", "seats 12", but not "room 237".
fn is_introduced(message: &Message, count: &Count, slot: &Slot) -> bool {
    let text = &message.text;
    let Some(last) = count.cues.iter().rfind(|word| !word.stem.is_empty()) else { return false };
    let (start, is_counted) = (count.tokens.start, text.is(last.at, term::COUNTED));
    let is_singular_name =
        last.at + 1 == start && count.number.value >= 100.0 && is_counted && !text.key(last.at).ends_with('s');
    // "A room for 2" and "my room between 8 and 9" count no rooms.
    let is_other = [term::LASTING, term::BETWEEN].iter().any(|term| text.follows(start, *term))
        || (is_counted && text.follows(start, term::AT));
    // In "model Civic year 2018", the number is the year's.
    let is_anothers = slot.likeness(last) == Likeness::None
        && message.slots.iter().any(|other| last.likeness(&other.caption) == Likeness::SameWord);
    !is_singular_name && !is_other && !is_anothers
}
