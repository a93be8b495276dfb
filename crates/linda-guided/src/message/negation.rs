//! The values that a message names only to turn them down.

use std::ops::Range;

use linda_text::term;

use super::analysis::Message;
use crate::role::Role;
use crate::terms;

/// In tokens: how far before a value a negation reaches.
const NEGATION_REACH: usize = 5;

impl Message<'_> {
    /// Whether the visitor names the value only to turn it down: "not Pro", "rather than Team", "from Team to Pro".
    pub fn is_rejected(&self, tokens: &Range<usize>) -> bool {
        let text = &self.text;
        let clause = &self.clause(tokens.start).tokens;
        let mut start = tokens.start;
        // "No breakfast or parking".
        while let Some(or) = text.find_before(start, terms::OR).filter(|or| or.start > clause.start) {
            start = self.value_start(or.start - 1).unwrap_or(or.start - 1);
        }
        let is_left = text.follows(start, term::FROM)
            && text.has(clause.start..start, terms::EDIT)
            && text.is(tokens.end, terms::BECOMES);
        let mut after =
            (tokens.end..tokens.end + 4).take_while(|at| *at < clause.end && self.value_start(*at).is_none());
        let closes = |at: usize| {
            text.find(at, terms::NEGATION_AFTER)
                .is_some_and(|found| found.end == clause.end || found.end > at + 1 || text.is_unspaced(at))
        };
        let is_restated = || self.retractions.iter().any(|(_, new)| tokens.contains(new));
        (self.follows_negation(start) && !self.follows_interjection(start) && !is_restated())
            || is_left
            || after.any(closes)
            || self.retractions.iter().any(|(old, _)| tokens.start == *old)
    }

    /// Whether a negation comes shortly before `start` in its clause, with no other value and no new subject between.
    fn follows_negation(&self, start: usize) -> bool {
        let (text, clause) = (&self.text, &self.clause(start).tokens);
        let ends_negation =
            |at: usize| text.find_before(at + 1, terms::NEGATION).is_some_and(|found| self.is_negation(found.start));
        let is_in_reach =
            |at: &usize| *at >= clause.start && self.value_start(*at).is_none() && !text.is(*at, terms::SPEAKER);
        (text.runs_on(start) && ends_negation(start - 1))
            || (start.saturating_sub(NEGATION_REACH)..start).rev().take_while(is_in_reach).any(ends_negation)
    }

    /// "Wait no the 6th" is about what was said before. Of a list to tick, "wait no parking" still turns an item down.
    fn follows_interjection(&self, start: usize) -> bool {
        let text = &self.text;
        let lead = text.find_before(start, terms::ARTICLE).map_or(start, |article| article.start);
        let ends_in_no = text.find_before(lead, terms::CORRECTION).is_some_and(|cue| cue.end > cue.start + 1)
            && text.find_before(lead, terms::COMMAND).is_some_and(|word| word.is(terms::NO));
        let is_list = |(index, _): &(usize, _)| self.slot(*index).is_some_and(|slot| slot.field.kind.is_multiple());
        // So is "no Wednesday", right after a day was given.
        let takes_span =
            |index: &usize| self.slot(*index).is_some_and(|slot| (Role::Date..=Role::Number).contains(&slot.role));
        let is_retort = lead == 1
            && text.key(0) == "no"
            && self.span_at(start).is_some_and(|span| span.tokens.end == text.len())
            && self.focus.latest.iter().any(takes_span);
        (ends_in_no || is_retort) && self.option_at(start).is_none_or(|mention| !mention.options.iter().any(is_list))
    }

    /// Whether a negation starts at `at`. The "no" of "no wait" and the "don't" of "don't mind" are none.
    pub fn is_negation(&self, at: usize) -> bool {
        let text = &self.text;
        text.find(at, terms::NEGATION).is_some_and(|found| text.skip(at, terms::CORRECTION) <= found.end)
            && !text.is_within(at, terms::CONSENTING)
    }

    /// Where the span or the option that holds the token starts.
    fn value_start(&self, at: usize) -> Option<usize> {
        let option = || self.option_at(at).filter(|mention| !mention.is_partial).map(|mention| mention.tokens.start);
        self.span_at(at).map(|span| span.tokens.start).or_else(option)
    }
}
