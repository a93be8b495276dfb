//! Values that come with their field's name: `Email: …`, "my company is …", "change the plan to …".

use std::ops::Range;

use linda_form::text::squash;

use super::Reader;
use crate::role::Role;
use crate::slot::named;
use crate::text::{Pause, REACH};
use crate::vocabulary::is_small;

/// What joins a label to its value.
#[derive(Clone, Copy)]
enum Link {
    /// A colon or a dash.
    Heading,
    Verb,
    Bare,
}

struct Label {
    words: Range<usize>,
    value_start: usize,
    role: Role,
    slots: Vec<usize>,
    /// It is set off by punctuation, not by a verb.
    is_heading: bool,
}

impl Reader<'_> {
    pub(super) fn labels(&mut self) {
        let mut labels: Vec<Label> = Vec::new();
        for end in 1..self.text.len() {
            let earliest = labels.last().map_or(0, |last| last.value_start + usize::from(!last.is_heading));
            // Inside a note, only a new sentence with a plain detail ends it.
            let in_note = labels.last().is_some_and(|last| last.role == Role::Notes);
            labels.extend(self.label_before(end, earliest).filter(|label| {
                let pause = self.text.pause_before(label.words.start);
                !in_note
                    || (label.is_heading && pause != Pause::None)
                    || (pause >= Pause::Sentence && label.role < Role::Job)
            }));
        }
        self.is_explicit = true;
        // A first or last name that is given as such beats one cut from the full name.
        let with_whole_name =
            |is_whole| labels.iter().enumerate().filter(move |(_, label)| (label.role == Role::FullName) == is_whole);
        for (index, label) in with_whole_name(false).chain(with_whole_name(true)) {
            let start = label.value_start;
            let limit = labels.get(index + 1).map_or(self.text.len(), |next| next.words.start);
            let end = (start..limit).find(|at| label.role != Role::Notes && self.text.pause(*at) >= Pause::Sentence);
            self.labelled_value(label, start..end.map_or(limit, |last| last + 1));
        }
        self.is_explicit = false;
    }

    fn labelled_value(&mut self, label: &Label, value: Range<usize>) {
        let text = &self.text;
        let first = text.key(value.start);
        // "My company is growing", "the name is wrong", and a table's row of headings.
        let is_verb = first.len() > 5 && (first.ends_with("ing") || first.ends_with("ed"));
        let is_prose = (is_small(first) || is_verb)
            && !text.is_capital(value.start)
            && !text.is(value.start, "called|named|at|the|in|actually")
            && self.spot_at(value.start).is_none();
        let is_verdict = text.is(value.start, "wrong|incorrect|missing|required|optional|not|different");
        let is_remark =
            !label.is_heading && label.role != Role::Notes && (is_verdict || (is_prose && label.role.is_specific()));
        let is_heading_row = text.pause_before(value.start) == Pause::Dash
            && Role::named(text.slice(value.start..text.end(value.start, Pause::Dash))).is_some();
        if value.is_empty() || is_remark || is_heading_row {
            return;
        }
        let anchor = value.start..value.start + 1;
        let found = match self.slot(label.slots.first()) {
            Some(slot) if self.out.has(slot.name()) && label.slots.len() == 1 => Vec::new(),
            Some(slot) if label.slots.len() == 1 && slot.key == squash(text.slice(label.words.clone())) => {
                label.slots.clone()
            }
            _ => self.narrow(label.slots.clone(), &anchor),
        };
        if self.value(label.role, &found, value.clone(), label.is_heading) {
            self.text.take(label.words.start..value.start);
        } else if let Some(slot) = self.slot(found.first())
            && (label.is_heading || self.is_correction || slot.role.is_specific())
        {
            self.out.misfit = Some(slot.name().to_owned());
        }
    }

    /// The label whose last word is just before `end`.
    fn label_before(&self, end: usize, earliest: usize) -> Option<Label> {
        let text = &self.text;
        let pause = text.pause_before(end);
        let is_heading = matches!(pause, Pause::Colon | Pause::Dash)
            || (pause == Pause::Line && text.verbatim(end - 1..end).ends_with(':'));
        if !is_heading && pause != Pause::None {
            return None;
        }
        let clause =
            (end.saturating_sub(REACH)..end).rev().find(|at| self.starts_part(*at)).unwrap_or(end.saturating_sub(4));
        let is_change = text.is(end, "to|as") && text.has(clause..end, "change|set|update|switch|correct|put|make");
        let verb_end =
            text.phrase(end, "is|are|to be|should be|will be|would be|should say").or(is_change.then_some(end + 1));
        let value_start = if is_heading { end } else { verb_end.unwrap_or(end) };
        // "company Acme", "zip 94107", "my name's Priya".
        let is_bare = !is_heading && verb_end.is_none();
        let is_contracted = text.word(end - 1).ends_with("'s") || text.word(end - 1).ends_with("’s");
        let stands_out =
            (text.has_digit(end) && self.is_plain(end)) || (text.is_capital(end) && !text.is_capital(end - 1));
        if is_bare && (text.is_small(end - 1) || !(is_contracted || (stands_out && !text.is_small(end)))) {
            return None;
        }
        let link = if is_heading {
            Link::Heading
        } else if is_bare {
            Link::Bare
        } else {
            Link::Verb
        };
        (clause.max(earliest)..end).find_map(|start| {
            // A label is taken whole: "project name" is not "name".
            let before = start.wrapping_sub(1);
            let follows_small = if is_bare { text.is(before, "and|my|our|with") } else { text.is_small(before) };
            let follows_value = pause == Pause::Colon && earliest > 0 && start + 1 == end && text.is_capital(start);
            let is_whole = self.starts_part(start) || !self.is_plain(before) || follows_small || follows_value;
            let is_stray_dash = pause == Pause::Dash && text.pause_before(start) != Pause::Line;
            if !is_whole || is_stray_dash || (is_bare && end - start > 3) || !self.is_plain(start) {
                return None;
            }
            let (role, slots) = self.meaning(start..end, link)?;
            Some(Label { words: start..end, value_start, role, slots, is_heading })
        })
    }

    /// The role and slots that `words` name, if they are a label at all.
    fn meaning(&self, words: Range<usize>, link: Link) -> Option<(Role, Vec<usize>)> {
        let phrase = self.text.slice(words.clone()).trim_end_matches("'s").trim_end_matches("’s");
        let (role, slots) = named(self.slots, phrase);
        let Some(slot) = self.slot(slots.first()) else {
            // A detail that the form has no field for is still set aside, so that no other field gets it.
            return role.filter(|role| *role < Role::Notes && *role != Role::Unit).map(|role| (role, slots));
        };
        let role = if role == Some(Role::FullName) { Role::FullName } else { slot.role };
        let is_checked = slot.field.kind.has_options() || (Role::Date..Role::YesNo).contains(&role);
        // In prose, one word in common with a long caption is chance.
        let is_near = match link {
            Link::Heading => true,
            Link::Verb => is_checked || slot.caption.len() <= 2 * self.stems(words).len(),
            Link::Bare => false,
        };
        let is_label = match (role, link) {
            (Role::Unit | Role::Notes, Link::Bare) | (Role::YesNo, Link::Bare | Link::Verb) => false,
            _ if role.is_specific() || slot.key == squash(phrase) => true,
            _ => is_near || slot.field.private,
        };
        is_label.then_some((role, slots))
    }
}
