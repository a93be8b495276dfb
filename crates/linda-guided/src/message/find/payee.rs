//! Whom an amount is for: "pay Jake $40", "1.5k to Li Wei".

use std::ops::Range;

use linda_text::{Span, Value};

use super::name::{looks_like_name, with_capitals};
use crate::message::analysis::Message;
use crate::message::claim::{Claim, Proposal, SURE};
use crate::terms;

pub fn claims(message: &Message) -> Vec<Claim> {
    let Some((index, _)) = message.candidates().find(|(_, slot)| slot.is_recipient) else { return Vec::new() };
    let amount = message.spans.iter().find(|span| matches!(span.value, Value::Number(_)));
    let name =
        amount.and_then(|amount| name_before(message, amount).or_else(|| name_after(message, amount.tokens.end)));
    let claim =
        |name: Range<usize>| Claim::new(name.clone(), index, Proposal::Text(with_capitals(message, name)), SURE + 2);
    name.map(claim).into_iter().collect()
}

/// Whether a recipient that the form asks for is named at `at`, which makes the number before it an amount.
pub fn follows_amount(message: &Message, at: usize) -> bool {
    message.slots.iter().any(|slot| slot.is_recipient) && name_after(message, at).is_some()
}

fn name_before(message: &Message, amount: &Span) -> Option<Range<usize>> {
    let (text, end) = (&message.text, amount.tokens.start);
    let name = (end.saturating_sub(4)..end).filter_map(|at| name_after(message, at)).find(|name| name.end == end)?;
    // "I'd like to borrow $40".
    let is_verb = text.follows(name.start, terms::PLACE_TO) && !looks_like_name(text, name.start);
    (amount.is_amount() && !is_verb).then_some(name)
}

/// The name that a cue at `at` leads to.
fn name_after(message: &Message, at: usize) -> Option<Range<usize>> {
    let text = &message.text;
    let name = message.proper_noun(text.find(at, terms::PAYEE_BEFORE)?.end, true);
    // In "$40 to cover lunch", the word is a verb.
    let is_alone = name.len() == 1 && (!text.runs_on(name.end) || message.span_at(name.end).is_some());
    let is_other = name.is_empty() || message.option_at(name.start).is_some() || text.is(name.start, terms::PARTY);
    (!is_other && (is_alone || looks_like_name(text, name.start))).then_some(name)
}
