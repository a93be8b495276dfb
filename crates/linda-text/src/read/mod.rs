//! The values in a text whose shape gives them away.

mod date;
mod number;
mod offset;
mod phone;
mod range;
mod spelling;
mod time;

use std::ops::Range;

pub use spelling::spelled;

use crate::date::{Date, Part};
use crate::term;
use crate::text::Text;
use crate::time::Time;
use crate::token::TokenKind;

/// What a text is read against.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub today: Date,
    /// Without it, "in two hours" is not read.
    pub now: Option<Time>,
    /// The order of `01/02/2027`, where something settles it.
    pub order: Option<[Part; 3]>,
    pub expected: Option<Expected>,
}

impl Context {
    pub fn on(today: Date) -> Self {
        Self { today, now: None, order: None, expected: None }
    }

    fn expects_date(&self) -> bool {
        matches!(self.expected, Some(Expected::Date | Expected::PastDate))
    }
}

/// What was asked for. It lets looser shapes count: "1330" as a time, "21 09 68" as a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Date,
    /// Such as a birthday, which settles the century of a short year.
    PastDate,
    Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub tokens: Range<usize>,
    pub value: Value,
    /// Which end of a range it is. The other end is the span beside it.
    pub bound: Option<Bound>,
}

impl Span {
    /// Whether it is an amount of money.
    pub fn is_amount(&self) -> bool {
        matches!(&self.value, Value::Number(number) if number.currency.is_some())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Email(String),
    Url(String),
    /// As written, with ASCII digits.
    Phone(String),
    Date(Day),
    Time(Clock),
    /// A day and a time in one phrase: "in two hours".
    Moment(Date, Time),
    Number(Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    pub date: Date,
    /// The other reading of `01/02/2027`, or of "next Friday" said on a Monday.
    pub rival: Option<Date>,
    pub precision: Precision,
}

impl Day {
    /// The last such day up to `today`, where too little was written to tell it from the next.
    pub fn looking_back(self, today: Date) -> Self {
        let back = |date: Date| {
            let months_back = |months: i32| {
                let month = date.plus_months(-months)?;
                Date::new(month.year, month.month, date.day)
            };
            let earlier = match self.precision {
                Precision::Month => months_back(12),
                Precision::Day => (1..=3).find_map(months_back),
                Precision::Weekday => date.plus_days(-7),
                Precision::Year | Precision::Relative => None,
            };
            earlier.filter(|_| date > today).unwrap_or(date)
        };
        // The weekday of "Tuesday 12 January" may disagree with the next such date, and agree with the last.
        let is_weekday_right = |rival: &Date| {
            (-3..=3).any(|days| self.date.plus_days(days) == Some(*rival))
                && rival.weekday() == back(self.date).weekday()
        };
        Self { date: back(self.date), rival: self.rival.filter(|rival| !is_weekday_right(rival)).map(back), ..self }
    }
}

/// How much of a date was written. The rest is that of the next such day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// "1 March 2027".
    Year,
    /// "1 March".
    Month,
    /// "The 1st".
    Day,
    /// "Monday".
    Weekday,
    /// "Tomorrow", "Monday next week".
    Relative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub time: Time,
    /// Twelve hours later, where nothing says which half of the day is meant.
    pub rival: Option<Time>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Number {
    pub value: f64,
    /// The sign or word as written, for an amount of money.
    pub currency: Option<String>,
    /// The unit of time that follows it.
    pub unit: Option<Unit>,
    pub is_ordinal: bool,
    /// It is a word that is more often an article or a pronoun: "one", "une".
    pub is_doubtful: bool,
}

impl Number {
    /// In the form that JSON and `<input type=number>` use.
    pub fn to_plain(&self) -> String {
        ((self.value * 1e6).round() / 1e6).to_string()
    }

    /// The value, if it is a whole number of at most nine digits.
    pub fn whole(&self) -> Option<u32> {
        (self.value.fract() == 0.0 && (0.0..1e9).contains(&self.value)).then_some(self.value as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Minute,
    Hour,
    Night,
    Day,
    Week,
    Fortnight,
    Month,
    Year,
}

impl Unit {
    /// The unit that starts at `at`, and where it ends.
    fn at(text: &Text, at: usize) -> Option<(Self, usize)> {
        let found = text.find_next(at, term::UNIT)?;
        let unit = match found.label() {
            "minute" => Self::Minute,
            "hour" => Self::Hour,
            "night" => Self::Night,
            "day" => Self::Day,
            "week" => Self::Week,
            "fortnight" => Self::Fortnight,
            "month" => Self::Month,
            "year" => Self::Year,
            _ => return None,
        };
        Some((unit, found.end))
    }
}

/// In the order of the text. No two overlap.
pub fn spans(text: &Text, context: &Context) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::<Span>::new(), 0);
    while at < text.len() {
        let idiom_end = text.skip(at, term::IDIOM);
        let follows_date =
            spans.last().is_some_and(|last| last.tokens.end == at && matches!(last.value, Value::Date(_)));
        match value_at(text, at, context, follows_date).filter(|(_, end)| *end > idiom_end) {
            Some((value, end)) => {
                spans.push(Span { tokens: at..end, value, bound: None });
                at = end;
            }
            // The "mañana" of "por la mañana" is no day.
            None => at = idiom_end.max(text.skip(at, term::DAYPART)).max(at + 1),
        }
    }
    range::join(&mut spans, text, context);
    time::settle_by_daypart(&mut spans, text);
    spans
}

fn value_at(text: &Text, at: usize, context: &Context, follows_date: bool) -> Option<(Value, usize)> {
    match text.kind(at)? {
        TokenKind::Email => return Some((Value::Email(text.key(at).to_owned()), at + 1)),
        TokenKind::Url => return Some((Value::Url(text.key(at).to_owned()), at + 1)),
        _ => {}
    }
    let is_in_code = text.is_digits(at) && text.gap(at).is_empty() && text.is_attached(at) && text.is_word(at - 1);
    if is_in_code && !text.follows(at, term::CURRENCY) && !text.follows(at, term::AT) && text.key(at - 1) != "t" {
        return None;
    }
    let number = number::read(text, at);
    if let Some((number, end)) = number.clone().filter(|(number, _)| number.currency.is_some()) {
        return Some((Value::Number(number), end));
    }
    offset::read(text, at, context)
        .or_else(|| date::read(text, at, context).map(|(day, end)| offset::after(text, day, end)))
        .or_else(|| time::read(text, at, context, follows_date).map(|(clock, end)| (Value::Time(clock), end)))
        .or_else(|| phone::read(text, at).map(|(phone, end)| (Value::Phone(phone), end)))
        .or_else(|| number.map(|(number, end)| (Value::Number(number), end)))
}

/// Whether what starts at `at` makes the number before it a count, a length or an amount.
fn is_counted(text: &Text, at: usize) -> bool {
    let is_unit = text.find(at, term::UNIT).is_some_and(|unit| text.skip(at, term::DAYPART) < unit.end);
    text.runs_on(at)
        && (is_unit
            || text.is(at, term::COUNTED)
            || (text.is(at, term::SCALE) && !text.is_unspaced(at))
            || text.key(at) == "%"
            || (text.is(at, term::CURRENCY) && !text.is_digits(at + 1)))
}

/// Whether a phrase that could be a date or a time, and could be something else, ends at `at` as one would.
fn ends_cleanly(text: &Text, at: usize) -> bool {
    let is_known = text.matches(at).any(|found| !found.is(term::LETTER));
    !text.runs_on(at) || (!is_counted(text, at) && !text.is_attached(at) && (is_known || !text.is_word(at)))
}
