//! What shows that a message replaces a value, where no word such as "actually" says so.

use std::ops::Range;

use linda_text::{Span, Value};

use super::analysis::{Message, holds};
use crate::role::Role;
use crate::terms;

impl Message<'_> {
    /// Sets the fields that say what the message corrects.
    pub(super) fn find_corrections(&mut self) {
        self.replaced = self.replaced_text();
        self.is_correction |= self.replaced.is_some() || self.rejects_held_value() || self.restates_number();
    }

    /// "Not 10, 12" corrects with no word for it.
    fn rejects_held_value(&self) -> bool {
        let values =
            self.spans.iter().map(|span| &span.tokens).chain(self.options.iter().map(|mention| &mention.tokens));
        let is_held =
            |tokens: &Range<usize>| self.slots.iter().any(|slot| holds(slot, self.text.slice(tokens.clone())));
        values.take(16).any(|tokens| self.is_rejected(tokens) && is_held(tokens))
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
