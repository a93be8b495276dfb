//! Numbers and amounts, in digits and in words.

use super::{Number, Unit};
use crate::fold::narrow;
use crate::language::Setting;
use crate::number::amount;
use crate::term;
use crate::text::Text;
use crate::token::is_kanji;

/// A number's words are few. This keeps the work on a list of them linear.
const MOST_WORDS: usize = 16;

/// The number or amount that starts at `at`, and where it ends. A unit of time is noted, and is no part of it.
pub(super) fn read(text: &Text, at: usize) -> Option<(Number, usize)> {
    let prefix = text.find(at, term::CURRENCY).filter(|sign| text.is_digits(sign.end) && text.runs_on(sign.end));
    // The sign in "5 € 10 seats" is taken with the 5, which is read first.
    let start = prefix.map_or(at, |sign| sign.end);
    let (mut number, mut end) = bare(text, start).or_else(|| article(text, start))?;
    let suffix =
        text.find_next(end, term::CURRENCY).filter(|sign| !text.is_attached(sign.end) || !text.is_digits(sign.end));
    if let Some(sign) = prefix.or(suffix) {
        number.currency = Some(text.slice(sign.start..sign.end).to_owned());
        number.is_doubtful = false;
        end = suffix.map_or(end, |sign| sign.end);
    } else {
        number.unit = Unit::at(text, end).map(|(unit, _)| unit);
    }
    if text.gap(at).ends_with(['-', '−']) && (at == 0 || text.gap(at).starts_with(' ')) && text.is_digits(at) {
        number.value = -number.value;
    }
    // "4B" and "3d" are codes.
    let is_code = text.is_word(end) && text.is_attached(end) && text.gap(end).is_empty() && text.key(end).len() < 3;
    (!is_code || number.unit.is_some() || text.key(end) == "x").then_some((number, end))
}

/// The "a" of "a week".
fn article(text: &Text, at: usize) -> Option<(Number, usize)> {
    let end = text.find(at, term::ONE)?.end;
    Unit::at(text, end).map(|_| (Number { value: 1.0, is_doubtful: true, ..Number::default() }, end))
}

fn bare(text: &Text, at: usize) -> Option<(Number, usize)> {
    if !text.is_digits(at) {
        return in_words(text, at);
    }
    if let Some((value, end)) = ordinal_in_digits(text, at) {
        return Some((Number { value: value.into(), is_ordinal: true, ..Number::default() }, end));
    }
    let (mut value, mut end) = in_digits(text, at)?;
    // "1.5 million", "3万5千", "2 hundred thousand".
    let mut total = 0.0;
    while let Some(scale) = text.find_next(end, term::SCALE).filter(|_| end < at + MOST_WORDS) {
        (value, end) = (value * f64::from(scale.value()), scale.end);
        if let Some((more, after)) =
            in_digits(text, end).filter(|_| text.is_unspaced(end - 1) && text.gap(end).is_empty())
        {
            (total, value, end) = (total + value, more, after);
        }
    }
    Some((Number { value: total + value, ..Number::default() }, end))
}

/// "3rd", "1er", "1.º".
pub(super) fn ordinal_in_digits(text: &Text, at: usize) -> Option<(u32, usize)> {
    let suffix = text.find(at + 1, term::ORDINAL_SUFFIX)?;
    let is_joined = matches!(text.gap(at + 1), "" | ".") || (text.gap(at + 1) == " " && !text.is_small(at + 1));
    Some((text.key(at).parse().ok().filter(|_| is_joined)?, suffix.end))
}

/// "1,234.50", "45 000". A lone mark before three digits groups thousands, whichever mark it is.
fn in_digits(text: &Text, at: usize) -> Option<(f64, usize)> {
    let goes_on = |next: &usize| {
        let mut gap = text.gap(*next).chars().map(narrow);
        let is_group = text.key(*next).len() == 3 && text.key(at).len() <= 3;
        let is_joint = |mark: char| ".,٫٬".contains(mark) || (is_group && " \u{a0}\u{202f}'’".contains(mark));
        text.is_digits(*next) && gap.next().is_some_and(is_joint) && gap.next().is_none()
    };
    let longest = (at + 1..at + 8).take_while(goes_on).last().unwrap_or(at) + 1;
    let read = |end: usize| Some((amount(&text.slice(at..end).replace('٫', ".").replace('٬', ","), ' ')?, end));
    read(longest).or_else(|| read(at + 1)).filter(|_| text.is_digits(at))
}

#[derive(Clone, Copy)]
enum Word {
    Number(u32),
    Scale(u32),
    Ordinal(u32),
    And,
}

fn word_of(term: &str, value: i32) -> Option<Word> {
    let value = value.unsigned_abs();
    let kinds = [
        (term::NUMBER, Word::Number(value)),
        (term::SCALE, Word::Scale(value)),
        (term::ORDINAL, Word::Ordinal(value)),
        (term::AND, Word::And),
    ];
    kinds.into_iter().find(|(kind, _)| kind.0 == term).map(|(_, word)| word)
}

/// The number words of the phrase at `at`, and where it ends.
fn words_at(text: &Text, at: usize) -> Option<(Vec<Word>, usize)> {
    let known = text.matches(at).filter_map(|found| Some((word_of(&found.meaning.term, found.value())?, found.end)));
    match known.max_by_key(|(_, end)| *end) {
        Some((word, end)) => Some((vec![word], end)),
        None if text.has_setting(Setting::CompoundNumbers) => Some((compound(text, text.key(at))?, at + 1)),
        None => None,
    }
}

/// "Einundzwanzigsten" is "ein", "und", "zwanzig" and an ordinal's ending.
fn compound(text: &Text, mut rest: &str) -> Option<Vec<Word>> {
    let meanings = |key: &str| text.language().look_up(key).into_iter().flatten();
    let mut words = Vec::new();
    while !rest.is_empty() && words.len() < MOST_WORDS {
        if !words.is_empty() && meanings(rest).any(|meaning| meaning.is(term::ORDINAL_SUFFIX)) {
            words.push(Word::Ordinal(0));
            return Some(words);
        }
        let (word, tail) = (2..=rest.len().min(12)).rev().find_map(|length| {
            let (head, tail) = rest.split_at_checked(length)?;
            Some((meanings(head).find_map(|meaning| word_of(&meaning.term, meaning.value))?, tail))
        })?;
        words.push(word);
        rest = tail;
    }
    Some(words).filter(|words| rest.is_empty() && !words.is_empty())
}

/// A number as its words add up.
#[derive(Clone, Copy, Default)]
struct Sum {
    thousands: f64,
    hundreds: f64,
    /// The part below a hundred.
    rest: u32,
    words: usize,
    is_after_and: bool,
    is_ordinal: bool,
}

impl Sum {
    fn value(self) -> f64 {
        self.thousands + self.hundreds + f64::from(self.rest)
    }

    /// `None` if `word` starts another number: "seven thirty" is two. In a compound, units come before tens.
    fn plus(mut self, word: Word, is_compound: bool) -> Option<Self> {
        if self.is_ordinal || (self.words > 0 && self.value() == 0.0) {
            return None;
        }
        let was_after_and = std::mem::take(&mut self.is_after_and);
        match word {
            Word::And if self.words == 0 || was_after_and => return None,
            Word::And => self.is_after_and = true,
            Word::Ordinal(0) => self.is_ordinal = true,
            Word::Number(number @ 100..) if self.hundreds == 0.0 && self.rest == 0 => self.hundreds = number.into(),
            Word::Number(number) | Word::Ordinal(number) => {
                let follows_tens = self.rest >= 20 && self.rest.is_multiple_of(10) && (1..10).contains(&number);
                let is_inverted = is_compound && was_after_and && self.rest < 10 && number >= 20;
                if number >= 100 || (self.words > 0 && number == 0) || !(self.rest == 0 || follows_tens || is_inverted)
                {
                    return None;
                }
                self.rest += number;
                self.is_ordinal = matches!(word, Word::Ordinal(_));
            }
            Word::Scale(_) if was_after_and => return None,
            // In Japanese, ten multiplies the digit before it.
            Word::Scale(10) if self.rest < 10 => self.rest = self.rest.max(1) * 10,
            Word::Scale(10) => return None,
            Word::Scale(scale @ ..1000) => {
                self.hundreds += f64::from(std::mem::take(&mut self.rest).max(1)) * f64::from(scale);
            }
            Word::Scale(scale) => {
                let scale = f64::from(scale);
                let group = std::mem::take(&mut self.hundreds) + f64::from(std::mem::take(&mut self.rest));
                self.thousands = match self.thousands < scale {
                    true => (self.thousands + group).max(1.0) * scale,
                    false => self.thousands + group.max(1.0) * scale,
                };
            }
        }
        self.words += 1;
        Some(self)
    }
}

pub(super) fn in_words(text: &Text, start: usize) -> Option<(Number, usize)> {
    // "A hundred".
    let first = Some(text.skip(start, term::ONE)).filter(|at| text.is(*at, term::SCALE)).unwrap_or(start);
    // "K" and "m" are scales only after digits.
    if text.is(first, term::SCALE) && text.key(first).len() < 3 {
        return None;
    }
    let (mut sum, mut at, mut found) = (Sum::default(), first, None);
    while at < start + MOST_WORDS && (at == start || text.runs_on(at)) {
        let Some((words, end)) = words_at(text, at) else { break };
        let Some(next) = words.iter().try_fold(sum, |sum, word| sum.plus(*word, words.len() > 1)) else { break };
        (sum, at) = (next, end);
        if !sum.is_after_and {
            found = Some((sum, end));
        }
    }
    let (sum, end) = found?;
    // 千葉 and 三郎 are names.
    let is_kanji_at = |at: usize| text.raw(at).starts_with(is_kanji);
    let has_counter = [term::COUNTED, term::UNIT, term::CURRENCY, term::HOUR_MARK, term::DAY_MARK, term::MONTH_MARK]
        .iter()
        .any(|counter| text.find_next(end, *counter).is_some());
    let is_in_word = is_kanji_at(start)
        && !has_counter
        && ((text.runs_on(end) && is_kanji_at(end)) || (text.runs_on(start) && is_kanji_at(start.wrapping_sub(1))));
    let is_doubtful = end == start + 1 && (text.is(start, term::SMALL) || text.is(start, term::ONE));
    (!is_in_word)
        .then_some((Number { value: sum.value(), is_ordinal: sum.is_ordinal, is_doubtful, ..Number::default() }, end))
}

/// A whole number in digits or words that is no ordinal, and where it ends. It takes one run of digits only.
pub(super) fn cardinal(text: &Text, at: usize) -> Option<(u32, usize)> {
    if text.is_digits(at) {
        return Some((text.key(at).parse().ok().filter(|_| ordinal_in_digits(text, at).is_none())?, at + 1));
    }
    let (number, end) = in_words(text, at).filter(|(number, _)| !number.is_ordinal)?;
    Some((number.whole()?, end))
}
