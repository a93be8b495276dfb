//! Dates in prose.

use linda_form::date::{DMY, Date, Format, MDY, YMD, month_named};
use linda_form::text::fold;

use crate::Scene;
use crate::spot::whole_number;
use crate::text::{Pause, Text};
use crate::vocabulary::place_in;

const WEEKDAYS: &str = "sunday|monday|tuesday|wednesday|thursday|friday|saturday";

#[derive(Clone, Copy)]
pub struct Day {
    pub date: Date,
    /// The other reading of 01/02/2027.
    pub rival: Option<Date>,
    /// False where the year was taken from today's date.
    pub has_year: bool,
}

/// The date that starts at `at`, and where it ends.
pub fn read(text: &Text, at: usize, scene: &Scene) -> Option<(Day, usize)> {
    let weekday = place_in(text.key(at), WEEKDAYS);
    let start = at + usize::from(weekday.is_some());
    let in_numbers = || Some((numeric(text.word(start), scene)?, start + 1));
    in_words(text, start, scene.today).or_else(in_numbers).or_else(|| {
        let (days, end) = match (text.key(at), weekday) {
            (_, Some(weekday)) if text.follows(at, "this") => {
                ((weekday as u32 + 7 - weekday_of(scene.today)) % 7, at + 1)
            }
            (_, Some(weekday)) if !text.follows(at, "last|every|since|was|happy") => {
                ((weekday as u32 + 6 - weekday_of(scene.today)) % 7 + 1, at + 1)
            }
            ("today" | "tonight", _) => (0, at + 1),
            ("tomorrow", _) => (1, at + 1),
            ("day", _) => (2, text.phrase(at, "day after tomorrow")?),
            ("in", _) if text.is(at + 2, "day|days|week|weeks") => {
                let count = if text.is(at + 1, "a") { 1 } else { whole_number(text.key(at + 1))? };
                (count.min(999) * if text.key(at + 2).starts_with('w') { 7 } else { 1 }, at + 3)
            }
            _ => return None,
        };
        let date = days_after(scene.today, days)?;
        Some((Day { date, rival: None, has_year: false }, end))
    })
}

/// "1 March 2027", "the 1st of March", "March 1, 2027", and the first day of "3 to 7 March".
fn in_words(text: &Text, at: usize, today: Date) -> Option<(Day, usize)> {
    let day_at = |at| {
        let digits = ["st", "nd", "rd", "th"].iter().fold(text.word(at), |word, ending| word.trim_end_matches(ending));
        digits.parse::<u32>().ok().filter(|_| digits.len() <= 2)
    };
    let is_first_of_two = text.is(at + 1, "to|until|till") && day_at(at + 2).is_some();
    let (day, month, after) = match day_at(at) {
        Some(day) => {
            let month_at = text.past(at + if is_first_of_two { 3 } else { 1 }, "of");
            (day, month_named(text.key(month_at)).filter(|_| text.pause_before(month_at) == Pause::None)?, month_at + 1)
        }
        None => {
            let day = text.past(at + 1, "the");
            (day_at(day).filter(|_| text.runs_on(day))?, month_named(text.key(at))?, day + 1)
        }
    };
    let is_year = |year: &u32| (1900..2200).contains(year) && text.pause_before(after) <= Pause::Comma;
    let year = text.word(after).parse().ok().filter(is_year);
    let coming =
        || (today.year..today.year + 5).find_map(|year| Date::new(year, month, day).filter(|date| *date >= today));
    let date = year.map_or_else(coming, |year| Date::new(year, month, day))?;
    let end = if is_first_of_two { at + 1 } else { after + usize::from(year.is_some()) };
    Some((Day { date, rival: None, has_year: year.is_some() }, end))
}

fn numeric(word: &str, scene: &Scene) -> Option<Day> {
    let parts: Vec<&str> = word.split(['/', '.', '-']).collect();
    let [first, second, year] = *parts.as_slice() else { return None };
    let short_year = year.parse::<u32>().ok().filter(|_| year.len() == 2 && first.len() <= 2 && !word.contains('-'));
    let century = |year| if 2000 + year > scene.today.year + 15 { 1900 + year } else { 2000 + year };
    let whole = short_year.map_or(word.to_owned(), |year| format!("{first}/{second}/{}", century(year)));
    // Browsers everywhere are left at American English, so that locale settles nothing.
    let local = Format::of_language(scene.locale).and_then(|format| format.order());
    let is_day_first = word.contains('.') || local == Some(DMY);
    let (date, rival) = match (Date::read(&whole, DMY), Date::read(&whole, MDY)) {
        (Some(day_first), Some(month_first)) if day_first != month_first && !is_day_first => {
            let month_leads = local != Some(YMD) && fold(scene.locale).ends_with("us");
            if month_leads { (month_first, Some(day_first)) } else { (day_first, Some(month_first)) }
        }
        (day_first, month_first) => (day_first.or(month_first)?, None),
    };
    (first.len() <= 4 && word.starts_with(|c: char| c.is_ascii_digit())).then_some(Day { date, rival, has_year: true })
}

fn days_after(Date { mut year, mut month, mut day }: Date, days: u32) -> Option<Date> {
    day += days;
    loop {
        let length = (28..32).rfind(|last| Date::new(year, month, *last).is_some())?;
        if day <= length {
            return Some(Date { year, month, day });
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

/// Sunday is 0. This is Zeller's congruence, which starts the year in March.
fn weekday_of(Date { year, month, day }: Date) -> u32 {
    let (year, month) = if month < 3 { (year.saturating_sub(1), month + 12) } else { (year, month) };
    (day + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400 + 6) % 7
}
