//! Names, job titles and companies in prose: "I'm Priya Shah, CTO at Acme".

use std::ops::Range;

use linda_form::regions;
use linda_form::text::squash;

use super::Reader;
use crate::role::Role;
use crate::text::Pause;
use crate::vocabulary::{HONORIFICS, LEGAL_FORMS, is_small};

const PARTICLES: &str = "van|von|de|der|den|del|della|di|da|dos|du|la|le|bin|al|el|ter";
const JOBS: &str = "ceo|cto|cfo|coo|cmo|vp|founder|cofounder|owner|president|director|manager|head|lead|officer|engineer|\
    developer|designer|analyst|consultant|architect|scientist|researcher|teacher|professor|nurse|accountant|lawyer|\
    specialist|coordinator|administrator|assistant|recruiter|editor|writer|executive|intern|technician";
/// What follows "I'm" with a capital, and is no name.
const NOT_NAMES: &str = "american|british|english|irish|scottish|canadian|australian|german|french|spanish|italian|dutch|\
    indian|chinese|japanese|mexican|brazilian|polish|swiss|swedish|interested|looking|new|based|very|really|still|\
    vegan|vegetarian|good|dear|team|regards|curriculum|resume";

impl Reader<'_> {
    pub(super) fn people(&mut self) {
        const SELF: &str =
            "im|i am|this is|its|call me|name is|book for|under the name|under|regards|sincerely|cheers|thanks";
        const EMPLOYER: &str = "work at|work for|working at|working for|employed by|employed at|on behalf of|represent|\
            im with|im at|i am with|we are|were|i run|i own|company called|business called|startup called";
        let limit = self.text.len();
        for at in 0..limit {
            let text = &self.text;
            if !text.is_free(at) || text.has(self.lead_up(at), "his|her|their|he|she|they") {
                continue;
            }
            if let Some(start) = text.phrase(at, "work as|working as") {
                self.job(start, true);
            } else if let Some(start) = text.phrase(at, EMPLOYER).filter(|start| text.runs_on(*start)) {
                let is_sure = text.is(at, "work|working|employed");
                self.company(start, is_sure, false);
            } else if let Some(start) = text.phrase(at, SELF) {
                // "It's Acme" answers the question, whatever that was.
                let is_answer = text.is(at, "its|this") && self.asked().is_some_and(|slot| slot.role > Role::LastName);
                let is_sign_off = text.is(at, "regards|sincerely|cheers|thanks");
                let is_name =
                    if is_sign_off { self.name_end(start, limit, false) > start + 1 } else { text.runs_on(start) };
                let is_stated = text.is(at, "im|i") && self.asked().is_some_and(|slot| slot.role <= Role::FirstName);
                let is_other_name = text.is(at, "name") && !text.follows(at, "my|the");
                if is_name
                    && !is_answer
                    && !is_other_name
                    && !self.job(start, false)
                    && self.introduction(
                        start,
                        limit,
                        is_stated && self.text.len() <= start + 2 && self.is_name_like(start),
                    )
                {
                    self.text.take(at..start);
                }
            } else if self.starts_part(at) {
                let end = self.name_end(at, limit, false);
                let is_greeting = text.is(at.wrapping_sub(1), "hi|hello|hey");
                let goes_on =
                    end == at + 2 && text.is(end, "from") && self.text.is_capital(end + 1) && (at == 0 || is_greeting);
                if (end > at && text.is(end, "here") && text.runs_on(end))
                    || (goes_on && self.asked().is_none_or(|slot| slot.role <= Role::FirstName))
                {
                    self.introduction(at, limit, false);
                }
            }
        }
    }

    /// A name with nothing to announce it, which an email address beside it bears out.
    pub(super) fn signature(&mut self) {
        let limit = self.text.len();
        for at in 0..limit.min(if self.path.is_some() { 40 } else { limit }) {
            let end = if self.starts_part(at) { self.name_end(at, limit, false) } else { at };
            let is_alone = end > at + 1
                && (self.starts_part(end) || self.spot_at(end).is_some())
                && self.text.pause_before(at) != Pause::Colon;
            let user = self
                .spots
                .iter()
                .take(32)
                .find(|spot| spot.role == Role::Email)
                .and_then(|spot| spot.value.split('@').next());
            let is_borne_out = |at: usize| {
                self.text.key(at).len() > 2 && user.is_some_and(|user| squash(user).contains(self.text.key(at)))
            };
            if is_alone
                && ((at..end).any(is_borne_out)
                    || (limit == end
                        && at == 0
                        && self.asked.is_none()
                        && self.path.is_none()
                        && end == 2
                        && self.is_name_like(at)
                        && !self.is_option(at..at + 1)))
            {
                self.introduction(at, limit, false);
                return;
            }
        }
    }

    fn is_name_like(&self, at: usize) -> bool {
        let key = self.text.key(at);
        !is_small(key)
            && !self.text.is(at, NOT_NAMES)
            && (self.text.is_capital(at) || !(key.ends_with("ing") || key.ends_with("ed")))
    }

    /// Where the name at `start` ends. With `is_stated` something says that it is a name, so it needs no capitals.
    fn name_end(&self, start: usize, limit: usize, is_stated: bool) -> usize {
        let text = &self.text;
        let is_lower = !text.is_capital(start);
        let any_case = is_stated || (is_lower && self.is_in_address(text.key(start)));
        let is_part = |at: usize| {
            let is_word = text.word(at).chars().all(|c| c.is_alphabetic() || "-'’.".contains(c) || !c.is_ascii());
            // Will, An and Do are names too.
            let is_namesake =
                text.is(at, "will|an|do|so|can|a") && text.is_capital(at) && (is_stated || text.is_capital(at + 1));
            let is_particle = text.is(at, PARTICLES) && text.is_capital(text.past(at, PARTICLES));
            let fits = text.is_capital(at) || is_particle || (any_case && (is_lower || at == start));
            let is_day = self.spot_at(at).is_some();
            (at == start || text.runs_on(at))
                && text.is_free(at)
                && !is_day
                && is_word
                && fits
                && !text.key(at).is_empty()
                && (is_namesake || !is_small(text.key(at)))
                && (is_stated || !(text.is(at, NOT_NAMES) || text.is(at, JOBS)))
        };
        let most = limit.min(start + if is_lower && !is_stated { 2 } else { 6 });
        (start..most).find(|at| !is_part(*at)).unwrap_or(most.max(start))
    }

    /// Takes the name at `start`, and the job and company after it.
    pub(super) fn introduction(&mut self, start: usize, limit: usize, is_stated: bool) -> bool {
        let end = self.name_end(start, limit, is_stated);
        let first = start + usize::from(self.text.is(start, HONORIFICS) && end > start + 1);
        let text = &self.text;
        // "Sounds good to me" is no name, and "I'm Priya's manager" gives none.
        let runs_into_talk = is_stated
            && !text.is_capital(start)
            && text.runs_on(end)
            && self.is_plain(end)
            && !text.is(end, "and|from|at|with|here|please|thanks|not");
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
        for (role, part) in [
            (Role::Honorific, start..first),
            (Role::FullName, first..end),
            (if is_surname { Role::LastName } else { Role::FirstName }, first..given_end),
            (Role::MiddleName, given_end..last),
            (Role::LastName, last..end),
        ] {
            self.give(role, self.text.slice(part), &words);
        }
        self.text.take(words);
        let was_explicit = std::mem::take(&mut self.is_explicit);
        let next = self.text.past(end, "here");
        if self.path.is_none()
            && self.text.pause_before(next) <= Pause::Dash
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
                && (joins || !is_small(text.key(at)))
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
                is_cased && (!is_small(text.key(at)) || (text.is(at, "the|us") && at == start && text.is_capital(at)));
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
        self.put_text(&found, name, start);
        self.text.take(start - 1..words.end);
    }
}
