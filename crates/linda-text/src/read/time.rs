//! Times of day.

use super::number::cardinal;
use super::{Clock, Context, Expected, Span, Unit, Value, ends_cleanly, is_counted};
use crate::fold::narrow;
use crate::term;
use crate::text::Text;
use crate::time::Time;
use crate::token::Pause;

/// A time as written, before the half of the day is known.
#[derive(Clone, Copy)]
struct Written {
    hour: u32,
    /// Negative in "a quarter to eight".
    minutes: i32,
    second: u32,
    end: usize,
    /// It can only be a time: "7:30", "7 o'clock".
    is_certain: bool,
    /// It is on the 24-hour clock whatever the hour: "07:30", "noon".
    is_absolute: bool,
    /// An hour in the part of the day that it names.
    daypart: Option<i32>,
}

impl Written {
    fn new(hour: u32, end: usize) -> Self {
        Self { hour, minutes: 0, second: 0, end, is_certain: false, is_absolute: false, daypart: None }
    }

    fn clock(self) -> Clock {
        let at = |hour: u32| Time { second: self.second, ..Time::from_minutes(hour as i32 * 60 + self.minutes) };
        match self.daypart {
            Some(middle) if self.hour <= 12 => Clock { time: at(nearest(self.hour, middle)), rival: None },
            _ => Clock {
                time: at(self.hour),
                rival: (!self.is_absolute && (1..12).contains(&self.hour)).then(|| at(self.hour + 12)),
            },
        }
    }
}

/// Of the two hours that `hour` can be on a 12-hour clock, the one nearer to `middle`.
fn nearest(hour: u32, middle: i32) -> u32 {
    let distance = |hour: u32| (hour as i32 - middle).rem_euclid(24).min((middle - hour as i32).rem_euclid(24));
    if distance(hour % 12) <= distance(hour % 12 + 12) { hour % 12 } else { hour % 12 + 12 }
}

/// Whether what starts at `at` can only be a time.
pub(super) fn is_certain(text: &Text, at: usize) -> bool {
    hour_first(text, at).is_some_and(|time| time.is_certain)
}

/// The time that starts at `start`, and where it ends. Right after a date, less is needed to show that it is one.
pub(super) fn read(text: &Text, start: usize, context: &Context, follows_date: bool) -> Option<(Clock, usize)> {
    let leading = text.find(start, term::DAYPART).filter(|_| !text.is(start, term::HOUR));
    let at = leading.map_or(start, |part| text.skip(part.end, term::AT));
    let read_at = |at| minutes_first(text, at).or_else(|| hour_first(text, at));
    let mut time =
        read_at(at).filter(|_| text.pause(at) <= Pause::Comma || at == start).or_else(|| named_hour(text, start))?;
    // "A 7 night stay".
    let is_length = time.end == at + 1 && Unit::at(text, time.end).is_some();
    let trailing = text.find_next(time.end, term::DAYPART).filter(|_| !is_length);
    if let Some(part) = trailing.or(leading).filter(|_| !is_length) {
        time.daypart = time.daypart.or(Some(part.value()));
        // "Table for 2 tonight" and "one night" give no time.
        let is_day = text.is(part.start, term::DAY) || Unit::at(text, part.start).is_some();
        let is_named = !is_day && (trailing.is_some() || ends_cleanly(text, time.end));
        time.is_certain |= is_named || (time.end > at + 1 && !text.is_attached(at + 1));
        time.end = trailing.filter(|_| !text.is(part.start, term::DAY)).map_or(time.end, |part| part.end);
    }
    let is_introduced =
        text.follows(at, term::AT) || (follows_date && (time.end > at + 1 || text.follows(at, term::DAYPART)));
    let is_range = text.runs_on(time.end)
        && cardinal(text, text.skip(time.end, term::THROUGH)).is_some_and(|(_, end)| is_counted(text, end));
    let is_likely =
        (is_introduced || context.expected == Some(Expected::Time)) && ends_cleanly(text, time.end) && !is_range;
    // "At one point", "a una fiesta".
    let is_pronoun = time.end == at + 1 && text.is_small(at) && text.runs_on(time.end) && !text.is_small(time.end);
    (time.is_certain || (is_likely && !is_pronoun)).then(|| (time.clock(), time.end))
}

fn named_hour(text: &Text, at: usize) -> Option<Written> {
    let named = text.find(at, term::HOUR)?;
    Some(Written { is_certain: true, is_absolute: true, ..Written::new(named.value().unsigned_abs(), named.end) })
}

fn minutes_at(text: &Text, at: usize) -> Option<(i32, usize, bool)> {
    if let Some(named) = text.find(at, term::MINUTES) {
        return Some((named.value(), named.end, true));
    }
    let (minutes, end) = cardinal(text, at).filter(|(minutes, _)| *minutes < 60)?;
    let unit = Unit::at(text, end).filter(|(unit, _)| *unit == Unit::Minute);
    Some((minutes as i32, unit.map_or(end, |(_, end)| end), unit.is_some()))
}

/// "A quarter past eight", "20 to 9", "halb acht".
fn minutes_first(text: &Text, at: usize) -> Option<Written> {
    let is_whole_hour = |time: &Written| time.minutes == 0 && !is_counted(text, time.end);
    if let Some(half) = text.find(at, term::HALF)
        && let Some(time) = hour_first(text, half.end)
            .filter(is_whole_hour)
            .filter(|_| !text.is(half.end, term::ONE) || text.is(half.end, term::NUMBER))
    {
        return Some(Written { minutes: half.value(), is_certain: true, ..time });
    }
    let (minutes, end, is_named) = minutes_at(text, at)?;
    let joint = text.find_next(end, term::MINUTES_FIRST)?;
    // "Fünf vor halb acht".
    let half = text.find(joint.end, term::HALF);
    let time = hour_first(text, half.map_or(joint.end, |half| half.end)).filter(is_whole_hour)?;
    // "From 5 to 7" is a range, and "10 to 12" may be one.
    let may_be_range = text.is(end, term::THROUGH) && !is_named;
    let is_range =
        may_be_range && (text.follows(at, term::FROM) || minutes <= time.hour as i32 || text.is(time.end, term::MONTH));
    let minutes = minutes * joint.value() + half.map_or(0, |half| half.value());
    let is_certain = time.is_certain || !may_be_range;
    (!is_range || text.follows(at, term::AT)).then_some(Written { minutes, is_certain, ..time })
}

/// "7:30 pm", "19h30", "sieben Uhr zwanzig", "las ocho menos cuarto", "7時半", "1330".
fn hour_first(text: &Text, at: usize) -> Option<Written> {
    let mut time = named_hour(text, at).or_else(|| hour_in_numbers(text, at))?;
    let has_minutes = time.end > at + 1 && text.is_digits(at) || (text.is_digits(at) && text.key(at).len() > 2);
    take_hour_mark(text, at, &mut time);
    take_meridiem(text, &mut time);
    if !has_minutes {
        take_minutes(text, &mut time);
        take_hour_mark(text, at, &mut time);
        take_meridiem(text, &mut time);
    }
    let is_contradictory = time.hour > 12 && time.daypart.is_some() && !has_minutes && time.minutes == 0;
    (time.hour < 24 && !is_contradictory).then_some(time)
}

fn hour_in_numbers(text: &Text, at: usize) -> Option<Written> {
    let (number, end) = cardinal(text, at)?;
    let mut time = Written { is_absolute: text.key(at).starts_with('0'), ..Written::new(number, end) };
    let pair_after = |marks: &str, at: usize| {
        let mark = crate::only(text.gap(at).trim_end().chars().map(narrow))?;
        let is_pair = marks.contains(mark) && text.key(at).len() == 2 && (mark == ':' || text.gap(at).len() == 1);
        text.key(at).parse::<u32>().ok().filter(|pair| is_pair && *pair < 60)
    };
    if !text.is_digits(at) {
        return Some(time);
    }
    if let Some(minutes) = pair_after(":.", end) {
        time = Written { minutes: minutes as i32, end: end + 1, is_certain: !text.gap(end).starts_with('.'), ..time };
        if let Some(second) = pair_after(":", time.end) {
            time = Written { second, end: time.end + 1, ..time };
        }
    } else if matches!(text.key(at).len(), 3 | 4) && number % 100 < 60 {
        time = Written { hour: number / 100, minutes: (number % 100) as i32, ..time };
    } else if text.key(at).len() > 2 {
        return None;
    }
    // "3:2" and "9:60" are no times, and "7-9" may be two.
    let is_broken = text.is_digits(time.end) && matches!(text.gap(time.end), ":" | "." | ",");
    (!is_broken).then_some(time)
}

fn take_hour_mark(text: &Text, start: usize, time: &mut Written) {
    let Some(mark) = text.find_next(time.end, term::HOUR_MARK) else { return };
    let unit_end = text.skip(time.end, term::UNIT);
    // Where one word is "hours" and "o'clock", the word before decides.
    if unit_end < mark.end || (unit_end == mark.end && !text.follows(start, term::LASTING)) {
        (time.end, time.is_certain) = (mark.end, true);
    }
}

fn take_meridiem(text: &Text, time: &mut Written) {
    // A bare "p" counts only when it is attached: "9p".
    let is_whole = |end: usize| {
        end > time.end + 1
            || text.key(time.end).len() > 1
            || (text.gap(time.end).is_empty() && !text.is_capital(time.end))
    };
    if let Some(half) = text.find_next(time.end, term::MERIDIEM).filter(|half| is_whole(half.end)) {
        (time.daypart, time.end, time.is_certain) = (Some(half.value() + (time.hour % 12) as i32), half.end, true);
    }
}

fn take_minutes(text: &Text, time: &mut Written) {
    let joint = text.find_next(time.end, term::MINUTES_LAST);
    // "Seven oh five".
    let has_zero = text.find_next(time.end, term::LETTER_O).is_some();
    let at = joint.map_or(time.end + usize::from(has_zero), |joint| joint.end);
    let Some((minutes, end, is_named)) = minutes_at(text, at).filter(|_| text.runs_on(time.end)) else { return };
    let is_pair = if text.is_digits(at) { text.key(at).len() == 2 } else { minutes >= 10 || has_zero };
    let is_joined = matches!(text.gap(at), "" | " ") || !text.is_digits(at);
    let has_mark = text.find_before(time.end, term::HOUR_MARK).is_some();
    let is_date =
        text.is(text.skip(end, term::DATE_JOINT), term::MONTH) || (text.is_digits(end) && text.is_attached(end));
    let is_hour = text.is(end, term::HOUR_MARK);
    let is_other = if is_hour { text.is_unspaced(end) } else { is_counted(text, end) || is_date };
    // "7pm 10 people" and "7pm and 2 adults" have no minutes.
    let is_closed = time.daypart.is_some() && !is_named;
    if (is_named || is_pair || (joint.is_some() && (has_mark || minutes == 5))) && is_joined && !is_other && !is_closed
    {
        let sign = joint.map_or(1, |joint| joint.value());
        // "7時10分前".
        let back = text.find_next(end, term::OFFSET_AFTER).filter(|back| back.value() < 0 && text.is_unspaced(end));
        time.minutes = minutes * back.map_or(sign, |back| back.value());
        time.end = back.map_or(end, |back| back.end);
        time.is_certain |= is_named && joint.is_some();
    }
}

/// Settles a time's half of the day by a word elsewhere in the text: "dinner at 7", "tomorrow evening around 8".
pub(super) fn settle_by_daypart(spans: &mut [Span], text: &Text) {
    let is_open = |span: &Span| matches!(span.value, Value::Time(Clock { rival: Some(_), .. }));
    if !spans.iter().any(is_open) {
        return;
    }
    let is_telling = |at: &usize| {
        let is_length =
            Unit::at(text, *at).is_some() && !text.follows(*at, term::DAY) && !text.follows(*at, term::WEEKDAY);
        !text.is_within(*at, term::IDIOM) && !is_length
    };
    let middles: Vec<i32> =
        (0..text.len()).filter(is_telling).filter_map(|at| Some(text.find(at, term::DAYPART)?.value())).collect();
    for span in spans {
        let Value::Time(Clock { time, rival: Some(rival) }) = span.value else { continue };
        let is_near = |middle: &&i32| (nearest(time.hour, **middle) as i32 - **middle + 5).rem_euclid(24) <= 10;
        let mut mornings: Vec<bool> =
            middles.iter().filter(is_near).map(|middle| nearest(time.hour, *middle) == time.hour).collect();
        mornings.dedup();
        if let [is_morning] = *mornings {
            span.value = Value::Time(Clock { time: if is_morning { time } else { rival }, rival: None });
        }
    }
}
