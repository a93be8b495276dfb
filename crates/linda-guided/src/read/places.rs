//! Street addresses, towns, states and countries in prose.

use std::ops::Range;

use linda_form::regions;
use linda_form::text::squash;

use super::Reader;
use crate::role::Role;
use crate::spot::postcode_end;
use crate::text::{Pause, REACH};
use crate::vocabulary::{CITIES, STREETS, STREETS_FIRST, UNITS, is_in};

impl Reader<'_> {
    pub(super) fn places(&mut self) {
        const HOME: &str = "based in|live in|living in|located in|reside in|im in|am in|were in|are in|im from|am from|\
            come from|were from|are from|ship to|deliver to|ship it to|moved to";
        let limit = self.text.len();
        for at in 0..limit {
            let text = &self.text;
            if !text.is_free(at) {
                continue;
            }
            if self.street_end(at).is_some() && (self.has_role(Role::Street) || self.has_role(Role::City)) {
                let found = self.narrow(self.with_role(Role::Street), &(at..at + 1));
                self.address(at, limit, &found);
            } else if let Some(start) = text.phrase(at, HOME).filter(|_| !self.is_negated(at)) {
                let start = text.past(start, "the");
                let is_home = text.is(at, "based|live|living|located|reside");
                if is_home
                    || self.is_place(&self.proper_noun(start, true))
                    || (text.is_capital(start) && !self.has_role(Role::Company) && !self.is_option(start..start + 1))
                {
                    self.place(at, start, is_home);
                } else if text.is(start - 1, "from") && text.is_capital(start) && self.has_role(Role::Company) {
                    let words = self.proper_noun(start, false);
                    let mut found = self.narrow(self.with_role(Role::Company), &words);
                    if !self.is_in_address(text.key(start)) {
                        found.extend(self.narrow(self.with_role(Role::City), &words));
                    }
                    self.put_text(&found, self.text.slice(words.clone()));
                    self.text.take(words);
                }
            } else if text.is(at, "from|in") && !text.is_free(at.wrapping_sub(1)) && at > 0 {
                // "Priya from Canada", "at Acme in Berlin".
                let start = text.past(at + 1, "the");
                if self.is_place(&self.proper_noun(start, true)) {
                    self.place(at, start, true);
                }
            }
        }
    }

    fn place(&mut self, cue: usize, start: usize, any_case: bool) {
        if self.street_end(start).is_none()
            && (any_case || self.text.is_capital(start) || self.region_end(start).is_some())
        {
            let end = self.locality(start, self.text.len(), &(start..start + 1), false);
            if end > start {
                self.text.take(cue..start);
            }
        }
    }

    pub(super) fn is_place(&self, words: &Range<usize>) -> bool {
        let is_before_region = self.text.pause_before(words.end) == Pause::Comma
            && self.region_end(words.end).is_some_and(|end| regions::is_state(self.text.slice(words.end..end)));
        !words.is_empty()
            && (self.region_end(words.start).is_some_and(|end| end >= words.end)
                || is_in(&squash(self.text.slice(words.clone())), CITIES)
                || is_before_region)
    }

    /// "221B Baker Street", "10 rue de Rivoli", "Hauptstraße 5".
    fn street_end(&self, at: usize) -> Option<usize> {
        let text = &self.text;
        let is_number = |at: usize| {
            text.key(at).starts_with(|c: char| c.is_ascii_digit()) && text.key(at).len() <= 5 && self.is_plain(at)
        };
        if ["strasse", "straat", "weg", "platz", "gasse"].iter().any(|ending| text.key(at).ends_with(ending)) {
            return (text.runs_on(at + 1) && is_number(at + 1)).then_some(at + 2);
        }
        if !is_number(at) || !text.runs_on(at + 1) {
            return None;
        }
        if text.is(at + 1, STREETS_FIRST) {
            return Some(text.clause(at).end);
        }
        let name = (at + 1..at + 6).take_while(|at| text.runs_on(*at) && !text.is_small(*at));
        let last = name.filter(|word| *word > at + 1 && text.is(*word, STREETS)).last()?;
        Some(
            last + 1
                + usize::from(text.runs_on(last + 1) && text.is(last + 1, "n|s|e|w|nw|ne|sw|se|north|south|east|west")),
        )
    }

    /// Takes an address that starts at `start`, in parts where the form has fields for them.
    pub(super) fn address(&mut self, start: usize, limit: usize, found: &[usize]) -> bool {
        let limit = limit.min(start + 2 * REACH);
        let part_end = |reader: &Self, at: usize| reader.text.end(at, Pause::Comma).min(limit);
        let unit_first = self.text.is(start, UNITS) && part_end(self, start) == start + 2 && start + 2 < limit;
        let street = if unit_first { start + 2 } else { start };
        let end = self.street_end(street).unwrap_or(part_end(self, street)).min(limit);
        let is_talk = self.text.has(street..end, "i|im|you|my|we|is|dont|same");
        if end <= street || is_talk || !self.is_plain(street) {
            return false;
        }
        let unit_after = self.text.is(end, UNITS) && self.text.pause_before(end) <= Pause::Comma && end + 2 <= limit;
        let (unit, rest) = if unit_after { (end..end + 2, end + 2) } else { (start..street, end) };
        self.address_start = Some(start);
        let anchor = start..start + 1;
        let whole_end = self.locality(rest, limit, &anchor, false);
        let line = match () {
            () if !self.has_role(Role::City) && !self.has_role(Role::Postcode) => start..whole_end,
            () if !self.has_role(Role::Unit) => start..rest,
            () => street..end,
        };
        if line == (street..end) {
            self.give(Role::Unit, self.text.slice(unit), &anchor);
        }
        self.put_text(found, self.text.slice(line));
        self.text.take(start..rest);
        true
    }

    /// Takes a town, state, postcode and country, in any order, from `start` on. Returns where they end.
    pub(super) fn locality(&mut self, start: usize, limit: usize, anchor: &Range<usize>, mut has_city: bool) -> usize {
        let mut end = start;
        for _ in 0..4 {
            let text = &self.text;
            let at = end + usize::from(text.is(end, "in") && !text.word(end).starts_with('I'));
            let is_apart = text.pause_before(at) == Pause::Sentence || text.pause(at) == Pause::Colon;
            if at >= limit || !text.is_free(at) || (is_apart && at != anchor.start) {
                break;
            }
            let any_case = !(anchor.start..at + 1).any(|at| text.is_capital(at));
            let mut town = self.proper_noun(at, any_case);
            town.end = (at + 1..town.end)
                .find(|at| {
                    postcode_end(text, *at).is_some()
                        || self.region_end(*at).is_some_and(|end| end >= town.end || postcode_end(text, end).is_some())
                })
                .unwrap_or(town.end);
            let region = self.region_end(at).filter(|end| has_city || *end >= town.end).map(|end| at..end);
            let name = region.clone().map_or("", |region| text.slice(region));
            let (is_state, is_country) = (regions::is_state(name), regions::is_country(name));
            // "New York, NY" starts with the town.
            let is_town = !has_city
                && is_state
                && region.as_ref().is_some_and(|region| {
                    let is_before_state =
                        self.region_end(region.end).is_some_and(|end| regions::is_state(text.slice(region.end..end)));
                    is_before_state || (is_in(&squash(name), CITIES) && self.has_role(Role::City))
                });
            let (role, words) = match (postcode_end(text, at), region) {
                (Some(end), _) => (Role::Postcode, at..end),
                (_, Some(words)) if is_town => (Role::City, words),
                (_, Some(words)) if is_state && is_country && !has_city => {
                    let mut found = self.narrow(self.with_role(Role::State), anchor);
                    found.extend(self.narrow(self.with_role(Role::Country), anchor));
                    self.put_text(&found, name);
                    (Role::Other, words)
                }
                (_, Some(words)) => (if is_state { Role::State } else { Role::Country }, words),
                _ if !has_city && !town.is_empty() => (Role::City, town),
                _ => break,
            };
            has_city |= role == Role::City;
            if role != Role::Other {
                self.give(role, self.text.slice(words.clone()), anchor);
            }
            self.text.take(end..words.end);
            end = words.end;
        }
        end
    }

    /// The longest name of a state or country at `at`. A code counts only in capitals: "in" is not India.
    fn region_end(&self, at: usize) -> Option<usize> {
        let text = &self.text;
        let longest = (at + 1..at + 5).find(|next| !text.runs_on(*next)).unwrap_or(at + 5);
        (at + 1..=longest).rev().find(|end| {
            let name = text.slice(at..*end);
            let is_code = squash(name).len() <= 3 && name.contains(char::is_lowercase) && !text.is(at, "uk|usa|uae");
            self.is_plain(at) && (!is_code || postcode_end(text, *end).is_some()) && !regions::names(name).is_empty()
        })
    }
}
