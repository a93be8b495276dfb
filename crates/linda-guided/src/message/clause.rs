//! The parts of a message, and what each of them does.

use std::ops::Range;

use linda_text::{Pause, Span, Text, name, term};

use crate::role::Role;
use crate::{terms, words};

/// In tokens. A longer stretch with no punctuation is cut, which keeps the work on each value bounded.
const LONGEST_CLAUSE: usize = 48;

/// From the one whose values count most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    /// Also a request that is worded as a question: "can I book for Friday?"
    Statement,
    /// "I gave £10 last week."
    Past,
    /// How things are or were, with no wish in it: "it was £25 in June", "Pro costs $49".
    Report,
    /// An opinion or a supposition, or someone else's doing: "Pro is too expensive", "my sister lives in a studio".
    Remark,
    /// Whether something is to be had: "do you have a table for 4?"
    Inquiry,
    /// Any other question for a yes or a no.
    Closed,
    /// A question for information.
    Open,
}

#[derive(Clone)]
pub struct Clause {
    pub tokens: Range<usize>,
    pub mood: Mood,
    /// Whose personal details it gives from that token on, where they are not the visitor's. An empty label is anyone.
    pub party: Option<(String, usize)>,
}

pub fn clauses(text: &Text, spans: &[Span]) -> Vec<Clause> {
    let mut is_inside = vec![false; text.len()];
    for span in spans {
        is_inside.iter_mut().take(span.tokens.end).skip(span.tokens.start + 1).for_each(|inside| *inside = true);
    }
    let cut = |tokens: Range<usize>, starts: &dyn Fn(usize) -> bool| {
        let (mut parts, mut start) = (Vec::new(), tokens.start);
        for at in tokens.start + 1..tokens.end {
            if is_inside.get(at) == Some(&false) && starts(at) {
                parts.push(std::mem::replace(&mut start, at)..at);
            }
        }
        parts.extend(Some(start..tokens.end).filter(|last| !last.is_empty()));
        parts
    };
    let starts_clause = |at: usize| {
        matches!(text.pause(at), Pause::Comma | Pause::Dash)
            || text.is(at, terms::CONJUNCTION)
            || at.is_multiple_of(LONGEST_CLAUSE)
    };
    let mut all: Vec<Clause> = Vec::new();
    for sentence in cut(0..text.len(), &|at| text.pause(at) >= Pause::Sentence) {
        let ending = text.find_before(sentence.end, terms::QUESTION_END);
        let is_request = ending.is_some_and(|ending| ending.is(terms::REQUEST_END));
        let is_asked = !is_request && (ending.is_some() || text.gap(sentence.end).contains(['?', '？', '؟']));
        let mut before: Option<Clause> = None;
        for tokens in cut(sentence.clone(), &starts_clause) {
            let is_last = tokens.end == sentence.end;
            let clause = classify(text, tokens, before.as_ref(), is_asked, is_last, spans);
            all.extend(before.replace(clause));
        }
        all.extend(before);
    }
    all
}

/// `before` is the clause before it in the same sentence.
fn classify(
    text: &Text,
    tokens: Range<usize>,
    before: Option<&Clause>,
    is_asked: bool,
    is_last: bool,
    spans: &[Span],
) -> Clause {
    let starts = || {
        std::iter::successors(Some(text.skip(tokens.start, terms::CONJUNCTION)), |at| {
            Some(text.find(*at, terms::FILLER)?.end)
        })
    };
    let starts = || starts().take(6).take_while(|at| *at < tokens.end);
    let is_first = before.is_none_or(|before| before.tokens.len() <= 2);
    let opening = starts().find_map(|at| text.find(at, terms::QUESTION)).filter(|_| is_first || is_asked);
    let has_wish = text.has(tokens.clone(), terms::WISH);
    // A clause with no subject of its own goes on from the one before.
    let has_subject = starts().any(|at| text.is(at, terms::SPEAKER) || text.is(at, terms::POSSESSIVE)) || has_wish;
    let inherited = before.filter(|_| !has_subject && opening.is_none());
    // In "my landlord is Greg, his number is…", "his" is the landlord's.
    let party =
        party_in(text, tokens.clone()).map(|(label, at)| match before.and_then(|before| before.party.as_ref()) {
            Some((named, _)) if label.is_empty() => (named.clone(), at),
            _ => (label, at),
        });
    let is_subject = |at: usize| starts().any(|start| at <= text.skip(start, terms::POSSESSIVE));
    // "Me and my wife are coming".
    let is_with_visitor = before.is_some_and(|before| text.is(before.tokens.end - 1, terms::SELF));
    let is_doer = party.as_ref().is_some_and(|(_, at)| is_subject(*at) && has_verb(text, *at..tokens.end))
        && !is_with_visitor
        && !has_wish;
    // "I'd like one that has a garden and was furnished".
    let shares_subject = before.is_some()
        && text
            .find(tokens.start, term::AND)
            .is_some_and(|and| text.is(and.end, terms::REPORT) && text.is_small(and.end));
    let is_valued = |at: usize| spans.iter().any(|span| span.tokens.contains(&at));
    // "I only have $300", but not "I have $300 to spend".
    let is_balance = |span: &Span| {
        span.is_amount()
            && tokens.contains(&span.tokens.start)
            && text.follows(span.tokens.start, terms::HOLDING)
            && text.find_next(span.tokens.end, terms::PLACE_TO).is_none()
    };
    let is_report = text.has(tokens.clone(), terms::REPORT) || spans.iter().any(is_balance);
    let mood = match opening {
        _ if text.has(tokens.clone(), terms::CURIOSITY) && (is_asked || opening.is_some()) => Mood::Open,
        _ if tokens.clone().any(|at| asks_price(text, at, tokens.end)) => Mood::Open,
        // "What tables do you have on Friday?"
        Some(word) if word.is(terms::OPEN_QUESTION) && (word.end + 1..tokens.end).any(|at| inquires(text, at)) => {
            Mood::Inquiry
        }
        Some(word) if word.is(terms::REQUEST) => Mood::Statement,
        Some(word) if word.is(terms::INQUIRY) => Mood::Inquiry,
        Some(word) if word.is(terms::CLOSED_QUESTION) && !text.has(tokens.clone(), terms::REMARK) => {
            if text.has(tokens.clone(), terms::AVAILABLE) && tokens.clone().any(is_valued) {
                Mood::Inquiry
            } else {
                Mood::Closed
            }
        }
        Some(_) => Mood::Open,
        None if text.has(tokens.clone(), terms::REMARK) || is_doer => Mood::Remark,
        None if text.has(tokens.clone(), terms::PAST) => Mood::Past,
        None if is_report && !has_wish && !shares_subject => Mood::Report,
        // "Enterprise is better?" asks, and "Friday at 7?" proposes.
        None if is_asked && is_last && inherited.is_none() && !has_wish => {
            if tokens.len() > 3 && !tokens.clone().any(is_valued) { Mood::Closed } else { Mood::Statement }
        }
        None => match inherited.map(|before| before.mood) {
            // "It was 10, now 20".
            Some(Mood::Report) if !text.is(tokens.start, term::AND) => Mood::Statement,
            mood => mood.unwrap_or(Mood::Statement),
        },
    };
    // The "his" of "my dog needs his jabs" says nothing of whose the next detail is.
    let lasting = inherited.and_then(|before| {
        let (label, at) = before.party.clone()?;
        let is_passing = label.is_empty() && at > before.tokens.start + 1 && text.is(at, terms::THIRD_PERSON);
        (!is_passing || names_detail(text, at + 1)).then_some((label, at))
    });
    Clause { mood, party: party.or(lasting), tokens }
}

/// Whether something is said of the person whom the tokens start with: "sister lives in York", "Freund zahlt 30 Euro".
fn has_verb(text: &Text, tokens: Range<usize>) -> bool {
    let party = text.skip(tokens.start, terms::THIRD_PERSON);
    let next = text.skip(party, terms::PARTY);
    let is_verb = text.raw(next).starts_with(char::is_lowercase)
        && !text.is_small(next)
        && !name::is_given_name(text.raw(next))
        && !names_detail(text, next);
    text.has(tokens.clone(), terms::TALK)
        || (next > party && next + 1 < tokens.end && (is_verb || text.is(next, terms::IS)))
}

/// Whether words that ask about a price start at `at`, in a clause that ends at `end`: "coûte combien", "any cheaper".
fn asks_price(text: &Text, at: usize, end: usize) -> bool {
    text.find(at, terms::QUESTION).is_some_and(|word| match word.is(terms::OPEN_QUESTION) {
        true => text.skip(at, terms::CURIOSITY) == end,
        false => word.is(terms::INQUIRY) && text.find_next(word.end, terms::CURIOSITY).is_some(),
    })
}

/// Whether a phrase such as "are there" starts at `at`.
fn inquires(text: &Text, at: usize) -> bool {
    text.find(at, terms::QUESTION).is_some_and(|phrase| phrase.is(terms::INQUIRY) && phrase.end > at + 1)
}

fn names_detail(text: &Text, at: usize) -> bool {
    text.runs_on(at) && Role::named(text.raw(at)).is_some()
}

fn party_in(text: &Text, tokens: Range<usize>) -> Option<(String, usize)> {
    tokens.clone().find_map(|at| {
        if let Some(party) = text.find(at, terms::PARTY) {
            // "I'm a doctor" is about the visitor.
            let is_owned = (at.saturating_sub(1)..=at).any(|at| text.follows(at, terms::POSSESSIVE));
            let is_heading =
                at == tokens.start && (text.pause(party.end) == Pause::Colon || text.is(party.end, terms::IS));
            let is_other = is_owned || is_heading || names_detail(text, party.end) || text.is_unspaced(at);
            // "In an emergency call my sister".
            let emergency = (tokens.start..at).find_map(|at| text.find(at, terms::EMERGENCY));
            return is_other.then(|| (emergency.unwrap_or(party).label().to_owned(), at));
        }
        // "Kim's email".
        let is_owner = words::is_possessive(text.raw(at));
        let is_named_owner =
            is_owner && !text.is(at, term::SMALL) && names_detail(text, at + 1) && !names_detail(text, at);
        // "Her dad".
        let party = || text.find_next(at + 1, terms::PARTY).map(|party| party.label().to_owned()).unwrap_or_default();
        (is_named_owner || text.is(at, terms::THIRD_PERSON)).then(|| (party(), at))
    })
}
