//! vCard and iCalendar, which share one syntax, as `Label: value` lines.

mod calendar;
mod contact;
mod property;

pub(crate) use calendar::calendar;
pub(crate) use contact::contacts;

/// Further lines of a value are indented, so that none of them reads as a label.
fn add_line(text: &mut String, label: &str, value: &str) {
    let lines: Vec<&str> = value.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if !lines.is_empty() {
        text.extend([label, ": ", &lines.join("\n  "), "\n"]);
    }
}

/// `19800322` as `1980-03-22`, and `20260301T093000Z` as `2026-03-01 09:30 UTC`. Other forms stay as they are.
fn readable_time(value: &str) -> String {
    let value = value.trim();
    let (date, time) = value.split_once('T').unwrap_or((value, ""));
    let digits = date.replace('-', "");
    let (Some(year), Some(month), Some(day @ [_, _])) = (digits.get(..4), digits.get(4..6), digits.as_bytes().get(6..))
    else {
        return value.to_owned();
    };
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return value.to_owned();
    }
    let mut text = format!("{year}-{month}-{}", String::from_utf8_lossy(day));
    let (clock, zone) = time.split_at_checked(time.find(['Z', '+', '-']).unwrap_or(time.len())).unwrap_or_default();
    let clock = clock.replace(':', "");
    if let (Some(hour), Some(minute)) = (clock.get(..2), clock.get(2..4)) {
        text.extend([" ", hour, ":", minute]);
        if let Some(second) = clock.get(4..6).filter(|second| *second != "00") {
            text.extend([":", second]);
        }
        if !zone.is_empty() {
            text.extend([" UTC", zone.trim_start_matches('Z')]);
        }
    }
    text
}

/// `DATE-OF-HIRE` as `Date of hire`.
fn label_of(name: &str) -> String {
    let words = name.trim_start_matches("X-").replace('-', " ");
    let (first, rest) = words.split_at_checked(1).unwrap_or((&words, ""));
    [first, &rest.to_ascii_lowercase()].concat()
}
