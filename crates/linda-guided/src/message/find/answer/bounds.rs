//! Where an answer starts and ends.

use std::ops::Range;

use linda_text::{Pause, Text, Value, term};

use super::Source;
use crate::message::analysis::Message;
use crate::message::command::filler_ends;
use crate::message::find::place::takes_proper_nouns;
use crate::message::label::Link;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic};

/// In tokens.
const LONGEST_KIND: usize = 4;

pub fn is_quoted(text: &Text, start: usize) -> bool {
    text.gap(start).ends_with(['"', '“', '„', '«', '「'])
}

/// Whether the slot takes a sentence as readily as a name.
pub fn takes_anything(slot: &Slot) -> bool {
    slot.is_free_text() && !takes_proper_nouns(slot)
}

/// Where the value starts, after "um", "it's" and the like.
pub fn skip_lead_in(message: &Message, mut at: usize, source: Source) -> usize {
    let text = &message.text;
    for _ in 0..8 {
        let ends = [terms::LEAD_IN, terms::FILLER, terms::CORRECTION].map(|term| text.skip(at, term));
        let end = ends.into_iter().max().unwrap_or(at);
        // "Yes Bank" and "The Hague" start with no filler.
        let is_name = text.is_capital(at)
            && text.runs_on(end)
            && text.is_capital(end)
            && end == at + 1
            && !text.raw(at).contains(['\'', '’'])
            && text.language().code() == "en"
            && !text.is(at, terms::CORRECTION);
        let is_article = text.is(at, terms::ARTICLE) && end == at + 1;
        if end == at
            || end >= text.len()
            || is_name
            || is_article
            || source == Source::Label(Link::Heading)
            || text.is_attached(end)
        {
            break;
        }
        at = end;
    }
    at
}

/// How far a short value runs: to the end of its quotes, or to where the message goes on to something else.
pub fn value_tokens(message: &Message, tokens: Range<usize>, slot: &Slot, source: Source) -> Range<usize> {
    let (text, start) = (&message.text, tokens.start);
    let closes_quote = |at: &usize| text.gap(*at).contains(['"', '”', '“', '»', '」']);
    if let Some(end) = (start + 1..=tokens.end).find(closes_quote).filter(|_| is_quoted(text, start)) {
        return start..end;
    }
    let is_answer = source == Source::Question;
    let ends_sentence = |at: usize| {
        starts_contact(message, at)
            || (text.is_unspaced(at) && is_closing(text, at))
            || (text.pause(at) >= Pause::Sentence && !is_answer)
    };
    let ends_name = |at: usize| {
        let is_next_value = message.is_plain(start) && !message.is_plain(at);
        is_paused(text, at)
            || starts_statement(message, at, tokens.end)
            || is_closing(text, at)
            || is_next_value
            || (!is_answer && slot.role != Role::Other && leads_to_place(text, at))
    };
    let may_be_sentence = takes_anything(slot) && matches!(source, Source::Question | Source::Label(Link::Heading));
    let end = (start + 1..tokens.end).find(|at| ends_sentence(*at) || (!may_be_sentence && ends_name(*at)));
    start..end.unwrap_or(tokens.end)
}

/// The answer without the words that only ask for it or announce it: "I'd like a thriller, please", "I'm an editor".
pub fn without_frame(message: &Message, value: Range<usize>, slot: &Slot, source: Source) -> Range<usize> {
    let text = &message.text;
    let is_kind = takes_anything(slot) && !slot.takes_code && !slot.is_about(Topic::SUBJECT);
    if source != Source::Question || !(is_kind || slot.role == Role::Job) {
        return value;
    }
    let frame =
        (0..=value.start + 2).filter_map(|at| text.find(at, terms::FRAME)).find(|frame| frame.end >= value.start);
    let is_framed = frame.is_some_and(|frame| {
        (0..frame.start).all(|at| text.is_small(at) || text.is_within(at, terms::FILLER))
            && !message.is_rejected(&(frame.start..frame.end))
    });
    let start = frame.filter(|_| is_framed).map_or(value.start, |frame| frame.end);
    let start = if start > 0 && !text.is_capital(start) { text.skip(start, terms::ARTICLE) } else { start };
    if !is_framed {
        return start.min(value.end - 1)..value.end;
    }
    // "Thai food", "drama movies".
    let is_class = |at: usize| {
        text.is(at, terms::GENERIC)
            || words::of_message(text, at..at + 1)
                .iter()
                .any(|word| word.has(Topic::THING) || slot.likeness(word) > Likeness::None)
    };
    let is_over = |at: &usize| {
        is_paused(text, *at)
            || is_closing(text, *at)
            || starts_statement(message, *at, value.end)
            || (!text.is_capital(*at) && (is_class(*at) || leads_to_place(text, *at)))
    };
    let end = (start + 1..value.end).find(is_over).unwrap_or(value.end);
    if start < end && end - start <= LONGEST_KIND && !text.is_small(start) && !text.is_small(end - 1) {
        start..end
    } else {
        value
    }
}

fn starts_contact(message: &Message, at: usize) -> bool {
    let span = message.span_at(at).filter(|span| span.tokens.start == at);
    span.is_some_and(|span| matches!(span.value, Value::Email(_) | Value::Phone(_)))
}

/// The comma of "Acme, Inc." makes no pause.
fn is_paused(text: &Text, at: usize) -> bool {
    !(text.runs_on(at) || (text.pause(at) == Pause::Comma && text.is(at, terms::LEGAL_FORM)))
}

/// "Acme and we need 5 seats" goes on to something else, and "Johnson and Johnson" is one name.
fn starts_statement(message: &Message, at: usize, limit: usize) -> bool {
    let text = &message.text;
    let Some(next) = text.find(at, terms::CONJUNCTION).map(|joint| joint.end) else { return false };
    !text.is(at, term::AND)
        || next >= limit
        || text.is_small(next)
        || message.span_at(next).is_some()
        || message.is_option(&(next..next + 1))
}

/// Whether a negation starts at `at`, or words such as "please" and "would be great" that run to the clause's end.
fn is_closing(text: &Text, at: usize) -> bool {
    let is_in_name = (text.is_capital(at) && !text.is(at, terms::WISH)) || text.is_attached(at);
    // The "it" of "post it" may be the value's.
    let is_filler =
        !text.is(at, terms::TALK) || text.is(at, terms::FILLER) || text.skip(at, terms::FILLER_AFTER) > at + 1;
    let runs_to_end = || filler_ends(text, at).skip(1).any(|end| !text.runs_on(end));
    !is_in_name && (text.is(at, terms::NEGATION) || (is_filler && runs_to_end()))
}

/// The "in" of "my company is Acme in Leeds".
fn leads_to_place(text: &Text, at: usize) -> bool {
    text.is(at, terms::PLACE) && !text.is(at, terms::NAME_JOINT) && !text.is_capital(at) && !text.is_unspaced(at)
}
