//! Matching a message to the slots. The rules run from the surest on, and each takes the words that it uses.

mod answers;
mod labels;
mod options;
mod people;
mod places;
mod shapes;

use std::ops::Range;

use linda_form::choice::{self, Match};
use linda_form::text::fold;
use linda_form::{CardVault, FieldValue, Kind};

use self::options::Index;
pub use self::options::switch_value;
use crate::Scene;
use crate::guide::View;
use crate::role::Role;
use crate::slot::{Slot, keep_best, matching};
use crate::spot::{self, Spot};
use crate::text::{Pause, Text};
use crate::vocabulary::{NEGATION, is_party, stem, stems};

pub struct Fill {
    pub name: String,
    pub value: FieldValue,
    /// The visitor named the field, answered for it or corrected it, so their own value may be replaced.
    pub is_explicit: bool,
    pub evidence: Option<String>,
}

/// One value that fits several fields, or several readings of the value for one field.
#[derive(Clone)]
pub struct Doubt {
    pub names: Vec<String>,
    pub values: Vec<String>,
}

#[derive(Default)]
pub struct Reading {
    pub fills: Vec<Fill>,
    pub doubts: Vec<Doubt>,
    /// The visitor typed a secret into the chat.
    pub has_secret: bool,
    /// The field that was named with a value that it cannot take.
    pub misfit: Option<String>,
}

struct Reader<'a> {
    text: Text<'a>,
    spots: Vec<Spot>,
    index: Index,
    slots: &'a [Slot<'a>],
    scene: &'a Scene<'a>,
    asked: Option<usize>,
    is_correction: bool,
    /// Where the last street address starts.
    address_start: Option<usize>,
    /// The rule at work knows which field the visitor means.
    is_explicit: bool,
    out: &'a mut Reading,
}

impl Reading {
    pub fn is_empty(&self) -> bool {
        self.fills.is_empty() && self.doubts.is_empty() && !self.has_secret && self.misfit.is_none()
    }

    pub fn has(&self, name: &str) -> bool {
        self.fills.iter().any(|fill| fill.name == name)
    }

    /// Adds a value that the visitor gave for that very field.
    pub fn fill(&mut self, name: &str, value: FieldValue) {
        self.fills.push(Fill { name: name.to_owned(), value, is_explicit: true, evidence: None });
    }

    /// Adds a value that must not replace one of the visitor's.
    pub fn suggest(&mut self, name: &str, value: FieldValue) {
        self.fills.push(Fill { name: name.to_owned(), value, is_explicit: false, evidence: None });
    }

    /// Gives a value that is already worked out to the slot `index`. Only a date may still need a question.
    pub fn read_for(&mut self, value: &str, index: Option<usize>, view: &View) {
        match index.and_then(|index| view.slots.get(index)) {
            Some(slot) if !matches!(slot.role, Role::Date | Role::Birth | Role::Url) => {
                self.fill(slot.name(), FieldValue::Text(value.to_owned()));
            }
            _ => self.read(value, index, view),
        }
    }

    /// Adds what `other` has for the fields that this has nothing for.
    pub fn add(&mut self, other: Self) {
        for fill in other.fills {
            if !self.has(&fill.name) {
                self.fills.push(fill);
            }
        }
        self.doubts.extend(other.doubts);
    }

    /// Adds what `message` holds. `asked` is the slot that the last question was about.
    pub fn read(&mut self, message: &str, asked: Option<usize>, &View { slots, scene }: &View) {
        let text = Text::new(message);
        let is_correction = text.has(0..4.min(text.len()), "actually|sorry|oops|correction|change|switch|update|meant")
            || text.phrase(0, "make it|make that").is_some()
            || text.has(0..text.len(), "instead");
        let spots = spot::all(&text, scene);
        let index = Index::new(slots);
        let mut reader = Reader {
            text,
            spots,
            index,
            slots,
            scene,
            asked,
            is_correction,
            is_explicit: false,
            address_start: None,
            out: self,
        };
        reader.card_number();
        if !reader.whole_answer() {
            reader.labels();
            reader.people();
            reader.places();
            reader.counts();
            reader.options(true);
            reader.answer();
            reader.signature();
            reader.contacts();
            reader.moments();
            reader.options(false);
            reader.switches();
        }
    }
}

impl<'a> Reader<'a> {
    fn slot(&self, index: Option<&usize>) -> Option<&'a Slot<'a>> {
        self.slots.get(*index?)
    }

    fn asked(&self) -> Option<&'a Slot<'a>> {
        self.slot(self.asked.as_ref())
    }

    fn with_role(&self, role: Role) -> Vec<usize> {
        matching(self.slots, &|slot| slot.role == role && slot.twin_of.is_none() && !slot.field.private)
    }

    fn has_role(&self, role: Role) -> bool {
        self.slots.iter().any(|slot| slot.role == role)
    }

    fn spot_at(&self, at: usize) -> Option<&Spot> {
        self.spots.get(self.spots.partition_point(|spot| spot.words.end <= at)).filter(|spot| spot.words.start <= at)
    }

    /// Whether the word is free, and no part of an email, date or the like.
    fn is_plain(&self, at: usize) -> bool {
        self.text.is_free(at) && self.spot_at(at).is_none_or(|spot| spot.role == Role::Number)
    }

    /// The words of the same statement that lead up to `at`, since the last email, date or the like.
    fn lead_up(&self, at: usize) -> Range<usize> {
        let start = self.text.clause(at).start;
        let is_value = |at: &usize| self.spot_at(*at).is_some_and(|spot| spot.role != Role::Number);
        (start..at).rev().find(is_value).map_or(start, |value| value + 1)..at
    }

    fn stems(&self, words: Range<usize>) -> Vec<String> {
        stems(&fold(self.text.slice(words.start..words.end.min(self.text.len()))))
    }

    fn is_negated(&self, at: usize) -> bool {
        let lead_up = self.lead_up(at);
        self.text.has(lead_up.start.max(at.saturating_sub(4))..at, NEGATION)
            || self.text.phrase(lead_up.start.saturating_sub(1), "anything but").is_some()
    }

    /// Those of `found` that a value at `words` is most likely meant for.
    fn narrow(&self, mut found: Vec<usize>, words: &Range<usize>) -> Vec<usize> {
        let lead_up = self.lead_up(words.start);
        let before = self.stems(lead_up.clone());
        let last = words.end.saturating_sub(1);
        let aside = self.text.verbatim(words.end..words.end + 1).starts_with('(');
        let after =
            self.stems(words.end..self.text.clause(last).end.clamp(words.end + usize::from(aside), words.end + 4));
        let parties: Vec<String> = lead_up
            .filter(|at| self.text.is_free(*at))
            .map(|at| self.text.key(at))
            .filter(|key| is_party(key))
            .map(stem)
            .collect();
        let asked = self.asked().map(Slot::name);
        found.retain(|index| {
            self.slot(Some(index)).is_some_and(|slot| {
                let is_theirs = match &slot.party {
                    Some(party) => parties.contains(party) || asked == Some(slot.name()) || self.is_beside_asked(slot),
                    None => parties.is_empty() || slot.role >= Role::Age,
                };
                is_theirs && !self.out.has(slot.name())
            })
        });
        keep_best(self.slots, &mut found, &|slot| slot.hits(&before));
        keep_best(self.slots, &mut found, &|slot| slot.hits(&after));
        keep_best(self.slots, &mut found, &|slot| usize::from(asked == Some(slot.name())));
        keep_best(self.slots, &mut found, &|slot| usize::from(self.is_beside_asked(slot)));
        keep_best(self.slots, &mut found, &|slot| usize::from(slot.is_open() != self.is_correction));
        keep_best(self.slots, &mut found, &|slot| usize::from(slot.field.required && slot.role.is_specific()));
        found
    }

    /// Whether it is about the same person, or part of the same address, as the question.
    fn is_beside_asked(&self, slot: &Slot) -> bool {
        self.asked().is_some_and(|asked| {
            let is_grouped = asked.party.is_some() || asked.field.section.is_some();
            is_grouped && asked.party == slot.party && asked.field.section == slot.field.section
        })
    }

    /// Gives `value` to the slot with that role which the words around `words` point to.
    fn give(&mut self, role: Role, value: &str, words: &Range<usize>) {
        let found = self.narrow(self.with_role(role), words);
        self.put_text(&found, value);
    }

    /// Fills the one slot of `found`, or asks which is meant.
    fn put_text(&mut self, found: &[usize], value: &str) {
        let Some(slot) = self.slot(found.first()).filter(|_| !value.is_empty()) else { return };
        let field = slot.field;
        if found.len() > 1 {
            return self.doubt(found, vec![value.to_owned()]);
        }
        let value = match choice::find(field.choices(), value) {
            Match::Exact(option) | Match::Loose(option) => option.label.clone(),
            Match::Ambiguous(options) => {
                return self.doubt(found, options.iter().map(|option| option.label.clone()).collect());
            }
            Match::None if field.kind == Kind::Url && !value.contains("://") => "https://".to_owned() + value,
            // What was only mentioned in passing is not worth a complaint.
            Match::None
                if field.kind.has_options() && !field.options_partial && !self.is_explicit && !field.required =>
            {
                return;
            }
            Match::None => value.to_owned(),
        };
        self.put(slot, FieldValue::Text(value));
    }

    fn put(&mut self, slot: &Slot, value: FieldValue) {
        let is_card = CardVault::find_placeholder(&value.to_text()).is_some();
        self.out.has_secret |= (slot.field.private || is_card) && !(is_card && slot.field.takes_card);
        if self.out.has(slot.name()) || if is_card { !slot.field.takes_card } else { slot.field.private } {
            return;
        }
        self.out.fills.push(Fill {
            name: slot.name().to_owned(),
            value,
            is_explicit: self.is_explicit || self.is_correction,
            evidence: None,
        });
    }

    fn doubt(&mut self, found: &[usize], values: Vec<String>) {
        let names: Vec<String> =
            found.iter().filter_map(|index| self.slot(Some(index))).map(|slot| slot.name().to_owned()).collect();
        if self.out.doubts.len() < 8 && !self.out.doubts.iter().any(|doubt| doubt.names == names) {
            self.out.doubts.push(Doubt { names, values });
        }
    }

    fn card_number(&mut self) {
        let slot = self.slots.iter().find(|slot| slot.field.takes_card);
        for at in 0..self.text.len() {
            if let Some(placeholder) = CardVault::find_placeholder(self.text.verbatim(at..at + 1)) {
                self.text.take(at..at + 1);
                match slot {
                    Some(slot) => self.put(slot, FieldValue::Text(placeholder.to_owned())),
                    None => self.out.has_secret = true,
                }
            }
        }
    }

    /// Whether `at` starts a line, a sentence or a part set off by punctuation.
    fn starts_part(&self, at: usize) -> bool {
        self.text.pause_before(at) != Pause::None
    }
}
