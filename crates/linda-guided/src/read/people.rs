//! Names, job titles and companies in prose: "I'm Priya Shah, CTO at Acme".

use std::ops::Range;

use linda_form::regions;
use linda_form::text::squash;

use super::Reader;
use crate::role::Role;
use crate::text::Pause;
use crate::vocabulary::{CHATTER, HONORIFICS, JOBS, LEGAL_FORMS, NOT_NAMES, PARTICLES, is_party};

impl Reader<'_> {
    pub(super) fn people(&mut self) {
        const SELF: &str = "im|i am|this is|its|call me|name is|under the name|regards|sincerely|cheers|thanks";
        const EMPLOYER: &str = "work at|work for|working at|working for|employed by|employed at|on behalf of|represent|\
            im with|im at|i am with|were called|we are called|we are|were|i run|i own|company called|business called|\
            startup called|agency called";
        for at in 0..self.text.len() {
            let text = &self.text;
            if !text.is_free(at) {
                continue;
            }
            if let Some(start) = text.phrase(at, "work as|working as").filter(|_| self.is_about_visitor(at)) {
                self.job(start, true);
            } else if let Some(start) = text.phrase(at, EMPLOYER).filter(|_| self.is_about_visitor(at)) {
                self.company(start, text.is(at, "work|working|employed"), false);
            } else if let Some(start) = text.phrase(at, SELF) {
                self.self_description(at, start);
            } else if self.starts_part(at) {
                // "Priya here", and "Priya Shah from Acme" as an opening.
                let end = self.name_end(at, false);
                let is_opening =
                    at <= 3 && end == at + 2 && self.asked().is_none_or(|slot| slot.role <= Role::FirstName);
                if text.runs_on(end) && (text.is(end, "here") || (is_opening && text.is(end, "from"))) {
                    self.introduction(at, false);
                }
            }
        }
    }

    fn is_about_visitor(&self, at: usize) -> bool {
        !self.lead_up(at).any(|at| self.text.is(at, "he|she|they|dont|not|used") || is_party(self.text.key(at)))
    }

    /// The name or job at `start`, after the words from `cue` on.
    fn self_description(&mut self, cue: usize, start: usize) {
        let text = &self.text;
        let asks_name = self.asked().map(|slot| slot.role <= Role::FirstName);
        let fits = match text.key(cue) {
            "regards" | "sincerely" | "cheers" | "thanks" => self.name_end(start, false) > start + 1,
            // "It's Acme" answers the question, whatever that was.
            "its" | "this" => asks_name != Some(false),
            "name" => text.follows(cue, "my|the"),
            _ => text.runs_on(start),
        };
        let is_answer = asks_name == Some(true) && text.len() <= start + 2 && self.is_name_like(start);
        if fits && !self.job(start, false) && self.introduction(start, is_answer) {
            self.text.take(cue..start);
        }
    }

    /// A name with nothing to announce it, which an email or street address bears out, or which is all that was said.
    pub(super) fn signature(&mut self) {
        let text = &self.text;
        let email = self.spots.iter().find(|spot| spot.role == Role::Email);
        let user = squash(email.and_then(|spot| spot.value.split('@').next()).unwrap_or_default());
        let is_name = |at: &usize| {
            let at = *at;
            let may_start = self.starts_part(at) && text.pause_before(at) != Pause::Colon;
            let end = if may_start || text.follows(at, "to|for") { self.name_end(at, false) } else { at };
            if end < at + 2 || !(self.starts_part(end) || self.spot_at(end).is_some()) {
                return false;
            }
            let is_all = text.len() == 2 && self.asked.is_none() && !self.is_option(0..1) && !self.is_place(&(0..2));
            (at..end).any(|at| text.key(at).len() > 2 && user.contains(text.key(at)))
                || is_all
                || self.address_start == Some(end)
        };
        if let Some(at) = (0..text.len()).find(is_name) {
            self.introduction(at, false);
        }
    }

    fn is_name_like(&self, at: usize) -> bool {
        let is_verb = ["ing", "ed"].iter().any(|ending| self.text.key(at).ends_with(ending));
        !self.text.is(at, NOT_NAMES) && !self.text.is(at, CHATTER) && (self.text.is_capital(at) || !is_verb)
    }

    /// Where the name at `start` ends. With `is_stated` something says that it is a name, so it needs no capitals.
    fn name_end(&self, start: usize, is_stated: bool) -> usize {
        let text = &self.text;
        let is_lower = !text.is_capital(start);
        let any_case = is_stated || (is_lower && self.is_in_address(text.key(start)));
        // "I'm Getting An Error", "I'm Allergic".
        let is_state =
            text.key(start).len() > 6 && ["ing", "etic", "gic"].iter().any(|end| text.key(start).ends_with(end));
        let is_part = |at: usize| {
            let is_word = text.word(at).chars().all(|c| c.is_alphabetic() || "-'’.".contains(c) || !c.is_ascii());
            // Will, An and Do are names too.
            let is_namesake =
                text.is(at, "will|an|do|so|can|a") && text.is_capital(at) && (is_stated || text.is_capital(at + 1));
            let is_particle = text.is(at, PARTICLES) && text.is_capital(text.past(at, PARTICLES));
            let fits = text.is_capital(at) || is_particle || (any_case && (is_lower || at == start));
            let is_day = self.spot_at(at).is_some() || (at > start && text.is(at + 1, "is"));
            (at == start || text.runs_on(at))
                && text.is_free(at)
                && !is_day
                && text.pause(at) != Pause::Colon
                && is_word
                && fits
                && !text.key(at).is_empty()
                && (is_namesake || !text.is_small(at))
                && (is_stated || !(text.is(at, NOT_NAMES) || text.is(at, JOBS) || (at == start && is_state)))
        };
        let most = start + if is_lower && !is_stated { 2 } else { 6 };
        (start..most).find(|at| !is_part(*at)).unwrap_or(most)
    }

    /// Takes the name at `start`, and the job and company after it.
    pub(super) fn introduction(&mut self, start: usize, is_stated: bool) -> bool {
        let end = self.name_end(start, is_stated);
        let first = start + usize::from(self.text.is(start, HONORIFICS) && end > start + 1);
        let text = &self.text;
        // "Sounds good to me" is no name, and "I'm Priya's manager" gives none.
        let runs_into_talk = is_stated
            && !text.is_capital(start)
            && text.runs_on(end)
            && self.is_plain(end)
            && !text.is(end, "and|from|at|with|here|please|thanks|not|my|i|im");
        let is_owner = text.word(end.wrapping_sub(1)).ends_with("'s");
        if end == start
            || runs_into_talk
            || is_owner
            || (!is_stated && (self.is_option(start..end) || regions::is_country(text.slice(start..end))))
        {
            return false;
        }
        let last_word = end - 1 - usize::from(text.is(end - 1, "jr|sr|ii|iii") && end > first + 2);
        let last = (first + 1..last_word).find(|at| text.is(*at, PARTICLES)).unwrap_or(last_word).max(first + 1);
        let given_end = if self.has_role(Role::MiddleName) { first + 1 } else { last };
        let is_surname = first > start && end == first + 1;
        let words = start..end;
        // In Chinese, Japanese and Korean script the family name comes first.
        let is_eastern = end == first + 2 && text.word(first).starts_with(|c| ('ぁ'..='힣').contains(&c));
        let (given, family) = if is_eastern { (last..end, first..last) } else { (first..given_end, last..end) };
        for (role, part) in [
            (Role::Honorific, start..first),
            (Role::FullName, first..end),
            (if is_surname { Role::LastName } else { Role::FirstName }, given),
            (Role::MiddleName, given_end..last),
            (Role::LastName, family),
        ] {
            self.give(role, self.text.slice(part), &words);
        }
        self.text.take(words);
        let was_explicit = std::mem::take(&mut self.is_explicit);
        let next = self.text.past(end, "here|calling|writing");
        if self.text.pause_before(next) != Pause::Sentence
            && !self.job(next, false)
            && self.text.is(next, "from|at|with|of")
        {
            self.company(next + 1, false, self.text.is(next, "from"));
        }
        self.is_explicit = was_explicit;
        true
    }

    /// "a product manager at Acme". Unless `is_stated`, only a title with a known word in it.
    fn job(&mut self, start: usize, is_stated: bool) -> bool {
        let text = &self.text;
        let start = text.past(start, "a|an|the");
        let is_part = |at: usize| {
            let joins = text.is(at, "of") && text.follows(at, "head|director|vp|president");
            (at == start || text.runs_on(at))
                && self.is_plain(at)
                && (joins || !text.is_small(at))
                && !text.is(at, "based|looking|living|working|interested")
        };
        let end = (start..start + 5).find(|at| !is_part(*at)).unwrap_or(start);
        let is_title = text.has(start..end, JOBS) && (text.is(end - 1, JOBS) || text.has(start..end, "of|vp"));
        if end == start || !(is_stated || is_title) {
            return false;
        }
        if !self.is_option(start..end) {
            self.give(Role::Job, self.text.slice(start..end), &(start..start));
            self.text.take(start..end);
        }
        if self.text.is(end, "at|for|with|of|from") && self.text.runs_on(end) {
            self.company(end + 1, self.text.is(end, "at"), false);
        } else if self.starts_part(end) && self.is_in_address(self.text.key(end)) {
            self.company(end, false, false);
        }
        true
    }

    /// The run of capitalised words at `start`, as a company or a town is written.
    pub(super) fn proper_noun(&self, start: usize, any_case: bool) -> Range<usize> {
        let text = &self.text;
        let is_lower = !text.is_capital(start) && any_case;
        let is_part = |at: usize| {
            let joins = (text.word(at) == "&"
                || text.is(at, "of|for|upon|de|am")
                || text.phrase(at, "and sons|and co").is_some())
                && text.is_capital(at + 1)
                && at > start
                && !text.is(at + 1, "i");
            let is_cased =
                text.word(at).contains(char::is_uppercase) || (is_lower && at < start + 3 && !text.is(at, "based|now"));
            let is_word =
                is_cased && (!text.is_small(at) || (text.is(at, "the|us") && at == start && text.is_capital(at)));
            let is_joined = at == start
                || text.runs_on(at)
                || (text.is(at, LEGAL_FORMS) && text.pause_before(at) == Pause::Comma && text.word(at).len() > 2);
            is_joined && self.is_plain(at) && (joins || is_word)
        };
        start..(start..start + 7).find(|at| !is_part(*at)).unwrap_or(start)
    }

    /// With `may_be_place`, as after "from", the words could as well be a town's.
    fn company(&mut self, start: usize, is_sure: bool, may_be_place: bool) {
        let start = start + usize::from(self.text.word(start) == "the" && self.text.is_capital(start + 1));
        let is_borne_out = self.is_in_address(self.text.key(start));
        let is_casual = is_sure
            && !self.text.is(start, "home|myself|night|nights")
            && self.text.end(start, Pause::Comma) <= start + 2;
        let words = self.proper_noun(start, is_casual || is_borne_out);
        let name = self.text.slice(words.clone());
        let is_firm = is_borne_out || words.len() > 1;
        if words.is_empty()
            || (!is_sure && (self.is_place(&words) || self.is_option(words.clone()) || self.text.is(start, NOT_NAMES)))
        {
            return;
        }
        let mut found = self.narrow(self.with_role(Role::Company), &(start..start));
        if found.is_empty() && may_be_place && !is_firm {
            return;
        }
        if may_be_place && !is_firm {
            found.extend(self.narrow(self.with_role(Role::City), &words));
        }
        self.put_text(&found, name);
        self.text.take(start - 1..words.end);
    }
}
