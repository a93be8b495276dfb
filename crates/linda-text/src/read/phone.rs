//! Phone numbers.

use crate::fold::{digits, narrow};
use crate::text::Text;
use crate::token::Pause;

const MOST_GROUPS: usize = 8;

/// The phone number that starts at `at`, and where it ends.
pub(super) fn read(text: &Text, at: usize) -> Option<(String, usize)> {
    let first = at + usize::from(text.key(at) == "+");
    let is_joined = |next: usize| {
        let gap = text.gap(next);
        gap.chars().count() <= 3
            && text.pause(next) < Pause::Sentence
            && gap.chars().all(|c| " \u{a0}-–‐−ー()./".contains(narrow(c)))
    };
    let mut end = first;
    while end < first + MOST_GROUPS && text.is_digits(end) && (end == at || is_joined(end)) {
        // A count may follow the number: "… 555 0142 25 seats".
        let is_short = text.key(end).len() < text.key(end.wrapping_sub(1)).len() && !text.is_attached(end);
        let is_count = is_short && text.runs_on(end + 1) && !text.is_small(end + 1) && !text.is_digits(end + 1);
        let length = digits(text.slice(at..end)).len();
        // Only an area code stands in brackets. Later, they hold a remark: "… 555 0142 (9 to 5)".
        let is_remark = length >= 7 && text.gap(end).contains(['(', '（']);
        if is_remark || ((is_count || text.pause(end) == Pause::Dash) && length >= 10) {
            break;
        }
        end += 1;
    }
    let in_ascii = |c| if "‐−ー".contains(c) { '-' } else { narrow(c) };
    let number: String = text.slice_with_brackets(at..end).chars().map(in_ascii).collect();
    let is_dashed_at = |length: usize, dash: usize| number.len() == length && number.find('-') == Some(dash);
    let is_phone = match digits(&number).len() {
        7 => number.starts_with(['+', '0']) || is_dashed_at(8, 3),
        // 01310-200 is a Brazilian postcode, and 94107-1234 a ZIP code.
        8 => number.starts_with(['+', '0']) && !is_dashed_at(9, 5),
        9..=15 => !is_dashed_at(10, 5),
        _ => false,
    };
    let is_in_code = text.is_word(end) && text.gap(end).is_empty() && text.is_attached(end) && text.key(end) != "x";
    (is_phone && !is_in_code && text.key(at.wrapping_sub(1)) != "〒").then_some((number, end))
}
