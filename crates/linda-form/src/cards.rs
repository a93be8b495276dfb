//! Card numbers in the chat and in files, swapped for placeholders before they can leave the page.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::card_details::{NEAR_CHARS, details, named_codes};
use linda_text::fold::{fold, has_any, narrow};
use linda_text::work;

const PLACEHOLDER_START: &str = "[card-";
const HIDDEN: &str = "•••";
const CARD_WORDS: &str = "card|visa|mastercard|amex|cc|*karte*|tarjeta|carte|cartao|*カード*";
const OTHER_NUMBERS: &str =
    "order|tracking|invoice|reference|ref|account|serial|ticket|booking|member*|loyalty|gift|voucher";

#[derive(Debug, Default)]
pub struct CardVault {
    numbers: Vec<String>,
    /// The place of each in `numbers`, from 1. A file may hold very many.
    positions: BTreeMap<String, usize>,
}

/// A run of digits, and its place in the text.
pub(crate) struct Group {
    pub start: usize,
    pub end: usize,
    pub digits: String,
}

impl CardVault {
    /// `text` with each card number replaced by `[card-1]`, `[card-2]` and so on, and its expiry and security code hidden.
    pub fn conceal(&mut self, text: &str) -> String {
        Self::replace(text, |number| self.placeholder(number))
    }

    /// `text` with each card number hidden for good.
    pub fn hide(text: &str) -> String {
        Self::replace(text, |_| HIDDEN.to_owned())
    }

    fn replace(text: &str, mut stand_in: impl FnMut(String) -> String) -> String {
        let groups = digit_groups(text);
        let mut spans: Vec<(Range<usize>, String)> = Vec::new();
        let mut done = 0;
        for (index, group) in groups.iter().enumerate() {
            if group.start < done {
                continue;
            }
            if let Some((number, end)) = card_at(text, groups.get(index..).unwrap_or_default()) {
                spans.push((group.start..end, stand_in(number)));
                done = end;
            } else if let Some(end) = iban_end(text, groups.get(index..).unwrap_or_default()) {
                done = end;
            }
        }
        let is_outside_cards = |detail: &Range<usize>| {
            let next = spans.get(spans.partition_point(|(card, _)| card.end <= detail.start));
            next.is_none_or(|(card, _)| detail.end <= card.start)
        };
        let beside = spans.iter().flat_map(|(card, _)| details(text, &groups, card));
        let hidden: Vec<Range<usize>> = beside.chain(named_codes(text, &groups)).filter(is_outside_cards).collect();
        spans.extend(hidden.into_iter().map(|detail| (detail, HIDDEN.to_owned())));
        spans.sort_by_key(|(span, _)| span.start);
        let (mut out, mut done) = (String::with_capacity(text.len()), 0);
        for (span, stand_in) in spans {
            if let Some(before) = text.get(done..span.start) {
                out.extend([before, &stand_in]);
                done = span.end;
            }
        }
        out + text.get(done..).unwrap_or_default()
    }

    /// The number that `text` stands for, if it is exactly one placeholder.
    pub fn resolve(&self, text: &str) -> Option<&str> {
        let position: usize = text.trim().strip_prefix(PLACEHOLDER_START)?.strip_suffix(']')?.parse().ok()?;
        self.numbers.get(position.checked_sub(1)?).map(String::as_str)
    }

    /// The first placeholder in `text`.
    pub fn find_placeholder(text: &str) -> Option<&str> {
        text.match_indices(PLACEHOLDER_START).find_map(|(start, _)| {
            let rest = text.get(start + PLACEHOLDER_START.len()..)?;
            let position = rest.split([']', '[']).next()?;
            work::add(position.len());
            position.parse::<usize>().ok()?;
            text.get(start..=start + PLACEHOLDER_START.len() + position.len()).filter(|found| found.ends_with(']'))
        })
    }

    fn placeholder(&mut self, number: String) -> String {
        let position = self.positions.entry(number).or_insert_with_key(|number| {
            self.numbers.push(number.clone());
            self.numbers.len()
        });
        format!("{PLACEHOLDER_START}{position}]")
    }
}

fn digit_groups(text: &str) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (start, c) in text.char_indices().filter(|(_, c)| narrow(*c).is_ascii_digit()) {
        let end = start + c.len_utf8();
        match groups.last_mut() {
            Some(last) if last.end == start => {
                last.digits.push(narrow(c));
                last.end = end;
            }
            _ => groups.push(Group { start, end, digits: narrow(c).to_string() }),
        }
    }
    groups
}

pub(crate) fn is_spacing(c: char) -> bool {
    c.is_whitespace() || "-.–".contains(c)
}

/// The first group, and those after it that only spacing or a dash sets apart.
fn joined<'a>(text: &'a str, groups: &'a [Group]) -> impl Iterator<Item = &'a Group> {
    let is_gap = |gap: &str| gap.chars().count() <= 3 && gap.chars().all(is_spacing);
    let mut last_end = None;
    groups.iter().take_while(move |group| {
        last_end.replace(group.end).is_none_or(|end| text.get(end..group.start).is_some_and(is_gap))
    })
}

/// The card number that starts with the first group, and where it ends.
fn card_at(text: &str, groups: &[Group]) -> Option<(String, usize)> {
    if text.get(..groups.first()?.start)?.ends_with('+') {
        return None;
    }
    let mut number = String::new();
    let checked = joined(text, groups).take(19).find_map(|group| {
        number.push_str(&group.digits);
        (fits_a_network(&number) && passes_luhn(&number)).then(|| (number.clone(), group.end))
    });
    checked.or_else(|| mistyped_card_at(text, groups))
}

/// A number that fails its check digit is still nearly all of a card's, if it is written or introduced as one.
fn mistyped_card_at(text: &str, groups: &[Group]) -> Option<(String, usize)> {
    let run: Vec<&Group> = joined(text, groups).take(4).collect();
    let (count, is_grouped) = match run.iter().map(|group| group.digits.len()).collect::<Vec<_>>().as_slice() {
        [4, 4, 4, 4] => (4, true),
        [4, 6, 5, ..] => (3, true),
        [4, 4, 4, 3 | 5] => (4, false),
        [14..=17, ..] => (1, false),
        _ => return None,
    };
    let before: String = text.get(..run.first()?.start)?.chars().rev().take(NEAR_CHARS).collect();
    let before = fold(&before.chars().rev().collect::<String>());
    let number: String = run.iter().take(count).map(|group| group.digits.as_str()).collect();
    let place = run.first()?.start..run.get(count - 1)?.end;
    let may_be_card = has_any(&before, CARD_WORDS) || (is_grouped && fits_a_network(&number));
    let goes_on_from_digits = text.get(..place.start)?.trim_end_matches(is_spacing).ends_with(char::is_numeric);
    let may_be_other = has_any(&before, OTHER_NUMBERS) || goes_on_from_digits;
    // Only a card has an expiry or a security code.
    let is_card = may_be_card && (!may_be_other || !details(text, groups, &place).is_empty());
    is_card.then_some((number, place.end))
}

/// `DE89 …`: the digits after it are an account's, even where they happen to pass for a card's.
fn iban_end(text: &str, groups: &[Group]) -> Option<usize> {
    let first = groups.first()?;
    let country = text.get(first.start.checked_sub(2)?..first.start)?;
    if first.digits.len() != 2 || !country.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    let mut sum = 0;
    joined(text, groups)
        .skip(1)
        .take(8)
        .filter_map(|group| {
            sum = group.digits.chars().fold(sum, mod_97);
            (country.chars().chain(first.digits.chars()).fold(sum, mod_97) == 1).then_some(group.end)
        })
        .last()
}

/// One step of an IBAN's check sum (ISO 7064, MOD 97-10).
pub fn mod_97(sum: u32, c: char) -> u32 {
    (sum * if c.is_ascii_digit() { 10 } else { 100 } + c.to_digit(36).unwrap_or(0)) % 97
}

fn fits_a_network(number: &str) -> bool {
    match (number.as_bytes(), number.len()) {
        ([b'4', ..], 13 | 16 | 19) | ([b'3', b'4' | b'7', ..], 15) | ([b'3', b'0' | b'6' | b'8' | b'9', ..], 14) => {
            true
        }
        // No network starts as a year does, so a row of years is no card.
        ([b'2', b'2'..=b'7', ..] | [b'3' | b'5' | b'6' | b'8', ..], length) => (16..=19).contains(&length),
        _ => false,
    }
}

pub fn passes_luhn(number: &str) -> bool {
    let weigh = |(place, byte): (usize, u8)| {
        let digit = u32::from(byte.saturating_sub(b'0'));
        if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit }
    };
    number.bytes().rev().enumerate().map(weigh).sum::<u32>() % 10 == 0
}
