//! A text as whole words, where `linda_text` has tokens: "HP-2291" and "Anna-Lena" are one word each.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{is_in, is_small};
use linda_text::fold::squash;
use linda_text::{Context, Date, Pause, Text, Value, address, spans};

use crate::words::{self, LEGAL_FORM};

/// How far any rule looks around a word, which keeps the work linear.
const REACH: usize = 16;
/// Those of more than three letters.
const ABBREVIATIONS: &str = "univ|inst|dept|tech|corp|asst|assoc|prof|engg|natl|intl|dipl|mgmt|govt|sept|hons|acad|admin|exec|\
    wiss|wissenschaftl|stellv|stellvertr|kaufm|techn|stud|resp|coord";

/// A value whose shape gives it away.
pub struct Spot {
    pub role: Role,
    pub words: Range<usize>,
    pub value: String,
}

/// Where the first full stop is that ends no abbreviation: "BSc Physics. Leeds University".
pub fn sentence_end(text: &str) -> Option<usize> {
    let is_whole_word = |head: &str| {
        head.rsplit([' ', '.', '-'])
            .next()
            .is_some_and(|word| word.len() > 3 && !is_in(&word.to_lowercase(), ABBREVIATIONS))
    };
    let is_end = |(head, tail): (&str, &str)| is_whole_word(head) && !words::look_up(tail).is(0, LEGAL_FORM);
    text.match_indices(". ").map(|(at, _)| at).find(|at| text.split_at_checked(*at).is_some_and(is_end))
}

/// The email addresses, phone numbers and links. Most lines can hold none, and are not searched.
pub fn contacts(text: &str) -> Vec<Spot> {
    let is_marked = |word: &str| word.trim_end_matches('.').contains(['@', '.']);
    let has_digits = |run: &str| run.chars().filter(|c| c.is_numeric()).count() >= 7;
    let may_hold = text.split(' ').any(is_marked) || text.split(char::is_alphabetic).any(has_digits);
    let mut spots = if may_hold { Words::new(text).spots() } else { Vec::new() };
    // "2015 - 2019" has a phone number's shape.
    spots.retain(|spot| spot.role <= Role::Url && (spot.role != Role::Phone || !crate::cv::is_period(&spot.value)));
    spots
}

/// Each way to cut `text` in two at a space, from the left.
pub fn cuts(text: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    text.match_indices(' ').filter_map(|(at, _)| Some((text.get(..at)?, text.get(at + 1..)?)))
}

struct Word {
    tokens: Range<usize>,
    key: String,
}

/// A position is a word's number. One out of range reads as an empty word that starts a line.
pub struct Words<'a> {
    text: Text<'a>,
    words: Vec<Word>,
}

impl<'a> Words<'a> {
    pub fn new(source: &'a str) -> Self {
        let text = Text::english(source);
        let mut words: Vec<Word> = Vec::new();
        for at in 0..text.len() {
            match words.last_mut() {
                Some(word) if text.is_attached(at) => word.tokens.end = at + 1,
                _ => words.push(Word { tokens: at..at + 1, key: String::new() }),
            }
        }
        words.iter_mut().for_each(|word| word.key = squash(text.slice(word.tokens.clone())));
        Self { text, words }
    }

    fn token(&self, at: usize) -> usize {
        self.words.get(at).map_or(self.text.len(), |word| word.tokens.start)
    }

    fn word_of(&self, token: usize) -> usize {
        self.words.partition_point(|word| word.tokens.end <= token)
    }

    /// In the order of the text. No two overlap.
    pub fn spots(&self) -> Vec<Spot> {
        let found = spans(&self.text, &Context::on(Date::EPOCH)).into_iter().filter_map(|span| {
            let (role, value) = match span.value {
                Value::Email(email) => (Role::Email, email),
                Value::Url(url) => (Role::Url, url),
                Value::Phone(phone) => (Role::Phone, phone),
                Value::Time(clock) => (Role::Time, clock.time.to_iso()),
                Value::Number(number) if !number.is_ordinal && !number.is_doubtful => (Role::Number, number.to_plain()),
                Value::Date(day) => (Role::Date, day.date.to_iso()),
                Value::Number(_) | Value::Moment(..) => return None,
            };
            let words = self.word_of(span.tokens.start)..self.word_of(span.tokens.end.saturating_sub(1)) + 1;
            Some(Spot { role, words, value })
        });
        let mut spots: Vec<Spot> = found.collect();
        spots.dedup_by(|later, earlier| later.words.start < earlier.words.end);
        spots
    }

    /// Where the postcode that starts at `at` ends.
    pub fn postcode_end(&self, at: usize) -> Option<usize> {
        address::postcode_end(&self.text, self.token(at)).map(|end| self.word_of(end))
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The word in lower case, with no accents or punctuation.
    pub fn key(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.key)
    }

    pub fn word(&self, at: usize) -> &'a str {
        self.text.slice(self.token(at)..self.token(at.saturating_add(1)))
    }

    /// The spaces and punctuation before the word.
    pub fn gap(&self, at: usize) -> &'a str {
        self.text.gap(self.token(at))
    }

    pub fn pause(&self, at: usize) -> Pause {
        self.pause_before(at + 1)
    }

    pub fn pause_before(&self, at: usize) -> Pause {
        self.text.pause(self.token(at))
    }

    /// Whether the word follows the one before it with no punctuation.
    pub fn runs_on(&self, at: usize) -> bool {
        self.pause_before(at) == Pause::None
    }

    pub fn is(&self, at: usize, list: &str) -> bool {
        is_in(self.key(at), list)
    }

    pub fn follows(&self, at: usize, list: &str) -> bool {
        self.runs_on(at) && self.is(at.wrapping_sub(1), list)
    }

    pub fn has(&self, mut words: Range<usize>, list: &str) -> bool {
        words.any(|at| self.is(at, list))
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.word(at).starts_with(char::is_uppercase)
    }

    /// Whether it is a word such as "the" or "it". "IT" is not.
    pub fn is_small(&self, at: usize) -> bool {
        is_small(self.key(at)) && (self.key(at).len() == 1 || self.word(at).contains(char::is_lowercase))
    }

    pub fn is_legal_form(&self, at: usize) -> bool {
        words::is_all(self.word(at), &[LEGAL_FORM])
    }

    pub fn has_digit(&self, at: usize) -> bool {
        self.key(at).contains(|c: char| c.is_ascii_digit())
    }

    /// Where the first of `phrases` that starts at `at` ends.
    pub fn phrase(&self, at: usize, phrases: &str) -> Option<usize> {
        let end =
            |phrase: &str| phrase.split(' ').try_fold(at, |next, word| (self.key(next) == word).then_some(next + 1));
        phrases.split('|').find_map(end)
    }

    /// The first word from `at` on that starts none of `phrases`.
    pub fn past(&self, at: usize, phrases: &str) -> usize {
        std::iter::successors(Some(at), |at| self.phrase(*at, phrases)).take(REACH).last().unwrap_or(at)
    }

    /// The end of the stretch from `at` up to a pause at least as strong as `pause`.
    pub fn end(&self, at: usize, pause: Pause) -> usize {
        (at..self.len()).find(|at| self.pause(*at) >= pause).map_or(at, |last| last + 1)
    }

    /// Where the statement that holds `at` starts.
    pub fn clause_start(&self, at: usize) -> usize {
        let starts = |at: &usize| {
            !matches!(self.pause_before(*at), Pause::None | Pause::Colon) || self.is(*at, "and|but|though|because")
        };
        (at.saturating_sub(REACH)..=at).rev().find(starts).unwrap_or(at.saturating_sub(REACH))
    }

    /// Whether the sentence is a question, and not a request that is worded as one.
    pub fn is_question(&self, sentence: Range<usize>) -> bool {
        let is_request = self.phrase(sentence.start, "can i|can we|could i|could we|could you|may i").is_some();
        (sentence.len() <= REACH && self.gap(sentence.end).contains('?') && !is_request)
            || self.phrase(sentence.start, "what is|whats|how much|do you|is there|does").is_some()
    }

    /// The words as written, with their brackets paired and the dot of a closing "Ltd.".
    pub fn slice(&self, words: Range<usize>) -> &'a str {
        let tokens = self.token(words.start)..self.token(words.end);
        let has_dot = self.gap(words.end).starts_with('.') && self.is_legal_form(words.end.wrapping_sub(1));
        let bytes = self.text.bytes(tokens.clone());
        let with_dot =
            (has_dot && !bytes.is_empty()).then(|| self.text.source().get(bytes.start..=bytes.end)).flatten();
        with_dot.unwrap_or_else(|| self.text.slice_with_brackets(tokens))
    }

    /// The keys, with a space between each two.
    pub fn folded(&self, words: Range<usize>) -> String {
        words.map(|at| self.key(at)).collect::<Vec<_>>().join(" ")
    }

    /// Where in the source the word starts.
    pub fn offset(&self, at: usize) -> usize {
        self.text.bytes(self.token(at)..self.text.len()).start
    }
}
