//! Dates. Their parts come in every order, so they are collected first and put together afterwards.

use super::number::{cardinal, in_words, ordinal_in_digits};
use super::{Context, Day, Expected, Precision, Unit, ends_cleanly, is_counted, time};
use crate::date::{DMY, Date, MDY, YMD, month_named};
use crate::fold::narrow;
use crate::language::Setting;
use crate::term;
use crate::text::Text;
use crate::token::Pause;

const MOST_PARTS: usize = 7;
const YEARS: std::ops::Range<u32> = 1900..2200;

#[derive(Clone, Copy)]
enum Part {
    Year(u32),
    Month(u32),
    /// An ordinal, or a number with a word that makes it a day.
    Day(u32),
    /// A day, a month or a short year.
    Number(u32),
    Weekday {
        weekday: u32,
        stands_alone: bool,
    },
    /// "Tomorrow".
    Days(i32),
    /// "Next week", or with no unit, "next".
    Relative(i32, Option<Unit>),
}

/// The parts read so far.
#[derive(Clone, Default)]
struct Parts {
    year: Option<u32>,
    month: Option<u32>,
    /// Days and bare numbers in the order written, each with whether it is marked as a day.
    numbers: Vec<(u32, bool)>,
    weekday: Option<u32>,
    days: Option<i32>,
    relative: Option<(i32, Option<Unit>)>,
    has_full_weekday: bool,
    is_year_first: bool,
}

impl Parts {
    /// `None` if it has such a part already.
    fn with(&self, part: Part) -> Option<Self> {
        let mut parts = self.clone();
        let is_new = match part {
            Part::Year(year) => {
                parts.is_year_first = self.numbers.is_empty();
                parts.year.replace(year).is_none()
            }
            Part::Month(month) => parts.month.replace(month).is_none() && self.numbers.len() < 2,
            Part::Day(number) | Part::Number(number) => {
                parts.numbers.push((number, matches!(part, Part::Day(_))));
                parts.numbers.len() + usize::from(self.month.is_some()) + usize::from(self.year.is_some()) <= 3
            }
            Part::Weekday { weekday, stands_alone } => {
                parts.has_full_weekday = stands_alone;
                parts.weekday.replace(weekday).is_none()
            }
            Part::Days(days) => parts.days.replace(days).is_none(),
            // "This coming Friday", "este pasado miércoles".
            Part::Relative(count, unit) => matches!(parts.relative.replace((count, unit)), None | Some((0, None))),
        };
        is_new.then_some(parts)
    }
}

/// The date that starts at `start`, and where it ends.
pub(super) fn read(text: &Text, start: usize, context: &Context) -> Option<(Day, usize)> {
    if let Some(found) = in_digits(text, start, context).or_else(|| holiday(text, start, context.today)) {
        return Some(found);
    }
    let (mut parts, mut at, mut found) = (Parts::default(), start, None);
    for _ in 0..MOST_PARTS {
        let Some((part, end)) = part_at(text, at, &parts, context) else { break };
        // In "for 2 March 3rd", the 2 is no part of the date.
        if matches!(part, Part::Day(_))
            && parts.month.is_some()
            && matches!(*parts.numbers, [(_, false)])
            && text.runs_on(at)
        {
            return None;
        }
        let Some(next) = parts.with(part) else { break };
        parts = next;
        let is_day_alone =
            parts.numbers.len() == 1 && parts.month.or(parts.weekday).is_none() && parts.relative.is_none();
        if !is_day_alone || is_day_of_month(text, start, end, context) {
            found = assemble(&parts, context).map(|day| (day, end)).or(found);
        }
        let Some(next) = next_part(text, end) else { break };
        at = next;
    }
    found
}

/// Where the part after the one that ends at `end` would start.
fn next_part(text: &Text, end: usize) -> Option<usize> {
    // "3. März", "Sep. 23".
    let is_dotted = text.gap(end).trim_end() == "." && (text.is_digits(end - 1) || text.key(end - 1).len() <= 4);
    if text.pause(end) > Pause::Dash && !(is_dotted && text.pause(end) == Pause::Sentence) {
        return None;
    }
    let is_joint = |at: usize| text.is(at, term::DATE_JOINT) && !text.is(at, term::DAY) && !text.is(at, term::RELATIVE);
    Some((0..3).fold(end, |at, _| if is_joint(at) { text.skip(at, term::DATE_JOINT) } else { at }))
}

/// Whether a lone "3rd" is a date, and not a rank.
fn is_day_of_month(text: &Text, start: usize, end: usize, context: &Context) -> bool {
    let before = text.find_before(start, term::DAY_ARTICLE).map_or(start, |article| article.start);
    let has_preposition = [term::ON, term::FROM, term::THROUGH].iter().any(|term| text.follows(before, *term));
    let is_marked = text.find_before(end, term::DAY_MARK).is_some();
    let is_likely = text.is_digits(start) && (before < start || text.len() == end - start);
    // "The 2nd of the 40 rooms", "the first of many".
    let is_partitive = text.find_next(end, term::DATE_JOINT).is_some()
        && !text.is(end, term::DAY_ARTICLE)
        && !text.is(end, term::ON)
        && !text.has(end..end + 3, term::UNIT);
    let is_before_count = cardinal(text, end).is_some_and(|_| text.runs_on(end) && !text.is_digits(end));
    is_marked
        || (ends_cleanly(text, end)
            && !is_partitive
            && !is_before_count
            && (context.expects_date() || is_likely || (has_preposition && (before < start || text.is_digits(start)))))
}

fn part_at(text: &Text, at: usize, parts: &Parts, context: &Context) -> Option<(Part, usize)> {
    if let Some(day) = text.find(at, term::DAY).filter(|day| text.skip(at, term::DAYPART) <= day.end) {
        return Some((Part::Days(day.value()), day.end));
    }
    for (term, stands_alone) in [(term::WEEKDAY, true), (term::WEEKDAY_SHORT, false)] {
        // Spanish "mar" is Tuesday and March.
        let is_month = !stands_alone && text.is(at, term::MONTH) && !parts.numbers.is_empty();
        if let Some(found) = text.find(at, term).filter(|_| !is_month && !text.raw(at).contains(['\'', '’'])) {
            // "Sat 7pm", "on Sat".
            let is_placed = match text.runs_on(found.end) {
                true => time::is_certain(text, text.skip(found.end, term::AT)),
                false => text.follows(at, term::ON) && !text.is_digits(found.end) && !text.is(found.end, term::MONTH),
            };
            let stands_alone =
                stands_alone || (is_placed && !text.is(at, term::MONTH)) || (context.expects_date() && text.len() == 1);
            return Some((Part::Weekday { weekday: found.value().unsigned_abs(), stands_alone }, found.end));
        }
    }
    if let Some(era) = text.find(at, term::ERA) {
        let (year, end) = cardinal(text, era.end).filter(|(year, _)| *year < 100)?;
        return Some((Part::Year(era.value().unsigned_abs() + year), text.skip(end, term::YEAR_MARK)));
    }
    // French "sept" is seven before a month or an hour, and September after a day.
    if let Some(month) = text.find(at, term::MONTH).filter(|_| !text.is(at, term::NUMBER) || !parts.numbers.is_empty())
    {
        return Some((Part::Month(month.value().unsigned_abs()), month.end));
    }
    if let Some(relative) = text.find(at, term::RELATIVE) {
        let unit = Unit::at(text, relative.end).filter(|(unit, _)| *unit >= Unit::Week);
        let end = unit.map_or(relative.end, |(_, end)| end);
        // The "next" of "Friday next to the window" is no part of the date, and neither is the "this" of "Friday this is".
        let is_stray = unit.is_none() && parts.weekday.is_some() && !text.has_setting(Setting::AdjectivesLast);
        return (!is_stray).then_some((Part::Relative(relative.value(), unit.map(|(unit, _)| unit)), end));
    }
    // "La semaine prochaine".
    if let Some((unit, end)) = Unit::at(text, at).filter(|(unit, _)| *unit >= Unit::Week)
        && let Some(relative) =
            text.find_next(end, term::RELATIVE).filter(|_| text.has_setting(Setting::AdjectivesLast))
    {
        return Some((Part::Relative(relative.value(), Some(unit)), relative.end));
    }
    number_at(text, at, parts, context).or_else(|| {
        // A month in a language that is not loaded counts between a day and a year.
        let has_year = (1..=2).any(|ahead| text.is_digits(at + ahead) && text.key(at + ahead).len() == 4);
        let is_placed = !parts.numbers.is_empty() && (has_year || context.expects_date());
        Some((Part::Month(month_named(text.key(at)).filter(|_| is_placed)?), at + 1))
    })
}

fn number_at(text: &Text, at: usize, parts: &Parts, context: &Context) -> Option<(Part, usize)> {
    let in_words = in_words(text, at).filter(|(number, _)| number.is_ordinal);
    if let Some((day, end)) =
        ordinal_in_digits(text, at).or_else(|| in_words.and_then(|(day, end)| Some((day.whole()?, end))))
    {
        // "The twenty-third day of September".
        let end = Unit::at(text, end)
            .filter(|(unit, end)| *unit == Unit::Day && text.is(*end, term::DATE_JOINT))
            .map_or(end, |unit| unit.1);
        return (day <= 31 && !is_counted(text, end)).then_some((Part::Day(day), end));
    }
    let (number, end) = cardinal(text, at)?;
    let marks = [
        (term::YEAR_MARK, Part::Year(number)),
        (term::MONTH_MARK, Part::Month(number)),
        (term::DAY_MARK, Part::Day(number)),
    ];
    for (mark, part) in marks {
        if let Some(mark) = text.find_next(end, mark).filter(|mark| text.skip(end, term::UNIT) <= mark.end) {
            return Some((part, mark.end)).filter(|(part, _)| !matches!(part, Part::Year(..1000)));
        }
    }
    let is_decimal = text.is_digits(end) && matches!(text.gap(end), "," | ":") && text.key(end).len() != 4;
    if is_counted(text, end) || is_decimal || time::is_certain(text, at) {
        return None;
    }
    let has_day_and_month = parts.numbers.len() + usize::from(parts.month.is_some()) >= 2;
    if YEARS.contains(&number) {
        return Some((Part::Year(number), end));
    }
    // "Nineteen eighty-six".
    if let (19 | 20, true, Some((rest @ 10..100, end))) = (number, has_day_and_month, cardinal(text, end)) {
        return Some((Part::Year(number * 100 + rest), end));
    }
    // A short year must be told from a count or an hour that follows the date.
    let is_short_year = text.key(at).len() == 2
        && ((text.is_attached(at) && text.is_attached(at.wrapping_sub(1)))
            || text.gap(at).ends_with(['\'', '’'])
            || context.expected == Some(Expected::PastDate)
            || number > 31)
        && (!text.runs_on(end) || text.is_small(end));
    let is_second = !parts.numbers.is_empty() && parts.month.is_none();
    let is_joined = text.follows(at, term::DATE_JOINT) || text.is_attached(at) || text.gap(at).starts_with('.');
    if number > 99
        || (has_day_and_month && !is_short_year)
        || (is_second && !has_day_and_month && !is_joined && !context.expects_date())
    {
        return None;
    }
    let has_dot = text.has_setting(Setting::DottedOrdinals) && text.gap(end).starts_with('.');
    let has_article = text.follows(at, term::DAY_ARTICLE) && (text.is_digits(at) || !text.is_small(at));
    let is_day = !has_day_and_month && (has_dot || (has_article && !text.has_setting(Setting::DottedOrdinals)));
    Some((if is_day { Part::Day(number) } else { Part::Number(number) }, end))
}

fn assemble(parts: &Parts, context: &Context) -> Option<Day> {
    let today = context.today;
    let day = |date, precision| Some(Day { date, rival: None, precision });
    let (number, month, year) = match (parts.numbers.as_slice(), parts.month) {
        ([], None) if parts.year.is_none() => return by_weekday(parts, today),
        ([(day, _)], Some(month)) => (*day, month, parts.year),
        ([(day, _), (year, false)], Some(month)) => (*day, month, Some(full_year(*year, context))),
        ([(month, _), (day, _)], None) if parts.is_year_first => (*day, *month, parts.year),
        // "The 22nd of the 11th", "17 del 11".
        ([(day, is_marked), (month, _)], None) if *is_marked || parts.year.is_some() => (*day, *month, parts.year),
        ([(day, true), (month, _), (year, false)], None) => (*day, *month, Some(full_year(*year, context))),
        ([(number, is_marked)], None) if parts.year.is_none() && parts.days.is_none() => {
            if let Some((count, Some(Unit::Month))) = parts.relative {
                let month = today.plus_months(count)?;
                return day(Date::new(month.year, month.month, *number)?, Precision::Relative);
            }
            // A weekday that disagrees with a bare number shows that the number is something else.
            let months = if parts.weekday.is_some() && (*is_marked || *number > 24) { 14 } else { 2 };
            let mut dates = (0..months).filter_map(|ahead| today.plus_months(ahead));
            let date = dates.find_map(|month| {
                let date = Date::new(month.year, month.month, *number)?;
                (date >= today && parts.weekday.is_none_or(|weekday| date.weekday() == weekday)).then_some(date)
            });
            return day(date.filter(|_| *is_marked || parts.weekday.is_some())?, Precision::Day);
        }
        _ => return None,
    };
    match (year, parts.relative) {
        (Some(year), _) => day(Date::new(year, month, number)?, Precision::Year),
        (None, Some((count, Some(Unit::Year)))) => {
            day(Date::new(today.year.checked_add_signed(count)?, month, number)?, Precision::Relative)
        }
        (None, Some((-1, None))) => day(coming(today.plus_months(-12)?, month, number)?, Precision::Relative),
        _ => {
            let date = coming(today, month, number)?;
            // Of "Friday 7 January", where the 7th is a Saturday, either may be the slip.
            let to_weekday =
                parts.weekday.map(|weekday| (weekday as i32 - date.weekday() as i32 + 3).rem_euclid(7) - 3);
            let rival = to_weekday.filter(|days| *days != 0).and_then(|days| date.plus_days(days));
            Some(Day { date, rival, precision: Precision::Month })
        }
    }
}

fn by_weekday(parts: &Parts, today: Date) -> Option<Day> {
    let relative = |days| Some(Day { date: today.plus_days(days)?, rival: None, precision: Precision::Relative });
    if let Some(days) = parts.days {
        let day = relative(days).filter(|_| parts.relative.is_none())?;
        return parts.weekday.is_none_or(|weekday| weekday == day.date.weekday()).then_some(day);
    }
    let in_this_week = parts.weekday? as i32 - today.weekday() as i32;
    let ahead = (in_this_week - 1).rem_euclid(7) + 1;
    match parts.relative {
        None if parts.has_full_weekday => Some(Day { precision: Precision::Weekday, ..relative(ahead)? }),
        Some((count, Some(Unit::Week))) => relative(in_this_week + 7 * count),
        Some((0, None)) => relative(in_this_week.rem_euclid(7)),
        Some((..0, None)) => relative(-((-in_this_week - 1).rem_euclid(7) + 1)),
        // People differ on "next Friday" while this week's is still some days off.
        Some((1.., None)) if in_this_week > 2 => Some(Day { rival: today.plus_days(ahead + 7), ..relative(ahead)? }),
        Some((1.., None)) => relative(in_this_week + 7),
        _ => None,
    }
}

/// The first such day that is not before `from`.
pub(super) fn coming(from: Date, month: u32, day: u32) -> Option<Date> {
    (from.year..from.year + 9).find_map(|year| Date::new(year, month, day).filter(|date| *date >= from))
}

fn full_year(short: u32, context: &Context) -> u32 {
    let ahead = if context.expected == Some(Expected::PastDate) { 0 } else { 15 };
    if 2000 + short > context.today.year + ahead { 1900 + short } else { 2000 + short }
}

fn holiday(text: &Text, at: usize, today: Date) -> Option<(Day, usize)> {
    let found =
        text.find(at, term::HOLIDAY).into_iter().chain(text.find(at, term::EASTER)).max_by_key(|found| found.end)?;
    let in_year = |year: u32| match found.is(term::EASTER) {
        true => Date::easter(year)?.plus_days(found.value()),
        false => Date::new(year, found.value().unsigned_abs() / 100, found.value().unsigned_abs() % 100),
    };
    let year_at = text.skip(found.end, term::DATE_JOINT);
    if let Some((year, end)) = cardinal(text, year_at).filter(|(year, _)| YEARS.contains(year)) {
        return Some((Day { date: in_year(year)?, rival: None, precision: Precision::Year }, end));
    }
    let date = (today.year..today.year + 2).filter_map(in_year).find(|date| *date >= today)?;
    // "Christmas party" names no day.
    (!text.runs_on(found.end) || text.is_small(found.end))
        .then_some((Day { date, rival: None, precision: Precision::Month }, found.end))
}

/// "25/12/2027", "2027-12-25", "28.10.", "19900325".
fn in_digits(text: &Text, at: usize, context: &Context) -> Option<(Day, usize)> {
    let mark = |at: usize| crate::only(text.gap(at).chars().map(narrow)).filter(|_| text.is_digits(at));
    if !text.is_digits(at) || (text.is_digits(at.wrapping_sub(1)) && text.is_attached(at) && mark(at) == mark(at + 1)) {
        return None;
    }
    let separator = mark(at + 1).filter(|mark| "/.- ".contains(*mark));
    let is_loose = context.expects_date();
    let goes_on =
        |next: &usize| separator.is_some() && (mark(*next) == separator || (is_loose && mark(*next) == Some(' ')));
    let end = (at + 1..at + 5).take_while(goes_on).last().unwrap_or(at) + 1;
    // An hour may follow the date.
    let end = if end > at + 1 && mark(end - 1) == Some(' ') && time::is_certain(text, end - 1) { end - 1 } else { end };
    let mut groups: Vec<&str> = (at..end).map(|at| text.key(at)).collect();
    let is_year = |digits: &str| digits.len() == 4 && digits.parse().is_ok_and(|year| YEARS.contains(&year));
    let is_introduced = [term::ON, term::FROM, term::THROUGH, term::DAY_ARTICLE, term::WEEKDAY, term::RELATIVE]
        .iter()
        .any(|term| text.find_before(at, *term).is_some());
    match *groups.as_slice() {
        [all]
            if all.len() == 8
                && is_year(all.get(..4)?)
                && all.get(4..6)? <= "12"
                && (is_loose || is_introduced || text.len() == 1) =>
        {
            groups = vec![all.get(..4)?, all.get(4..6)?, all.get(6..)?];
        }
        [all] if is_loose && matches!(all.len(), 6 | 8) => groups = vec![all.get(..2)?, all.get(2..4)?, all.get(4..)?],
        [both, year] if is_loose && both.len() == 4 && is_year(year) => {
            groups = vec![both.get(..2)?, both.get(2..)?, year]
        }
        _ => {}
    }
    let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| digits.len() <= 2);
    let (first, second, year) = match *groups.as_slice() {
        [year, month, day] if is_year(year) => {
            let date = Date::new(year.parse().ok()?, number(month)?, number(day)?)?;
            return Some((Day { date, rival: None, precision: Precision::Year }, end));
        }
        [first, second, year] if is_year(year) => (number(first)?, number(second)?, year.parse().ok()),
        [first, second, year] if year.len() == 2 && (is_loose || matches!(separator, Some('/' | '.'))) => {
            (number(first)?, number(second)?, Some(full_year(number(year)?, context)))
        }
        [first, second] => {
            let has_last_dot = text.gap(end).starts_with('.') && text.has_setting(Setting::DottedOrdinals);
            let is_date = match separator? {
                '/' => {
                    (is_loose || is_introduced || text.len() == 2 || text.is_unspaced(end)) && !is_counted(text, end)
                }
                '.' => has_last_dot || is_loose,
                _ => false,
            };
            (number(first).filter(|_| is_date)?, number(second)?, None)
        }
        _ => return None,
    };
    let read = |month, day| year.map_or_else(|| coming(context.today, month, day), |year| Date::new(year, month, day));
    let language = text.language();
    let order =
        context
            .order
            .filter(|order| *order != YMD)
            .or((separator == Some('.') || language.has_setting(Setting::DayFirst)).then_some(DMY))
            .or((year.is_none() && (context.order == Some(YMD) || language.has_setting(Setting::YearFirst)))
                .then_some(MDY));
    let (date, rival) = match (read(second, first), read(first, second), order) {
        (Some(day_first), Some(month_first), None) => {
            (month_first, Some(day_first).filter(|other| *other != month_first))
        }
        (day_first, month_first, Some(MDY)) => (month_first.or(day_first)?, None),
        (day_first, month_first, _) => (day_first.or(month_first)?, None),
    };
    Some((Day { date, rival, precision: if year.is_some() { Precision::Year } else { Precision::Month } }, end))
}
