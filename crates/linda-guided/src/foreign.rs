//! A short message in the chat's language, put into the English that the rules read.
//!
//! A language's `hears` maps English to its `|`-separated ways of saying the same. `…` stands for the rest of the
//! message, so the entry `…` holds the courtesies, which are dropped.

use linda_form::Phrases;
use linda_form::date::{DMY, Date};
use linda_form::text::{narrow, squash, words};
use serde_json::Value;

use crate::guide::View;
use crate::hear::Heard;
use crate::role::Role;

/// The most characters on either side of a `…`.
const LONGEST_PATTERN: usize = 40;

pub fn in_english(heard: &Heard, view: &View) -> String {
    let (phrases, key) = (view.scene.phrases, squash(heard.message));
    let is_title = heard.asked.is_none() && view.slots.iter().any(|slot| slot.key == key);
    let Some(hears) = phrases.0.get("hears").and_then(Value::as_object).filter(|_| !heard.is_value && !is_title) else {
        return heard.message.to_owned();
    };
    let role = heard.asked.map(|slot| slot.role);
    // A note may well start "Why is it that…".
    let is_note = role == Some(Role::Notes) && heard.message.chars().count() > LONGEST_PATTERN;
    let message: String = heard.message.chars().map(in_ascii).collect();
    let mut rest = message.trim();
    for _ in 0..if is_note { 0 } else { 4 } {
        let key = squash(rest);
        let found = hears.iter().find_map(|(english, patterns)| {
            Some((english, patterns.as_str()?.split('|').find_map(|pattern| matched(rest, &key, pattern))?))
        });
        match found {
            Some((english, inner)) if english == "…" => rest = inner,
            Some((english, inner)) => return english.replace('…', inner),
            None => break,
        }
    }
    let is_for_date = matches!(role, Some(Role::Date | Role::Birth | Role::BirthDay));
    match date_in_words(rest, phrases).filter(|_| is_for_date) {
        Some(date) => date.to_iso(),
        // The rules know a question by its English opening.
        None if rest.ends_with('?') && role != Some(Role::Notes) => "what is ".to_owned() + rest,
        None => rest.to_owned(),
    }
}

/// The digits and marks of Japanese and Arabic keyboards.
fn in_ascii(c: char) -> char {
    match c {
        '٠'..='٩' => char::from_digit(c as u32 - '٠' as u32, 10).unwrap_or(c),
        '、' | '،' => ',',
        '。' => '.',
        '؟' => '?',
        _ => narrow(c),
    }
}

/// What stands for the pattern's `…`, whatever the case, accents and punctuation around it. `key` is the message, squashed.
fn matched<'a>(message: &'a str, key: &str, pattern: &str) -> Option<&'a str> {
    let Some((head, tail)) = pattern.split_once('…') else {
        return (key == squash(pattern)).then_some("");
    };
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ':';
    let (head_key, tail_key) = (squash(head), squash(tail));
    if !key.starts_with(&head_key) || !key.ends_with(&tail_key) {
        return None;
    }
    let (_, rest) = cuts(message)
        .take(LONGEST_PATTERN)
        .find(|(before, after)| (!head.ends_with(' ') || after.starts_with(is_gap)) && squash(before) == head_key)?;
    let (inner, _) = cuts(rest)
        .rev()
        .take(LONGEST_PATTERN)
        .find(|(before, after)| (!tail.starts_with(' ') || before.ends_with(is_gap)) && squash(after) == tail_key)?;
    Some(inner.trim_matches(is_gap)).filter(|inner| inner.contains(char::is_alphanumeric))
}

fn cuts(text: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    (0..=text.len()).filter_map(|at| text.split_at_checked(at))
}

/// "1 de marzo de 2027", "2027年3月1日".
fn date_in_words(text: &str, phrases: Phrases) -> Option<Date> {
    let (key, parts) = (squash(text), words(text));
    let numbers: Vec<u32> = parts.split(' ').filter_map(|word| word.parse().ok()).take(4).collect();
    let year = *numbers.iter().max()?;
    let mut dates = numbers.iter().flat_map(|day| (1..=12).filter_map(|month| Date::new(year, month, *day)));
    dates
        .find(|date| squash(&phrases.date(*date)) == key)
        .or_else(|| Date::read(text, DMY).filter(|_| numbers.len() == 2))
}
