//! Changes to a count that the form holds: "2 more seats", "remove one ticket".

use std::ops::Range;

use linda_text::{Match, Number, Value, term};

use super::{Count, claim, is_countable, nouns, nouns_end, proposal};
use crate::message::analysis::Message;
use crate::message::claim::{Claim, SURE, support};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;

#[derive(Clone, Copy)]
pub struct Change {
    sign: i32,
    /// "Add 2 adults" means something on an empty form, and "2 more" does not.
    needs_count: bool,
}

/// The change that the number at `tokens` makes, whose nouns end at `end`: "2 more seats", "noch ein Ticket".
pub fn change(message: &Message, tokens: &Range<usize>, end: usize) -> Option<Change> {
    let text = &message.text;
    // In "2 adultos más 1 niño", the word only joins two counts.
    let is_free = |word: &Match| {
        message.option_at(word.start).is_none()
            && !(text.runs_on(word.end)
                && message.span_at(word.end).is_some_and(|next| matches!(next.value, Value::Number(_))))
    };
    let after = (tokens.end..=end).find_map(|at| text.find_next(at, terms::CHANGE_AFTER)).filter(is_free);
    let is_first = || (message.clause(tokens.start).tokens.start..tokens.start).all(|at| message.span_at(at).is_none());
    let before =
        text.find_before(tokens.start, terms::CHANGE_BEFORE).filter(|_| text.runs_on(tokens.start) && is_first());
    let sign = before.filter(|word| word.value() < 0).or(after).or(before)?.value();
    Some(Change { sign, needs_count: after.is_some() || sign < 0 })
}

/// "Another ticket".
pub fn another(message: &Message) -> Option<Count> {
    let text = &message.text;
    let word = (0..text.len()).find_map(|at| text.find(at, terms::ANOTHER))?;
    let tokens = word.start..word.end;
    let nouns = nouns(text, word.end..nouns_end(message, &tokens));
    let (number, change) = (Number { value: 1.0, ..Number::default() }, Some(Change { sign: 1, needs_count: true }));
    // "Another day" is a different one.
    (!nouns.is_empty() && !text.is(word.end, term::UNIT)).then_some(Count {
        tokens,
        number,
        nouns,
        cues: Vec::new(),
        change,
    })
}

/// What the slot holds, with the change made. With no noun, the change is to the count that was given last.
pub fn changed(message: &Message, count: &Count, index: usize, slot: &Slot) -> Option<Claim> {
    let (text, Change { sign, needs_count }) = (&message.text, count.change?);
    let lead = text.find_before(count.tokens.start, terms::CHANGE_BEFORE).map_or(count.tokens.start, |word| word.start);
    if sign == 0 || message.is_rejected(&(lead..count.tokens.end)) {
        return None;
    }
    let held = slot.field.value.as_ref().and_then(|value| value.to_text().parse::<f64>().ok());
    let is_count = slot.role == Role::Number || slot.field.kind.has_options() || is_countable(slot);
    let Some(held) = held.filter(|_| is_count && (needs_count || !slot.is_open())) else {
        return claim(message, count, index, slot, false).filter(|_| !needs_count);
    };
    let is_latest =
        count.nouns.is_empty() && message.focus.latest == [index] && message.text.len() <= count.tokens.len() + 4;
    let evidence = support(&count.nouns, slot) + if is_latest { SURE } else { 0 };
    let total = Number { value: held + f64::from(sign) * count.number.value, ..Number::default() };
    let claim = Claim::new(count.tokens.clone(), index, proposal(slot, &total), 2 + evidence);
    // A field that is empty must not take what is said of this one.
    (total.value >= 0.0).then(|| claim.explicit().preferred(SURE)).filter(|_| evidence > 0)
}
