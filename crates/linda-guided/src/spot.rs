//! Values that their shape gives away: emails, links, dates, times, phone numbers and numbers.

use std::ops::Range;

use linda_form::text::digits;
use linda_form::{number, time};

use crate::Scene;
use crate::dates::{self, Day};
use crate::role::Role;
use crate::text::Text;
use crate::vocabulary::{is_in, place_in};

#[derive(Clone)]
pub struct Spot {
    pub role: Role,
    pub words: Range<usize>,
    pub value: String,
    pub day: Option<Day>,
}

/// In the order of the text. No two overlap.
pub fn all(text: &Text, scene: &Scene) -> Vec<Spot> {
    let (mut spots, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let spot = spot_at(text, at, scene);
        at = spot.as_ref().map_or(at + 1, |spot| spot.words.end);
        spots.extend(spot);
    }
    spots
}

fn spot_at(text: &Text, at: usize, scene: &Scene) -> Option<Spot> {
    let word = text.word(at);
    let spot = |role, end, value: &str| Some(Spot { role, words: at..end, value: value.to_owned(), day: None });
    if is_url(word) {
        return spot(Role::Url, at + 1, word);
    }
    if word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && is_host(host)) {
        return spot(Role::Email, at + 1, word);
    }
    if let Some((day, end)) = dates::read(text, at, scene) {
        return Some(Spot { role: Role::Date, words: at..end, value: day.date.to_iso(), day: Some(day) });
    }
    if text.is(at, "noon|midday") {
        return spot(Role::Time, at + 1, "12:00");
    }
    if !text.has_digit(at) {
        return spot(Role::Number, at + 1, &whole_number(text.key(at))?.to_string());
    }
    let clock_end = at + 1 + usize::from(text.is(at + 1, "am|pm") && text.runs_on(at + 1));
    if let Some(time) = time::read(text.slice(at..clock_end)) {
        return spot(Role::Time, clock_end, &time);
    }
    if let Some(end) = phone_end(text, at) {
        return spot(Role::Phone, end, text.slice(at..end));
    }
    let thousands = word.strip_suffix(['k', 'K']).and_then(|word| number::plain(word, '.'));
    let amount = thousands.map(|plain| {
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        format!("{whole}{fraction:0<3}")
    });
    spot(Role::Number, at + 1, &amount.or_else(|| number::plain(word, '.'))?)
}

pub fn whole_number(word: &str) -> Option<u32> {
    const NAMES: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";
    word.parse().ok().or_else(|| place_in(word, NAMES).map(|number| number as u32))
}

fn is_host(host: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    host.split('.').all(is_label)
        && host.rsplit_once('.').is_some_and(|(_, top)| top.len() > 1 && top.chars().all(char::is_alphabetic))
}

fn is_url(word: &str) -> bool {
    const TOP_LEVEL: &str = "com|org|net|io|co|dev|app|ai|edu|gov|info|biz|eu|uk|de|fr|es|nl|ca|au|ch|example";
    let host = word.split('/').next().unwrap_or_default();
    let is_known = host.starts_with("www.") || host.rsplit('.').next().is_some_and(|top| is_in(top, TOP_LEVEL));
    word.starts_with("http://") || word.starts_with("https://") || (is_known && is_host(host))
}

fn phone_end(text: &Text, at: usize) -> Option<usize> {
    let is_part = |at: usize| text.word(at).chars().all(|c| c.is_ascii_digit() || "+-–()./".contains(c));
    let mut end = at;
    while end < at + 7 && text.has_digit(end) && is_part(end) && (end == at || text.runs_on(end)) {
        // A count may follow the number: "… 555 0142 25 seats".
        let is_count = text.key(end).len() < text.key(end.wrapping_sub(1)).len() && text.runs_on(end + 1);
        if is_count && !is_part(end + 1) && digits(text.slice(at..end)).len() >= 10 {
            break;
        }
        end += 1;
    }
    let number = text.slice(at..end);
    let is_dashed_at = |length: usize, dash: usize| number.len() == length && number.find('-') == Some(dash);
    let is_phone = match digits(number).len() {
        7..=8 => number.starts_with(['+', '0']) || is_dashed_at(8, 3),
        // 94107-1234 is a ZIP code.
        9..=15 => !is_dashed_at(10, 5),
        _ => false,
    };
    is_phone.then_some(end)
}

/// "94107", "94107-1234", "NW1 6XE", "M5V 2T6", "1012 AB".
pub fn postcode_end(text: &Text, at: usize) -> Option<usize> {
    let shape = |at: usize| -> String {
        text.word(at)
            .chars()
            .take(11)
            .map(|c| {
                if c.is_ascii_digit() {
                    '9'
                } else if c.is_ascii_alphabetic() {
                    'a'
                } else {
                    c
                }
            })
            .collect()
    };
    let (first, second) = (shape(at), if text.runs_on(at + 1) { shape(at + 1) } else { String::new() });
    let is_dutch = first == "9999" && second == "aa" && !text.word(at + 1).contains(char::is_lowercase);
    if is_dutch || (is_in(&first, "a9|a99|aa9|aa99|a9a|aa9a") && is_in(&second, "9aa|9a9")) {
        return Some(at + 2);
    }
    is_in(&first, "9999|99999|999999|99999-9999|99-999|9999-999|a9a9a9").then_some(at + 1)
}
