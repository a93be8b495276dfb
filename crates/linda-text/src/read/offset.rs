//! A day or a moment by its distance from another: "in 3 days", "a week from tomorrow", "hace 30 minutos".

use super::{Context, Day, Precision, Unit, Value, date, number};
use crate::date::Date;
use crate::term;
use crate::text::{Match, Text};
use crate::time::Time;

#[derive(Clone, Copy)]
struct Length {
    count: i32,
    unit: Unit,
}

impl Length {
    /// "3 days", "a week", "half an hour", "2 hours and 30 minutes".
    fn at(text: &Text, at: usize) -> Option<(Self, usize)> {
        let fraction = text.find(at, term::MINUTES).and_then(|minutes| {
            let (unit, end) = Unit::at(text, text.skip(text.skip(minutes.end, term::DATE_JOINT), term::ONE))?;
            (unit == Unit::Hour).then_some((Self { count: minutes.value(), unit: Unit::Minute }, end))
        });
        fraction.or_else(|| {
            let (first, end) = Self::simple(text, at)?;
            let next = text.skip(end, term::AND);
            let half = text.find_next(text.skip(next, term::ONE), term::MINUTES).filter(|_| next > end);
            let more = Self::simple(text, next).filter(|_| text.runs_on(end));
            match (first.unit, half, more) {
                (Unit::Hour, Some(half), _) => Some((first.count * 60 + half.value(), Unit::Minute, half.end)),
                // "A week and a half" is no one day.
                (_, Some(_), _) => None,
                (Unit::Hour, _, Some((Self { count, unit: Unit::Minute }, end))) => {
                    Some((first.count * 60 + count, Unit::Minute, end))
                }
                (Unit::Week, _, Some((Self { count, unit: Unit::Day }, end))) => {
                    Some((first.count * 7 + count, Unit::Day, end))
                }
                _ => Some((first.count, first.unit, end)),
            }
            .map(|(count, unit, end)| (Self { count, unit }, end))
        })
    }

    fn simple(text: &Text, at: usize) -> Option<(Self, usize)> {
        let (count, end) = number::cardinal(text, at).or_else(|| Some((1, text.find(at, term::ONE)?.end)))?;
        let (unit, end) = Unit::at(text, end).filter(|(unit, _)| *unit != Unit::Night && count < 10_000)?;
        Some((Self { count: count as i32, unit }, end))
    }

    fn added_to(self, date: Date, sign: i32) -> Option<Value> {
        let count = self.count * sign;
        let date = match self.unit {
            Unit::Minute | Unit::Hour => return None,
            Unit::Night | Unit::Day => date.plus_days(count),
            Unit::Week => date.plus_days(count * 7),
            Unit::Fortnight => date.plus_days(count * 14),
            Unit::Month => date.plus_months(count),
            Unit::Year => date.plus_months(count * 12),
        }?;
        Some(Value::Date(Day { date, rival: None, precision: Precision::Relative }))
    }

    fn added_to_now(self, context: &Context, sign: i32) -> Option<Value> {
        let minutes = match self.unit {
            Unit::Minute => self.count,
            Unit::Hour => self.count * 60,
            _ => return self.added_to(context.today, sign),
        };
        let now = context.now?;
        let total = now.minutes() + minutes * sign;
        let time = Time { second: now.second, ..Time::from_minutes(total) };
        Some(Value::Moment(context.today.plus_days(total.div_euclid(24 * 60))?, time))
    }
}

pub(super) fn read(text: &Text, at: usize, context: &Context) -> Option<(Value, usize)> {
    // "Now" is a time only as the whole answer to a question for one.
    if let Some(now) =
        text.find(at, term::NOW).filter(|now| context.expected.is_some() && at == 0 && now.end == text.len())
    {
        return Some((Value::Moment(context.today, context.now?), now.end));
    }
    let prefix = text.find(at, term::OFFSET_BEFORE);
    let (length, end) = Length::at(text, prefix.map_or(at, |prefix| prefix.end))?;
    // "For 3 days from Monday" is a stay that starts on Monday.
    let is_stay = text.follows(at, term::LASTING) && length.unit <= Unit::Week;
    // "A week on Friday" counts from it, and "in 3 days on Friday" only names it.
    let counts_from = |joint: &Match| {
        !text.is_unspaced(joint.start)
            && (length.unit >= Unit::Week
                || !text.is(joint.start, term::ON)
                || joint.value() < 0
                || text.is(joint.start, term::FROM))
    };
    if let Some(joint) = text.find_next(end, term::OFFSET_FROM).filter(counts_from) {
        if let Some(now) = text.find(joint.end, term::NOW) {
            return Some((length.added_to_now(context, joint.value())?, now.end));
        }
        let base = date::read(text, text.skip(joint.end, term::DATE_JOINT), context);
        if let Some((base, end)) = base.filter(|(base, _)| base.rival.is_none()) {
            let is_offset = !is_stay || base.date == context.today || !text.is(joint.start, term::FROM);
            return Some((length.added_to(base.date, joint.value()).filter(|_| is_offset)?, end));
        }
    }
    // "A week tomorrow", "a fortnight today".
    if let Some(day) = text.find_next(end, term::DAY).filter(|_| matches!(length.unit, Unit::Week | Unit::Fortnight))
        && !is_stay
    {
        return Some((length.added_to(context.today.plus_days(day.value())?, 1)?, day.end));
    }
    let suffix = text.find_next(end, term::OFFSET_AFTER);
    let sign = suffix.or(prefix)?.value();
    Some((length.added_to_now(context, sign)?, suffix.map_or(end, |suffix| suffix.end)))
}

/// The date that ends at `end`, moved by a length that follows it as in Japanese: "明日の2日後".
pub(super) fn after(text: &Text, day: Day, end: usize) -> (Value, usize) {
    let moved = || {
        let joint = text.find_next(end, term::OFFSET_FROM).filter(|_| text.is_unspaced(end))?;
        let (length, end) = Length::at(text, joint.end)?;
        let suffix = text.find_next(end, term::OFFSET_AFTER)?;
        Some((length.added_to(day.date, suffix.value())?, suffix.end))
    };
    moved().unwrap_or((Value::Date(day), end))
}
