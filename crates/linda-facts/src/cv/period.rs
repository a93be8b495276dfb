//! The dates beside a job or a course: "Mar 2019 – present", "seit 03/2019", "2018年4月～".

use std::ops::Range;

use linda_text::date::month_named;
use linda_text::{Match, Text};

use crate::words::{self, DATE_NOTE, FROM, ONGOING, SEASON, SINCE, UNTIL};

const DASHES: [char; 8] = ['-', '–', '—', '−', '~', '～', '〜', '→'];

/// Each date is `2019` or `2019-03`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Period {
    /// Empty where there is only one date.
    pub start: String,
    /// Empty while it goes on.
    pub end: String,
}

impl Period {
    pub fn is_ongoing(&self) -> bool {
        self.end.is_empty() && !self.start.is_empty()
    }

    /// How many times the year changes within it.
    pub fn years(&self) -> u32 {
        let year = |date: &str| date.get(..4)?.parse::<u32>().ok();
        year(&self.end).zip(year(&self.start)).map_or(0, |(end, start)| end.saturating_sub(start))
    }

    /// The later that it ends, the greater.
    pub fn recency(&self) -> (bool, Option<&str>) {
        (self.is_ongoing(), self.end.get(..4))
    }
}

/// Of several periods, the first that ends last. With no dates at all, the first.
pub fn latest<'a>(periods: impl DoubleEndedIterator<Item = &'a Period> + ExactSizeIterator) -> Option<usize> {
    periods.enumerate().rev().max_by_key(|(_, period)| period.recency()).map(|(at, _)| at)
}

pub fn has_period(text: &str) -> bool {
    find(text).is_some_and(|(period, _)| !period.start.is_empty())
}

/// Whether `text` is a period with two ends, and nothing else.
pub fn is_period(text: &str) -> bool {
    find(text).is_some_and(|(period, bytes)| !period.start.is_empty() && bytes.len() + 2 >= text.trim().len())
}

/// The line's period, and the bytes that it takes. A lone date counts only at the edge of a phrase.
pub fn find(line: &str) -> Option<(Period, Range<usize>)> {
    let text = words::look_up(Some(line).filter(|line| line.contains(char::is_numeric))?);
    let found = |at| period_at(&text, at).map(|(period, end)| (period, at..end));
    let ranged = (0..text.len()).filter_map(found).find(|(period, _)| !period.start.is_empty());
    let is_at_edge = |tokens: &Range<usize>| {
        let is_whole = !text.is_attached(tokens.start) && !text.is_attached(tokens.end);
        let is_after_word = text.runs_on(tokens.start) && !text.is_capital(tokens.start - 1);
        is_whole && (!text.runs_on(tokens.start) || (!text.runs_on(tokens.end) && !is_after_word))
    };
    let (period, tokens) =
        ranged.or_else(|| (0..text.len()).filter_map(found).find(|(_, tokens)| is_at_edge(tokens)))?;
    Some((period, text.bytes(tokens)))
}

/// Where dates start that have lost the tab before them: "Acme LtdMarch 2019 – present".
pub fn run_on_dates(line: &str) -> Option<usize> {
    let after_lower = line
        .char_indices()
        .zip(line.chars().skip(1))
        .filter(|((_, c), next)| c.is_ascii_lowercase() && next.is_uppercase());
    after_lower
        .map(|((at, _), _)| at + 1)
        .take(8)
        .find(|at| line.get(*at..).is_some_and(|rest| rest.len() < 60 && is_period(rest)))
}

/// A narrow margin puts a period's end below its start. Gives the period, and what follows it on each of the two lines.
pub fn stacked<'a>(above: &'a str, below: &'a str) -> Option<(String, [&'a str; 2])> {
    let (top, bottom) =
        (words::look_up(Some(above).filter(|line| line.contains(char::is_numeric))?), words::look_up(below));
    // Two bare years may each start an entry.
    let with_month = |text| date_at(text, 0).filter(|(_, month, _)| *month > 0).map(|(.., end)| end);
    let is_cell = |word: &Match| word.end == bottom.len() || bottom.gap(word.end).contains('|');
    let (start, end) =
        (with_month(&top)?, with_month(&bottom).or(bottom.find(0, ONGOING).filter(is_cell).map(|word| word.end))?);
    let (first, rest) = above.split_at_checked(top.bytes(0..start).end)?;
    let (last, more) = below.split_at_checked(bottom.bytes(0..end).end)?;
    let rest = rest
        .trim_start()
        .strip_prefix(DASHES)
        .filter(|_| !has_period(above) && !more.trim_start().starts_with(DASHES))?;
    let period = format!("{first} – {last}");
    is_period(&period).then(|| (period, [rest, more].map(|text| text.trim_start_matches([' ', '|']))))
}

fn period_at(text: &Text, at: usize) -> Option<(Period, usize)> {
    let is_since = text.is(at, SINCE) || text.gap(at).ends_with('>');
    let first = [SINCE, FROM, DATE_NOTE].iter().fold(at, |at, term| text.skip(at, *term));
    // The year of "Jan – Mar 2019" stands once.
    let lone_month = || Some((String::new(), month_at(text, first)?, first + 1));
    let (year, month, end) = date_at(text, first).or_else(lone_month)?;
    let has_dash = text.gap(end).contains(DASHES);
    let second = [UNTIL, UNTIL, DATE_NOTE].iter().fold(end, |at, term| text.skip(at, *term));
    let is_joined = has_dash || second > end;
    let iso = |year: &str, month: u32| if month == 0 { year.to_owned() } else { format!("{year}-{month:02}") };
    if let Some((last_year, last_month, end)) = date_at(text, second).or_else(|| short_year(text, second, &year))
        && is_joined
    {
        let start = iso(if year.is_empty() { &last_year } else { &year }, month);
        return (start.get(..4) <= Some(last_year.as_str()))
            .then(|| (Period { start, end: iso(&last_year, last_month) }, end));
    }
    let date = Some(iso(&year, month)).filter(|_| !year.is_empty())?;
    let ongoing = text.find(second, ONGOING).filter(|_| is_joined || text.gap(second).trim().len() <= 1);
    // "2019 –" with nothing after it.
    let is_open = has_dash && (end == text.len() || text.gap(end).contains(['|', ')', ':', '～', '〜']));
    Some(match ongoing {
        Some(word) => (Period { start: date, end: String::new() }, word.end),
        None if is_since || is_open => (Period { start: date, end: String::new() }, end),
        // By itself, "8/10" is a mark.
        None if (first..end).all(|at| year_at(text, at).is_none()) => return None,
        None => (Period { start: String::new(), end: date }, end),
    })
}

fn number_at(text: &Text, at: usize, lengths: Range<usize>) -> Option<u32> {
    Some(text.key(at)).filter(|key| text.is_digits(at) && lengths.contains(&key.len()))?.parse().ok()
}

fn year_at(text: &Text, at: usize) -> Option<String> {
    let whole = number_at(text, at, 4..5).filter(|year| (1940..2100).contains(year)).map(|year| year.to_string());
    whole.or_else(|| two_digit_year(text, at, &['\'', '’', '‘']))
}

/// The year of "Jan ’19" or "4/19", after one of `marks`.
fn two_digit_year(text: &Text, at: usize, marks: &[char]) -> Option<String> {
    let year = number_at(text, at, 2..3).filter(|_| text.gap(at).ends_with(marks))?;
    Some((year + if year < 60 { 2000 } else { 1900 }).to_string())
}

fn month_at(text: &Text, at: usize) -> Option<u32> {
    month_named(text.key(at))
}

/// The end of "2018–19".
fn short_year(text: &Text, at: usize, first: &str) -> Option<(String, u32, usize)> {
    number_at(text, at, 2..3).filter(|_| !text.runs_on(at + 1) || text.is_word(at + 1) && text.is_attached(at))?;
    Some((format!("{}{}", first.get(..2)?, text.key(at)), 0, at + 1))
}

/// The year, the month or 0, and where the date ends.
fn date_at(text: &Text, at: usize) -> Option<(String, u32, usize)> {
    let small = |at: usize| number_at(text, at, 1..3);
    let month = |at: usize| small(at).filter(|month| (1..=12).contains(month));
    let is_tied = |at: usize| matches!(text.gap(at), "/" | "." | "-" | " / " | ". ");
    if let Some(year) = year_at(text, at) {
        if text.key(at + 1) == "年" {
            let month = month(at + 2).filter(|_| text.key(at + 3) == "月");
            return Some((year, month.unwrap_or(0), at + if month.is_some() { 4 } else { 2 }));
        }
        // In "2019-03/2021" the 03 belongs to the second date.
        let is_own =
            is_tied(at + 1) && !(text.gap(at + 2) != text.gap(at + 1) && matches!(text.gap(at + 2), "/" | "."));
        let has_day = text.gap(at + 2) == text.gap(at + 1) && small(at + 2).is_some();
        return Some(match month(at + 1).filter(|_| is_own) {
            Some(month) => (year, month, at + 2 + usize::from(has_day)),
            None => (year, 0, at + 1),
        });
    }
    if let (Some(first), Some(second), Some(year)) = (small(at), small(at + 1), year_at(text, at + 2))
        && is_tied(at + 1)
        && is_tied(at + 2)
    {
        // 03/04/2019 has two readings, which agree only on the year.
        let month = match (first, second) {
            (_, 1..=12) if first > 12 || first == second || text.gap(at + 1).starts_with('.') => second,
            (1..=12, 13..) => first,
            _ => 0,
        };
        return Some((year, month, at + 3));
    }
    if let Some(month) = month(at).filter(|_| is_tied(at + 1)) {
        let short = || two_digit_year(text, at + 1, &['/']).filter(|_| text.gap(at + 2) != "/" && text.gap(at) != "/");
        return Some((year_at(text, at + 1).or_else(short)?, month, at + 2));
    }
    // A day may have its ending: "30th".
    let day_end =
        |at: usize| small(at).map(|_| at + 1 + usize::from(matches!(text.key(at + 1), "st" | "nd" | "rd" | "th")));
    let name = day_end(at).filter(|end| matches!(text.gap(*end), " " | ". " | "-")).unwrap_or(at);
    let month = month_at(text, name).or(text.is(name, SEASON).then_some(0))?;
    let year = name + 1 + usize::from(matches!(text.key(name + 1), "de" | "del" | "of"));
    let year = day_end(year)
        .filter(|end| year_at(text, *end).is_some() && matches!(text.gap(*end), ", " | " "))
        .unwrap_or(year);
    Some((year_at(text, year)?, month, year + 1))
}
