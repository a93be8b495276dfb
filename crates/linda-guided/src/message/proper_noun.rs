//! How far the name of a company, a town or a hotel runs.

use std::ops::Range;

use linda_text::{Pause, Setting, term};

use super::analysis::Message;
use crate::terms;
use crate::words::{self, Topic};

/// In words.
const LONGEST: usize = 10;
/// In words. With no capitals, nothing shows where a longer name ends.
const LONGEST_IN_LOWER_CASE: usize = 3;

pub fn starting_at(message: &Message, start: usize, any_case: bool) -> Range<usize> {
    let text = &message.text;
    let noun = ProperNoun { message, start, is_lower: any_case && !text.is_capital(start) };
    let limit = start + LONGEST * if text.is_unspaced(start) { 2 } else { 1 };
    start..(start..limit).find(|at| !noun.has(*at)).unwrap_or(limit)
}

pub fn ending_at(message: &Message, end: usize, any_case: bool) -> Range<usize> {
    let mut starts = end.saturating_sub(2 * LONGEST)..end;
    starts.find(|start| starting_at(message, *start, any_case).end >= end).unwrap_or(end)..end
}

struct ProperNoun<'a> {
    message: &'a Message<'a>,
    start: usize,
    /// It is typed in lower case.
    is_lower: bool,
}

impl ProperNoun<'_> {
    /// Whether the name goes on through the token, given that it has those before.
    fn has(&self, at: usize) -> bool {
        let text = &self.message.text;
        if at == self.start {
            // "The Hague".
            let is_article = text.is_capital(at) && text.is(at, terms::ARTICLE) && text.runs_on(at);
            return self.is_name_word(at) || (is_article && self.is_name_word(at + 1));
        }
        self.is_suffix(at) || (text.runs_on(at) && (self.is_name_word(at) || self.is_joint(at)))
    }

    /// "Acme, Inc.", "Rolls-Royce", "Terminal 5".
    fn is_suffix(&self, at: usize) -> bool {
        let text = &self.message.text;
        let may_be_legal_form = text.runs_on(at) || (text.pause(at) == Pause::Comma && text.key(at).len() > 2);
        let is_digit = text.runs_on(at) && text.is_digits(at) && text.key(at).len() == 1;
        let is_numbered = is_digit && words::has(&words::of_message(text, at - 1..at), Topic::TERMINAL);
        let is_attached = text.is_attached(at) && text.gap(at) != "/";
        (may_be_legal_form && text.is(at, terms::LEGAL_FORM))
            || ((is_numbered || is_attached) && self.message.is_plain(at))
    }

    /// Whether it is a function word that leads on to more of the name: "Bank of America", "Girl In Red".
    fn is_joint(&self, at: usize) -> bool {
        let text = &self.message.text;
        let is_in_title =
            |at: usize| text.is_capital(at) && text.is_small(at) && !text.is(at, terms::SPEAKER) && text.runs_on(at);
        let next = (at..at + 3).find(|at| !text.is(*at, terms::NAME_JOINT) && !is_in_title(*at));
        next.is_some_and(|next| next > at && text.runs_on(next) && self.is_name_word(next))
    }

    fn is_name_word(&self, at: usize) -> bool {
        let (message, text) = (self.message, &self.message.text);
        if !text.is_word(at) || !message.is_plain(at) {
            false
        } else if text.raw(at).contains(char::is_uppercase) {
            self.is_capitalised_name(at)
        } else if text.raw(at).contains(char::is_lowercase) {
            self.is_lower_case_name(at)
        } else {
            // A script that has no case.
            let is_function_word = words::is_kana(text, at) || text.is(at, term::SMALL);
            let is_counter = text.is(at, term::COUNTED) && message.span_at(at.wrapping_sub(1)).is_some();
            !is_function_word
                && !is_counter
                && !text.is_within(at, terms::CHANGE_AFTER)
                && message.span_at(at).is_none()
                && (text.is_unspaced(at) || message.is_unknown(at))
        }
    }

    fn is_capitalised_name(&self, at: usize) -> bool {
        let (message, text) = (self.message, &self.message.text);
        if self.is_calendar_word(at) && at == self.start && !text.is_capital(at + 1) {
            return false;
        }
        // A capital says nothing of a noun in German, nor of any word that starts a sentence.
        if text.has_setting(Setting::CapitalNouns) || text.pause(at) >= Pause::Sentence {
            let leads_name = message.is_unknown(at + 1) && text.is_capital(at + 1) && text.runs_on(at + 1);
            let is_talk = text.is_small(at) || text.is(at, terms::WISH);
            return message.is_unknown(at) || text.is(at, terms::LEGAL_FORM) || (leads_name && !is_talk);
        }
        !text.is_small(at) && !text.is(at, terms::FILLER_AFTER)
    }

    fn is_lower_case_name(&self, at: usize) -> bool {
        let (message, text) = (self.message, &self.message.text);
        if text.is(at, terms::TOWN_PREFIX) {
            return self.is_lower && text.runs_on(at + 1) && message.is_unknown(at + 1);
        }
        let follows_prefix = at > self.start && text.is(at - 1, terms::TOWN_PREFIX);
        let is_rare = !self.is_calendar_word(at) && !text.is(at, terms::TOPIC);
        message.is_unknown(at)
            && (follows_prefix || (self.is_lower && at < self.start + LONGEST_IN_LOWER_CASE && is_rare))
    }

    fn is_calendar_word(&self, at: usize) -> bool {
        self.message.text.is(at, term::MONTH) || self.message.text.is(at, term::WEEKDAY)
    }
}
