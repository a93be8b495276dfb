//! A string as tokens, with what one language knows of them.

use std::ops::Range;

use crate::language::{Language, Meaning, Setting};
use crate::term::{self, Term};
use crate::token::{Pause, Token, TokenKind, is_unspaced, tokenize};
use crate::work;

/// In tokens: the longest phrase that is looked for.
const LONGEST_PHRASE: usize = 12;

/// A phrase of the language, found in a text.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    pub start: usize,
    pub end: usize,
    pub meaning: &'a Meaning,
}

impl<'a> Match<'a> {
    pub fn value(self) -> i32 {
        self.meaning.value
    }

    pub fn label(self) -> &'a str {
        &self.meaning.label
    }

    pub fn is(self, term: Term) -> bool {
        self.meaning.is(term)
    }
}

/// A position is a token's number. One out of range reads as an empty token that starts a line.
pub struct Text<'a> {
    source: &'a str,
    language: &'a Language,
    tokens: Vec<Token>,
    /// The phrases that start at each token.
    matches: Vec<Vec<Match<'a>>>,
    has_lower_case: bool,
    has_upper_case: bool,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str, language: &'a Language) -> Self {
        let (has_lower_case, has_upper_case) =
            (source.contains(char::is_lowercase), source.contains(char::is_uppercase));
        let mut text =
            Self { source, language, tokens: tokenize(source), matches: Vec::new(), has_lower_case, has_upper_case };
        text.matches = (0..text.len()).map(|at| text.look_up(at)).collect();
        for at in 1..text.len() {
            let is_abbreviated = text.gap(at) == ". " || text.gap(at) == ".";
            if is_abbreviated
                && text.is(at - 1, term::ABBREVIATION)
                && let Some(token) = text.tokens.get_mut(at)
            {
                token.pause = Pause::None;
            }
        }
        text
    }

    pub fn english(source: &'a str) -> Self {
        Self::new(source, Language::english())
    }

    fn look_up(&self, start: usize) -> Vec<Match<'a>> {
        let language = self.language;
        let (mut found, mut key) = (Vec::new(), String::new());
        for at in (start..self.len()).take(LONGEST_PHRASE).take_while(|at| *at == start || self.runs_on(*at)) {
            key.push_str(self.key(at));
            let Some(meanings) = language.look_up(&key) else { break };
            // Portuguese "é" is not "e".
            let is_accented = at == start && !self.raw(at).is_ascii();
            let exact = is_accented.then(|| language.look_up(&format!("={}", self.raw(at).to_lowercase()))).flatten();
            found.extend(exact.unwrap_or(meanings).map(|meaning| Match { start, end: at + 1, meaning }));
            key.push(' ');
        }
        if self.kind(start) == Some(TokenKind::Word) {
            let parts = language.look_up_parts(self.key(start));
            found.extend(parts.map(|meaning| Match { start, end: start + 1, meaning }));
        }
        found
    }

    fn token(&self, at: usize) -> Option<&Token> {
        work::add(1);
        self.tokens.get(at)
    }

    pub fn source(&self) -> &'a str {
        work::add(self.source.len());
        self.source
    }

    /// Whether any letter of it is in lower case.
    pub fn has_lower_case(&self) -> bool {
        self.has_lower_case
    }

    pub fn has_upper_case(&self) -> bool {
        self.has_upper_case
    }

    pub fn language(&self) -> &'a Language {
        self.language
    }

    pub fn has_setting(&self, setting: Setting) -> bool {
        self.language.has_setting(setting)
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// How many bytes of words the language knows. Function words count twice, since other words travel.
    pub(crate) fn familiarity(&self) -> usize {
        let (mut length, mut known_until) = (0, 0);
        for at in 0..self.len() {
            let ends = self.matches(at).filter(|found| !found.is(term::LETTER)).map(|found| found.end);
            known_until = ends.fold(known_until, usize::max);
            // A name says nothing of the language round it.
            let is_name =
                self.is_capital(at) && self.runs_on(at) && !self.is(at, term::MONTH) && !self.is(at, term::WEEKDAY);
            let counts = !is_name || self.language.has_setting(Setting::CapitalNouns);
            if at < known_until && self.is_word(at) && counts {
                length += self.key(at).len() * (1 + usize::from(self.is(at, term::SMALL)));
            }
        }
        length
    }

    pub fn kind(&self, at: usize) -> Option<TokenKind> {
        self.token(at).map(|token| token.kind)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Word)
    }

    pub fn is_digits(&self, at: usize) -> bool {
        self.kind(at) == Some(TokenKind::Digits)
    }

    /// The token in lower case, with no accents or apostrophes, and with ASCII digits.
    pub fn key(&self, at: usize) -> &str {
        self.token(at).map_or("", |token| &token.key)
    }

    /// The token as written.
    pub fn raw(&self, at: usize) -> &'a str {
        self.slice(at..at.saturating_add(1))
    }

    /// Where the tokens are in the source.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
    }

    /// The first token that ends after that byte of the source.
    pub fn token_at(&self, byte: usize) -> usize {
        self.tokens.partition_point(|token| token.bytes.end <= byte)
    }

    /// The tokens as written, with what stands between them.
    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        work::add(tokens.len());
        self.source.get(self.bytes(tokens)).unwrap_or_default()
    }

    /// Like [`Self::slice`], and with the partner of a bracket that the tokens hold only one of.
    pub fn slice_with_brackets(&self, tokens: Range<usize>) -> &'a str {
        let (text, bytes) = (self.slice(tokens.clone()), self.bytes(tokens.clone()));
        let opens = text.find(')').is_some_and(|close| text.find('(').is_none_or(|open| close < open));
        let closes = text.rfind('(') > text.rfind(')');
        let start = bytes.start - usize::from(opens && self.gap(tokens.start).ends_with('('));
        let end = bytes.end + usize::from(closes && self.gap(tokens.end).starts_with(')'));
        self.source.get(start..end).unwrap_or(text)
    }

    /// The spaces and punctuation before the token. At `len()`, those that end the text.
    pub fn gap(&self, at: usize) -> &'a str {
        if at > self.len() {
            return "";
        }
        let start = self.tokens.get(at.wrapping_sub(1)).map_or(0, |token| token.bytes.end);
        let end = self.token(at).map_or(self.source.len(), |token| token.bytes.start);
        self.source.get(start..end).unwrap_or_default()
    }

    /// The punctuation before the token.
    pub fn pause(&self, at: usize) -> Pause {
        self.token(at).map_or(Pause::Line, |token| token.pause)
    }

    /// Whether the token follows the one before it with no punctuation that makes a pause.
    pub fn runs_on(&self, at: usize) -> bool {
        self.pause(at) == Pause::None
    }

    /// Whether no space parts the token from the one before it, in a script that has spaces: "4B", "Anna-Lena".
    pub fn is_attached(&self, at: usize) -> bool {
        self.runs_on(at)
            && !self.gap(at).contains(char::is_whitespace)
            && !self.is_unspaced(at)
            && !self.is_unspaced(at.wrapping_sub(1))
    }

    /// Whether the token is in Japanese or Chinese script.
    pub fn is_unspaced(&self, at: usize) -> bool {
        self.raw(at).starts_with(is_unspaced)
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.raw(at).starts_with(char::is_uppercase)
    }

    /// The first position after `at` with a pause at least as strong as `pause`.
    pub fn next_pause(&self, at: usize, pause: Pause) -> usize {
        (at + 1..self.len()).find(|next| self.pause(*next) >= pause).unwrap_or(self.len())
    }

    /// The phrases that start at `at`.
    pub fn matches(&self, at: usize) -> impl Iterator<Item = Match<'a>> + use<'a, '_> {
        work::add(1);
        self.matches.get(at).into_iter().flatten().copied()
    }

    /// The longest phrase of that kind that starts at `at`.
    pub fn find(&self, at: usize, term: Term) -> Option<Match<'a>> {
        self.matches(at).filter(|found| found.is(term)).max_by_key(|found| found.end)
    }

    /// Like [`Self::find`], if no pause comes before `at`.
    pub fn find_next(&self, at: usize, term: Term) -> Option<Match<'a>> {
        self.find(at, term).filter(|_| self.runs_on(at))
    }

    /// The longest phrase of that kind that ends just before `at`.
    pub fn find_before(&self, at: usize, term: Term) -> Option<Match<'a>> {
        let mut before = (at.saturating_sub(LONGEST_PHRASE)..at).flat_map(|start| self.matches(start));
        before.find(|found| found.end == at && found.is(term))
    }

    pub fn is(&self, at: usize, term: Term) -> bool {
        self.matches(at).any(|found| found.is(term))
    }

    /// Whether a phrase of that kind leads up to `at`, with no pause.
    pub fn follows(&self, at: usize, term: Term) -> bool {
        self.runs_on(at) && self.find_before(at, term).is_some()
    }

    /// Whether a phrase of that kind starts at any of the tokens.
    pub fn has(&self, mut tokens: Range<usize>, term: Term) -> bool {
        tokens.any(|at| self.is(at, term))
    }

    /// Whether the token is part of a phrase of that kind.
    pub fn is_within(&self, at: usize, term: Term) -> bool {
        let mut around = (at.saturating_sub(LONGEST_PHRASE)..=at).flat_map(|start| self.matches(start));
        around.any(|found| found.end > at && found.is(term))
    }

    /// The position after the phrase of that kind at `at`, or `at` if there is none.
    pub fn skip(&self, at: usize, term: Term) -> usize {
        self.find(at, term).map_or(at, |found| found.end)
    }

    /// Whether it is a function word such as "the" or "it". "IT" among words in lower case is not.
    pub fn is_small(&self, at: usize) -> bool {
        self.matches(at).any(|found| found.is(term::SMALL) && (found.end == at + 1 || self.is_unspaced(at)))
            && !self.is_acronym(at)
    }

    /// Whether it is all capitals, among words in lower case.
    pub fn is_acronym(&self, at: usize) -> bool {
        let raw = self.raw(at);
        self.has_lower_case && raw.len() > 1 && raw.chars().all(char::is_uppercase)
    }
}
