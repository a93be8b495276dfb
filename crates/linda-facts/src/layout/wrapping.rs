//! Joining what a narrow column or large type has broken over two lines.

use linda_guided::Role;
use linda_guided::document::{degree, is_in};
use linda_text::fold::{fold, has_any};

use super::Line;
use crate::sentence::contacts;
use crate::words::{self, DISCIPLINE, SCHOOL};
use crate::{cv, names, pairs};

/// What is longer is prose, whose line ends do not matter.
const LONGEST_JOINED_BYTES: usize = 300;
/// No name ends in one of these. "IN" and "DE" may be a state or a country.
const JOINING_WORDS: &str =
    "of|OF|the|THE|and|AND|&|in|for|FOR|de|des|du|del|da|do|dos|das|en|em|y|et|und|für|à|Applied";

pub fn is_joining_word(word: &str) -> bool {
    is_in(word, JOINING_WORDS)
}

/// Makes the headline start a line and end in it, wherever on the page it stands.
pub fn join_headline(lines: &mut Vec<Line>, headline: &str) {
    let is_headline =
        |pair: &[Line]| matches!(pair, [first, second] if format!("{} {}", first.text, second.text) == headline);
    if let Some(at) = lines.windows(2).position(is_headline) {
        let number = lines.get(at).map_or(0, |line| line.number);
        lines.splice(at..at + 2, [Line { follows_gap: true, ..Line::new(number, vec![headline.to_owned()]) }]);
    }
    // What stands left of it is in another column.
    let is_in_line = |line: &&mut Line| !line.is_row && line.cells.iter().skip(1).any(|cell| cell == headline);
    if let Some(line) = lines.iter_mut().find(is_in_line).filter(|line| !pairs::is_pair(line)) {
        let mut cells = std::mem::take(&mut line.cells);
        cells.sort_by_key(|cell| cell != headline);
        line.set_cells(cells);
    }
}

/// A name in large type takes two lines.
pub fn join_name(lines: &mut Vec<Line>) {
    let [first, second, ..] = lines.as_mut_slice() else { return };
    let name = first.text.clone() + " " + &second.text;
    if first.word_count() + second.word_count() == 2
        && !name.contains(',')
        && !cv::is_section_name(&second.text)
        && names::person(&name, false).is_some()
        && !has_any(&fold(&name), "name|regards|thanks|cheers|best|sincerely")
    {
        *first = Line { level: first.level, ..Line::new(first.number, vec![name]) };
        lines.remove(1);
    }
}

/// Moves the end of a period up beside its start.
pub fn join_stacked_dates(lines: &mut Vec<Line>) {
    for at in 1..lines.len() {
        let Some([above, below]) = lines.get_mut(at - 1..=at) else { continue };
        let Some((period, [rest, more])) = cv::stacked(&above.text, &below.text).filter(|_| !below.follows_gap) else {
            continue;
        };
        let cells =
            |text: &str| text.split(" | ").filter(|cell| !cell.is_empty()).map(str::to_owned).collect::<Vec<_>>();
        let (top, bottom) = ([vec![period], cells(rest)].concat(), cells(more));
        above.set_cells(top);
        below.set_cells(bottom);
    }
    lines.retain(|line| !line.cells.is_empty());
}

/// Adds `line` to the one above if that breaks off within a word or a name. Gives whether it did.
pub fn join_wrapped(above: &mut Line, line: &Line) -> bool {
    // Dates that are set flush right take no part in it.
    let is_dated =
        matches!(above.cells.as_slice(), [_, dates] if cv::is_period(dates) && !dates.ends_with(['-', '–', '—']));
    // An item of a list that has not come to its dates yet.
    let is_long_course = above.is_bullet
        && above.text.len() > 45
        && !above.text.contains(char::is_numeric)
        && !line.is_indented()
        && line.text.contains(char::is_numeric)
        && degree::starts(&above.text);
    let last = if is_dated { above.cells.first_mut() } else { above.cells.last_mut() };
    let ([rest], Some(last)) = (line.cells.as_slice(), last) else { return false };
    let last_word = last.rsplit(' ').next().unwrap_or_default();
    let first_word = rest.split([' ', ',']).next().unwrap_or_default();
    // A hyphen in or before an address is no break within a word.
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    let stem = last.strip_suffix('-').filter(|_| is_word(last_word.trim_end_matches('-')) && is_word(first_word));
    let joined = match stem {
        _ if last.len() > LONGEST_JOINED_BYTES => return false,
        _ if line.is_bullet || (line.is_marked && line.level != above.level.or(Some(0))) || above.is_row => {
            return false;
        }
        _ if is_broken_address(last_word, first_word) && !rest.contains(':') => format!("{last}{rest}"),
        _ if line.follows_gap => return false,
        Some(stem) if rest.starts_with(char::is_lowercase) => format!("{stem}{rest}"),
        None if last.contains(' ') && is_joining_word(last_word) => format!("{last} {rest}"),
        None if is_long_course => format!("{last} {rest}"),
        None if above.level == line.level && is_broken_course(last, rest) => format!("{last} {rest}"),
        None if last.ends_with(['-', '–', '—']) && cv::is_period(&format!("{last} {rest}")) => {
            format!("{last} {rest}")
        }
        _ => return false,
    };
    *last = joined;
    above.set_cells(above.cells.clone());
    true
}

/// Whether a degree or a school that breaks off after `head` goes on with `tail`.
fn is_broken_course(head: &str, tail: &str) -> bool {
    let start = tail.split([',', '(', '—', '–']).next().unwrap_or_default().trim();
    if matches!(start, "University" | "College" | "State University" | "Community College") {
        let is_short = head.split(' ').count() < 3 && !cv::is_section_name(head);
        return head.ends_with(char::is_alphabetic)
            && !words::has(head, &[SCHOOL])
            && (degree::starts(head) || is_short);
    }
    let is_in_subject =
        || !degree::is_whole_name(head) && (words::ends_with(head, DISCIPLINE) || head.ends_with(" IN"));
    let subject = ["and ", "und ", "et ", "y ", "e "].iter().find_map(|word| start.strip_prefix(word)).unwrap_or(start);
    degree::starts(head) && is_in_subject() && words::is_all(subject, &[DISCIPLINE]) && !cv::is_section_name(tail)
}

/// Whether an email address or a link that a narrow column broke off after `head` goes on with `tail`.
fn is_broken_address(head: &str, tail: &str) -> bool {
    let is_email = |text: &str| contacts(text).iter().any(|spot| spot.role == Role::Email && spot.value == text);
    // With its last letter gone, ".com" is still a domain.
    let is_scrap = head.ends_with(".co") && tail == "m";
    let is_unfinished = head.contains('@') && (is_scrap || !is_email(head.trim_end_matches('.')));
    let is_open_link = head.contains('/') && head.contains('.') && (head.ends_with('-') || head.ends_with("/in/"));
    tail.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '.')
        && ((is_unfinished && !head.starts_with('@') && is_email(&format!("{head}{tail}")))
            || (is_open_link && contacts(tail).is_empty()))
}
