//! Lists whose options are days, or days with times: "Wed 6 Jan, 15:00". They are matched by meaning, and all that the
//! message says must agree.

use std::mem::discriminant;
use std::ops::Range;

use linda_form::Choice;
use linda_text::fold::squash;
use linda_text::{Bound, Clock, Day, Precision, Span, Text, Value, spans, term};

use crate::message::analysis::Message;
use crate::message::claim::{Claim, PLAUSIBLE, Proposal, SURE};
use crate::message::clause::Mood;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;

const MOST_OPTIONS: usize = 200;
/// In tokens: how far into a message a day or a time is looked for.
const REACH: usize = 200;

/// One thing that a message or a label says of when.
#[derive(Clone, Copy)]
enum Part {
    Weekday(u32),
    Day(Day),
    Time(Clock),
    /// By the hour in its middle.
    Daypart(i32),
}

impl Part {
    fn is_day(self) -> bool {
        matches!(self, Self::Weekday(_) | Self::Day(_))
    }
}

type Parts = Vec<(Range<usize>, Part)>;

/// At most one claim for each list. No other claim on that list counts.
pub fn claims(message: &Message) -> Vec<Claim> {
    let mut said = parts(&message.text, &message.spans);
    // A birthday is no appointment.
    let is_past = |part: &Part| matches!(part, Part::Day(day) if day.date.year + 1 < message.scene.today.year);
    said.retain(|(tokens, part)| !message.is_rejected(tokens) && !is_past(part));
    let lists = message.candidates().filter(|(_, slot)| !said.is_empty() && !slot.field.kind.is_multiple());
    lists.filter_map(|(index, slot)| claim(message, &said, index, slot)).collect()
}

fn claim(message: &Message, said: &Parts, index: usize, slot: &Slot) -> Option<Claim> {
    let read = |option: &Choice| {
        let label = message.scene.languages.read(&option.label);
        parts(&label, &spans(&label, &message.context))
    };
    let is_dated =
        |option: &Choice| option.label.contains(char::is_numeric) && read(option).iter().any(|(_, part)| part.is_day());
    if slot.options().take(3).filter(|option| is_dated(option)).count() < 2 {
        return None;
    }
    // A time of day says nothing about a list of days, and "with breakfast" says nothing about any.
    let has_times = slot.options().take(3).any(|option| read(option).iter().any(|(_, part)| !part.is_day()));
    let said: &Parts = &said.iter().filter(|(_, part)| has_times || part.is_day()).cloned().collect();
    if said.iter().all(|(_, part)| matches!(part, Part::Daypart(_)))
        && (said.is_empty() || message.focus.asked != Some(index))
    {
        return None;
    }
    // A label may also have words of its own: "Pottery, 6 Jan".
    let is_named = |option: &Choice| {
        let mut own = message.options.iter().filter(|mention| {
            mention.options.iter().any(|(list, _)| *list == index)
                && message.is_unknown(mention.tokens.start)
                && said.iter().all(|(tokens, _)| !tokens.contains(&mention.tokens.start))
        });
        own.all(|mention| mention.options.iter().any(|(_, named)| named.value == option.value))
    };
    let whole = squash(message.text.source());
    let labels: Vec<String> = match slot.options().find(|option| squash(&option.label) == whole) {
        Some(option) => vec![option.label.clone()],
        None => {
            let fitting =
                slot.options().take(MOST_OPTIONS).filter(|option| is_named(option) && agree(said, &read(option)));
            fitting.map(|option| option.label.clone()).collect()
        }
    };
    let proposal = match labels.as_slice() {
        // It may be for another field.
        [] if message.focus.asked != Some(index) && (message.has_role(Role::Date) || message.has_role(Role::Time)) => {
            Proposal::Nothing
        }
        [] => Proposal::Misfit,
        [label] => Proposal::Option(label.clone(), true),
        _ => Proposal::Readings(labels),
    };
    let tokens = said.first()?.0.clone();
    // "He has football on Tuesday" and "are you open on Sunday?" choose nothing.
    let clause = message.clause(tokens.start);
    let is_wished = [terms::WISH, terms::FITTING].iter().any(|term| message.text.has(clause.tokens.clone(), *term));
    let is_chosen = is_wished
        || message.is_correction
        || (message.stands_alone(&tokens) && clause.mood == Mood::Statement)
        || !message.is_talk();
    Some(match () {
        () if proposal == Proposal::Nothing => Claim::new(tokens, index, proposal, 0),
        () if is_chosen || said.len() > 1 => {
            Claim::new(tokens, index, proposal, SURE + 2).in_conversation(message, true)
        }
        () => Claim::new(tokens, index, proposal, PLAUSIBLE),
    })
}

fn parts(text: &Text, spans: &[Span]) -> Parts {
    let mut parts = Parts::new();
    for span in spans.iter().take_while(|span| span.tokens.start < REACH) {
        let part = match span.value {
            // The end of "10:00–12:00" is not when it starts.
            _ if span.bound == Some(Bound::End) => continue,
            Value::Date(day) if day.precision != Precision::Weekday => Part::Day(day),
            Value::Time(clock) => Part::Time(clock),
            _ => continue,
        };
        parts.push((span.tokens.clone(), part));
    }
    let has_time = parts.iter().any(|(_, part)| matches!(part, Part::Time(_)));
    for at in 0..text.len().min(REACH) {
        // "Sat" and "sun" are days only beside more of a date.
        let short = text.find(at, term::WEEKDAY_SHORT).filter(|_| !spans.is_empty() || text.len() <= 2);
        if let Some(day) = text.find(at, term::WEEKDAY).or(short).filter(|_| !text.is(at, term::MONTH)) {
            parts.push((at..day.end, Part::Weekday(day.value().unsigned_abs())));
        } else if let Some(part) =
            text.find(at, term::DAYPART).filter(|_| !has_time && !text.is_within(at, term::IDIOM))
        {
            parts.push((at..part.end, Part::Daypart(part.value())));
        }
    }
    parts
}

/// Whether the label agrees with each kind of thing that is said. Of "Monday or Tuesday", one is enough.
fn agree(said: &Parts, label: &Parts) -> bool {
    let fitting: Vec<_> =
        said.iter().filter(|(_, part)| fits(*part, label)).map(|(_, part)| discriminant(part)).collect();
    said.iter().all(|(_, part)| fitting.contains(&discriminant(part)))
}

/// A label that is silent on a time of day fits any.
fn fits(said: Part, label: &Parts) -> bool {
    let own = || label.iter().map(|(_, part)| *part);
    let day = own().find_map(|part| if let Part::Day(day) = part { Some(day.date) } else { None });
    let clock = own().find_map(|part| if let Part::Time(clock) = part { Some(clock) } else { None });
    let daypart = own().find_map(|part| if let Part::Daypart(hour) = part { Some(hour) } else { None });
    // The label's own weekday counts, since its year is a guess.
    let weekday = own().find_map(|part| if let Part::Weekday(day) = part { Some(day) } else { None });
    match said {
        Part::Weekday(said) => weekday.or(day.map(|day| day.weekday())) == Some(said),
        Part::Day(said) => [said.date].into_iter().chain(said.rival).any(|date| match day {
            Some(day) => day.day == date.day && (said.precision == Precision::Day || day.month == date.month),
            None => weekday == Some(date.weekday()),
        }),
        Part::Time(said) => [said.time].into_iter().chain(said.rival).any(|time| match clock {
            Some(clock) => clock.time == time || (clock.time.hour < 7 && clock.rival == Some(time)),
            None => daypart.is_none_or(|middle| is_in_daypart(time.hour, middle)),
        }),
        Part::Daypart(middle) => {
            let hour = clock.map(|clock| clock.time.hour).or(daypart.map(i32::unsigned_abs));
            hour.is_none_or(|hour| is_in_daypart(hour, middle))
        }
    }
}

fn is_in_daypart(hour: u32, middle: i32) -> bool {
    let hours = match middle {
        ..12 => 0..12,
        12..15 => 11..15,
        15..19 => 12..18,
        _ => 17..24,
    };
    hours.contains(&hour)
}
