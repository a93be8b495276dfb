//! Which values a message replaces: those in the form, and those that it has itself just given.

use std::mem::discriminant;
use std::ops::Range;

use linda_text::{Context, Date, Match, Span, Text, Time, Value, spans, term};

use super::Focus;
use super::analysis::{Message, holds};
use super::options::Mention;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Word};

const MOST_VALUES: usize = 16;

impl Message<'_> {
    /// Sets the fields that say what the message corrects.
    pub(super) fn find_corrections(&mut self) {
        self.replaced = self.replaced_text();
        self.retractions = self.retracted_spans().chain(self.retracted_options()).collect();
        self.is_correction |=
            self.replaced.is_some() || self.is_starred() || self.rejects_held_value() || self.restates_number();
    }

    /// In a chat, "*Leeds" or "Leeds*" mends a slip in the message before.
    pub fn is_starred(&self) -> bool {
        let (first, last) = (self.text.gap(0), self.text.gap(self.text.len()));
        (first == "*") != (last.trim_end() == "*") && !self.focus.latest.is_empty()
    }

    /// "3 tickets, no, 4" and "Monday, actually Tuesday", but not "2 adults, actually 3 children too".
    fn retracted_spans(&self) -> impl Iterator<Item = (usize, usize)> {
        let text = &self.text;
        let is_retracted = move |(old, new): &(&Span, &Span)| {
            let noun = |span: &Span| {
                words::of_message(text, span.tokens.end..span.tokens.end + 1).pop().filter(Word::has_topic)
            };
            discriminant(&old.value) == discriminant(&new.value)
                && self.retraction_between(&old.tokens, &new.tokens).is_some()
                && (!matches!(new.value, Value::Number(_))
                    || noun(new).zip(noun(old)).is_none_or(|(new, old)| new.likeness(&[old]) >= Likeness::SameTopic))
        };
        let pairs = self.spans.iter().zip(self.spans.iter().skip(1)).take(MOST_VALUES);
        pairs.filter(is_retracted).map(|(old, new)| (old.tokens.start, new.tokens.start))
    }

    /// "Starter, no wait, Pro" and "swap Starter for Pro". A bare "no" before an option turns that one down.
    fn retracted_options(&self) -> impl Iterator<Item = (usize, usize)> {
        let text = &self.text;
        let is_retracted = move |(old, new): &(&Mention, &Mention)| {
            let lead =
                text.find_before(old.tokens.start, terms::ARTICLE).map_or(old.tokens.start, |article| article.start);
            let is_swapped = text.follows(lead, terms::REPLACE)
                && (old.tokens.end + 1..old.tokens.end + 4).contains(&new.tokens.start)
                && text.runs_on(old.tokens.end)
                && !text.is(old.tokens.end, terms::CONJUNCTION)
                && !self.is_negation(old.tokens.end);
            let is_taken_back = || {
                self.retraction_between(&old.tokens, &new.tokens)
                    .is_some_and(|cue| !self.is_negation(cue.start) || !text.runs_on(cue.end))
            };
            let is_single = |index: usize| self.slot(index).is_some_and(|slot| !slot.field.kind.is_multiple());
            old.shared_lists(new).any(|index| is_swapped || (is_single(index) && is_taken_back()))
        };
        let pairs = self.options.iter().zip(self.options.iter().skip(1)).take(MOST_VALUES);
        pairs.filter(is_retracted).map(|(old, new)| (old.tokens.start, new.tokens.start))
    }

    /// The phrase that takes `old` back and leads up to `new`.
    fn retraction_between(&self, old: &Range<usize>, new: &Range<usize>) -> Option<Match<'_>> {
        let text = &self.text;
        let cue = (old.end..new.start.min(old.end + 3)).find_map(|at| text.find(at, terms::RETRACTION))?;
        let is_idle = |at: usize| {
            text.is_within(at, terms::RETRACTION)
                || (text.is_small(at) && !self.is_negation(at) && !text.is(at, terms::CONJUNCTION))
        };
        // The "no" of "flat 2, house no 5" takes nothing back.
        let follows_old = (old.end..cue.start).all(|at| text.runs_on(at));
        let leads_up = (cue.end..=cue.end + 3).contains(&new.start) && (cue.end..new.start).all(is_idle);
        Some(cue).filter(|cue| follows_old && leads_up && !(cue.is(terms::PAUSED_RETRACTION) && text.runs_on(cue.end)))
    }

    /// "Not 10, 12" corrects with no word for it.
    fn rejects_held_value(&self) -> bool {
        let values =
            self.spans.iter().map(|span| &span.tokens).chain(self.options.iter().map(|mention| &mention.tokens));
        let is_held =
            |tokens: &Range<usize>| self.slots.iter().any(|slot| holds(slot, self.text.slice(tokens.clone())));
        values.take(MOST_VALUES).any(|tokens| self.is_rejected(tokens) && is_held(tokens))
    }

    /// So does "sorry, 5" after a number, unless a number could answer the open question.
    fn restates_number(&self) -> bool {
        let [Span { tokens, value: Value::Number(_), .. }] = self.spans.as_slice() else { return false };
        let is_number = |index: &usize| self.slot(*index).is_some_and(|slot| slot.role == Role::Number);
        tokens.start > 0
            && self.focus.latest.iter().any(is_number)
            && self
                .asked()
                .is_none_or(|slot| slot.role <= Role::Honorific || matches!(slot.role, Role::Email | Role::Company))
            && self.clauses.iter().all(|clause| self.stands_alone(&(clause.tokens.start..clause.tokens.start)))
    }

    fn replaced_text(&self) -> Option<(usize, Range<usize>)> {
        (0..self.text.len()).filter(|at| self.is_negation(*at)).take(4).find_map(|at| {
            let old = self.text.skip(at, terms::NEGATION)..self.clause(at).tokens.end;
            let (index, _) = self
                .candidates()
                .find(|(_, slot)| slot.field.kind.is_free_text() && holds(slot, self.text.slice(old.clone())))?;
            Some((index, at..old.end)).filter(|_| self.span_at(old.start).is_none())
        })
    }
}

/// `context` with the day and the time that were given last as its present, if the text moves them: "an hour later".
pub fn shifted_context(text: &Text, focus: &Focus, slots: &[Slot], context: Context) -> Option<Context> {
    let shift = (1..text.len()).find(|at| text.is(*at, terms::SHIFT) && text.follows(*at, term::UNIT))?;
    let latest = focus.latest.iter().filter_map(|index| slots.get(*index));
    latest.clone().find(|slot| matches!(slot.role, Role::Date | Role::Time))?;
    let said = words::of_message(text, 0..text.len());
    // "Return a day later" names its field.
    let named = slots
        .iter()
        .filter(|slot| said.iter().any(|word| !word.stem.is_empty() && slot.likeness(word) >= Likeness::SameTopic));
    let with_role = |role| slots.iter().filter(move |slot| slot.role == role);
    // The second time belongs to the second day.
    let place = latest.clone().find_map(|own| with_role(own.role).position(|slot| slot.name() == own.name()));
    let held = |role| {
        let own = named.clone().chain(latest.clone()).filter(move |slot| slot.role == role);
        let all = own.chain(with_role(role).nth(place.unwrap_or(0))).chain(with_role(role));
        all.filter_map(|slot| Some(slot.field.value.as_ref()?.to_text()))
    };
    // The "tomorrow" of "tomorrow, an hour later" counts from the real today.
    let is_other_day = |span: &Span| matches!(span.value, Value::Date(_)) && !span.tokens.contains(&shift);
    let has_other_day = spans(text, &context).iter().any(is_other_day);
    let today = held(Role::Date).find_map(|value| Date::from_iso(&value)).filter(|_| !has_other_day);
    let now = held(Role::Time).find_map(|value| Time::read(&value));
    Some(Context { today: today.unwrap_or(context.today), now, ..context })
}
