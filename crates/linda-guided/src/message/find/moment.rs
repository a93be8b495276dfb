//! Dates and times.

use std::mem::discriminant;
use std::ops::Range;

use linda_form::date::Format;
use linda_form::{Control, Kind};
use linda_text::{
    Bound, Clock, Context, Date, Day, Expected, Precision, Setting, Span, Time, Unit, Value, spans, term,
};

use crate::message::analysis::Message;
use crate::message::claim::{Claim, PLAUSIBLE, Proposal, SURE, is_owner, sibling, support};
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Topic, Word};

/// Nobody books what was so many years ago.
const LONG_AGO: u32 = 10;
const MOST_SPANS: usize = 40;

pub fn claims(message: &Message) -> Vec<Claim> {
    let is_moment = |span: &&Span| matches!(span.value, Value::Date(_) | Value::Time(_) | Value::Moment(..));
    let found: Vec<&Span> = message.spans.iter().filter(is_moment).take(MOST_SPANS).collect();
    let mut claims = Vec::new();
    for (index, slot) in message.candidates() {
        let Some(expected) = expectation(slot).filter(|_| !message.text.is_empty()) else { continue };
        let fits = |span: &Span| match span.value {
            Value::Date(_) => expected != Expected::Time,
            Value::Time(_) => expected == Expected::Time,
            Value::Moment(..) => expected != Expected::PastDate,
            _ => false,
        };
        let mut own: Vec<Span> = found.iter().copied().filter(|span| fits(span)).cloned().collect();
        // Where the field is asked for or named, a looser shape counts, and the field's own format settles the order.
        let is_meant =
            message.focus.asked == Some(index) || message.labels.iter().any(|label| label.slots.contains(&index));
        let is_open_to_doubt = own.iter().any(|span| matches!(span.value, Value::Date(Day { rival: Some(_), .. })));
        if is_open_to_doubt || (is_meant && (own.is_empty() || expected == Expected::PastDate)) {
            let order = stated_order(slot).or(message.context.order);
            let context = Context { order, expected: Some(expected).filter(|_| is_meant), ..message.context };
            own = spans(&message.text, &context).into_iter().filter(fits).take(MOST_SPANS).collect();
        }
        let wanted = own.iter().filter(|span| !message.is_rejected(&span.tokens));
        claims.extend(wanted.filter_map(|span| claim(message, span, index, slot)));
    }
    claims.extend(end_of_stay(message));
    claims
}

/// The last day that follows from "3 nights from Friday". People count days with or without the first, so it is asked
/// about, unless it is the answer and in nights, or the day on which something hired is handed back.
fn end_of_stay(message: &Message) -> Option<Claim> {
    let takes_length =
        |slot: &Slot| slot.role != Role::Date && (slot.is_about(Topic::NIGHT) || slot.is_about(Topic::DAY));
    let (span, number) = message.spans.iter().find_map(|span| match &span.value {
        Value::Number(number) if matches!(number.unit, Some(Unit::Night | Unit::Day | Unit::Week)) => {
            Some((span, number))
        }
        _ => None,
    })?;
    let is_nights = number.unit == Some(Unit::Night);
    let is_stay =
        is_nights || message.text.follows(span.tokens.start, term::LASTING) || message.stands_alone(&span.tokens);
    if !is_stay || span.bound.is_some() || message.is_rejected(&span.tokens) || message.slots.iter().any(takes_length) {
        return None;
    }
    let is_end =
        |index, slot: &Slot| slot.field.kind != Kind::DatetimeLocal && bound(message, index, slot) == Some(Bound::End);
    let (index, slot) = message.with_role(Role::Date).find(|(index, slot)| slot.is_open() && is_end(*index, slot))?;
    let start = match *days(&message.spans).collect::<Vec<_>>() {
        [] => held_start(message)?,
        [Day { date, rival: None, .. }] => date,
        _ => return None,
    };
    let length =
        i32::try_from(number.whole()?).ok()?.checked_mul(if number.unit == Some(Unit::Week) { 7 } else { 1 })?;
    let evidence = if slot.says(terms::HANDING_BACK, message.scene.languages) { SURE } else { PLAUSIBLE };
    let claim = Claim::new(span.tokens.clone(), index, Proposal::Text(start.plus_days(length)?.to_iso()), evidence);
    Some(claim.in_conversation(message, is_nights))
}

fn days<'a>(spans: impl IntoIterator<Item = &'a Span>) -> impl Iterator<Item = Day> {
    spans.into_iter().filter_map(|span| if let Value::Date(day) = span.value { Some(day) } else { None })
}

/// The first date that the message gives before `span`.
fn said_before(message: &Message, span: &Span) -> Option<Date> {
    Some(days(message.spans.iter().take_while(|other| other.tokens.end <= span.tokens.start)).next()?.date)
}

/// The start of the stay or the journey, as the form holds it.
fn held_start(message: &Message) -> Option<Date> {
    let mut starts =
        message.with_role(Role::Date).filter(|(index, slot)| bound(message, *index, slot) == Some(Bound::Start));
    starts.find_map(|(_, slot)| Date::from_iso(&slot.field.value.as_ref()?.to_text()))
}

fn expectation(slot: &Slot) -> Option<Expected> {
    let is_time = |label: &str| label.contains(char::is_numeric) && Time::read(label).is_some();
    let has_times = || slot.options().take(3).any(|option| is_time(&option.label));
    match slot.role {
        Role::Date => Some(Expected::Date),
        Role::Birth | Role::BirthDay => Some(Expected::PastDate),
        Role::Time => Some(Expected::Time),
        Role::Other | Role::Number if has_times() => Some(Expected::Time),
        _ => None,
    }
}

fn stated_order(slot: &Slot) -> Option<[linda_text::date::Part; 3]> {
    let [placeholder, hint] = [&slot.field.placeholder, &slot.field.hint].map(|text| text.clone().unwrap_or_default());
    Format::stated(&Control { placeholder, hint, label: slot.field.label.clone(), ..Control::default() })?.order()
}

fn claim(message: &Message, span: &Span, index: usize, slot: &Slot) -> Option<Claim> {
    let mut cues = message.cues(&span.tokens, &|other| discriminant(other) == discriminant(&span.value));
    let (proposal, by_shape) = match span.value {
        Value::Date(day) if matches!(slot.role, Role::Birth | Role::BirthDay) => {
            let today = message.scene.today;
            let is_possible =
                day.precision == Precision::Year && day.date <= today && is_owner(message, span.tokens.start, index);
            let is_long_ago = day.date.year + LONG_AGO < today.year;
            (birthday(message, day, index, slot).filter(|_| is_possible)?, if is_long_ago { SURE + 2 } else { 0 })
        }
        Value::Date(_) if words::has(&cues, Topic::BIRTH) && message.has_role(Role::Birth) => return None,
        Value::Date(day) => (on_day(message, day, span, slot)?, likelihood(message, span, day.date)),
        Value::Moment(date, time) => return day_and_time(message, span, index, slot, (date, time)),
        // A program writes a plain date as "1990-03-25T00:00:00Z".
        Value::Time(clock) if clock.time.minutes() == 0 && message.text.is_attached(span.tokens.start) => return None,
        Value::Time(clock) => (at_time(message, clock, span, slot), likelihood(message, span, message.scene.today)),
        _ => return None,
    };
    // A number may be a time only because one was asked for.
    let is_evident = message.span_at(span.tokens.start).is_some_and(|plain| !matches!(plain.value, Value::Number(_)));
    let (by_bound, preference) = fit_of_bounds(message, span, span.bound.or_else(|| bound_of(&cues)), index, slot)?;
    cues.retain(|word| !word.stem.is_empty() && !message.text.is(word.at, term::DAYPART));
    let evidence = if is_evident { by_shape } else { 0 } + support(&cues, slot) + by_bound;
    Some(
        Claim::new(span.tokens.clone(), index, proposal, evidence).in_conversation(message, true).preferred(preference),
    )
}

/// The evidence and the preference that come from which end of a range the value is `said` to be, and which the slot is.
/// `None` where they disagree.
fn fit_of_bounds(message: &Message, span: &Span, said: Option<Bound>, index: usize, slot: &Slot) -> Option<(i32, i32)> {
    let has_partner =
        || message.with_role(slot.role).any(|(other, slot)| other != index && bound(message, other, slot) == said);
    // "Tuesday, in a week" gives one day twice.
    let is_repeated = || days([span]).any(|day| said_before(message, span) == Some(day.date));
    match (said, bound(message, index, slot)) {
        (Some(said), Some(own)) if said == own => Some((6, 0)),
        (Some(_), Some(_)) if !matches!(span.value, Value::Time(_)) || has_partner() => None,
        // With one field, the end of a range is not what it asks for.
        (Some(Bound::End), None) if span.bound.is_some() || has_partner() => None,
        (_, Some(Bound::End)) if is_repeated() => None,
        (None, Some(Bound::Start)) => Some((0, 2)),
        // Beside "Check-in", a plain "Date" is something else's.
        (None, None) if slot.caption.len() <= 1 => Some((0, 4)),
        _ => Some((0, 0)),
    }
}

/// One phrase fills both a date's field and a time's: "in two hours".
fn day_and_time(
    message: &Message,
    span: &Span,
    index: usize,
    slot: &Slot,
    (date, time): (Date, Time),
) -> Option<Claim> {
    let is_date = slot.role == Role::Date;
    let value = match slot.field.kind {
        Kind::DatetimeLocal => format!("{}T{}", date.to_iso(), time.to_iso()),
        _ if is_date => date.to_iso(),
        _ => time_value(slot, time)?,
    };
    let (other_role, rest) = if is_date { (Role::Time, time.to_iso()) } else { (Role::Date, date.to_iso()) };
    let is_end = |slot: &Slot| slot.bound == Some(Bound::End);
    let other = sibling(message, index, &|other| other.role == other_role && is_end(other) == is_end(slot))
        .map(|other| (other, rest));
    let parts = Proposal::Parts([(index, value)].into_iter().chain(other).collect());
    let claim = Claim::new(span.tokens.clone(), index, parts, likelihood(message, span, date));
    Some(claim.in_conversation(message, true).preferred(if is_date { 2 } else { 0 }))
}

/// How likely it is that a date or a time in this message is meant for the form at all.
fn likelihood(message: &Message, span: &Span, date: Date) -> i32 {
    let (text, today) = (&message.text, message.scene.today);
    let is_long_ago =
        date.year + LONG_AGO < today.year && (message.has_role(Role::Birth) || message.has_role(Role::BirthDay));
    // "I'd like to sign up today" sets no date.
    let is_today = date == today && matches!(span.value, Value::Date(_));
    let is_idle = is_today && (text.follows(span.tokens.start, terms::FORM_ACTION) || is_small_talk(message, span));
    // "A Sunday roast".
    let is_modifier = text.follows(span.tokens.start, term::ONE)
        && text.runs_on(span.tokens.end)
        && message.is_unknown(span.tokens.end)
        && !text.is(span.tokens.end, terms::WISH)
        && span.tokens.len() == 1;
    match () {
        () if is_long_ago || is_idle || is_modifier => 0,
        () if message.has_purpose || message.stands_alone(&span.tokens) || message.spans.len() > 1 => SURE,
        () if span.tokens.len() > 2 && message.text.len() <= span.tokens.len() + 4 => SURE,
        () if date == today => 0,
        () => PLAUSIBLE,
    }
}

/// Whether the span's sentence asks for nothing, and another follows it: "Long day today. Can you find me a table?"
fn is_small_talk(message: &Message, span: &Span) -> bool {
    let (text, end) = (&message.text, message.sentence_end(span.tokens.start));
    end < text.len()
        && !text.has(0..end, terms::WISH)
        && !message.stands_alone(&span.tokens)
        && message.spans.iter().all(|other| other == span || other.tokens.start >= end)
}

/// The end of a range that the last such word among `cues` names.
fn bound_of(cues: &[Word]) -> Option<Bound> {
    cues.iter().rev().find_map(|word| match () {
        () if word.has(Topic::START) || word.has(Topic::FROM) => Some(Bound::Start),
        () if word.has(Topic::END) => Some(Bound::End),
        () => None,
    })
}

/// Of "Departure" and "Return" the first is the start, and of "Arrival" and "Departure" too.
fn bound(message: &Message, index: usize, slot: &Slot) -> Option<Bound> {
    let is_of_journey =
        |slot: &Slot| slot.bound.is_some() || slot.is_about(Topic::ARRIVAL) || slot.is_about(Topic::DEPARTURE);
    slot.bound.or_else(|| {
        let role = is_of_journey(slot).then_some(slot.role)?;
        let mut pair = message.with_role(role).filter(|(_, other)| is_of_journey(other));
        let (first, _) = pair.next().filter(|_| pair.next().is_some())?;
        Some(if first == index { Bound::Start } else { Bound::End })
    })
}

fn both_days(message: &Message, day: Day) -> Option<Vec<String>> {
    Some([day.date, day.rival?].map(|date| message.scene.phrases.date(date)).into())
}

fn birthday(message: &Message, day: Day, index: usize, slot: &Slot) -> Option<Proposal> {
    if let Some(readings) = both_days(message, day) {
        return Some(Proposal::Readings(readings));
    }
    if slot.role == Role::Birth {
        return Some(Proposal::Text(day.date.to_iso()));
    }
    let parts = [(Role::BirthDay, day.date.day), (Role::BirthMonth, day.date.month), (Role::BirthYear, day.date.year)];
    let part =
        |(role, number): (Role, u32)| Some((sibling(message, index, &|slot| slot.role == role)?, number.to_string()));
    Some(Proposal::Parts(parts.into_iter().filter_map(part).collect()))
}

/// Whether the field's limits, or else its caption, show that it takes a day that has been.
pub fn takes_past(slot: &Slot, today: Date) -> bool {
    let limit = |limit: &Option<String>| Date::from_iso(limit.as_deref()?).filter(|_| slot.role == Role::Date);
    limit(&slot.field.max).is_some_and(|max| max <= today)
        || (slot.is_past && limit(&slot.field.min).is_none_or(|min| min < today))
}

fn on_day(message: &Message, day: Day, span: &Span, slot: &Slot) -> Option<Proposal> {
    let today = message.scene.today;
    let day = if takes_past(slot, today) { day.looking_back(today) } else { day };
    if slot.field.kind != Kind::DatetimeLocal {
        return Some(
            both_days(message, day)
                .map_or_else(|| Proposal::Text(after_start(message, day, span, slot).to_iso()), Proposal::Readings),
        );
    }
    let distance = |other: &Range<usize>| {
        other.start.saturating_sub(span.tokens.end).max(span.tokens.start.saturating_sub(other.end))
    };
    let clocks = message
        .spans
        .iter()
        .filter_map(|other| if let Value::Time(clock) = other.value { Some((other, clock)) } else { None });
    let Some((beside, clock)) = clocks.min_by_key(|(other, _)| distance(&other.tokens)) else {
        return Some(Proposal::Misfit);
    };
    let times = times(message, clock, beside, slot);
    let all: Vec<(Date, Time)> =
        [day.date].into_iter().chain(day.rival).flat_map(|date| times.iter().map(move |time| (date, *time))).collect();
    Some(match all.as_slice() {
        [(date, time)] => Proposal::Text(format!("{}T{}", date.to_iso(), time.to_iso())),
        _ => Proposal::Readings(
            all.iter()
                .map(|(date, time)| format!("{} {}", message.scene.phrases.date(*date), shown(message, *time)))
                .collect(),
        ),
    })
}

/// "The 7th" or "Sunday", said of the end of a stay, is the first after its start.
/// As a correction, "the 7th" is in the month that the field holds.
fn after_start(message: &Message, day: Day, span: &Span, slot: &Slot) -> Date {
    let held = slot.field.value.as_ref().and_then(|value| Date::from_iso(&value.to_text()));
    let corrected = held.filter(|_| message.is_correction && day.precision == Precision::Day && span.bound.is_none());
    let day = Day {
        date: corrected.and_then(|held| Date::new(held.year, held.month, day.date.day)).unwrap_or(day.date),
        ..day
    };
    let start = said_before(message, span).or_else(|| held_start(message));
    let Some(start) = start.filter(|start| slot.bound == Some(Bound::End) && day.date < *start) else {
        return day.date;
    };
    let later = (1..=62).filter_map(|days| start.plus_days(days)).find(|date| match day.precision {
        Precision::Day => date.day == day.date.day,
        Precision::Weekday => date.weekday() == day.date.weekday(),
        _ => false,
    });
    later.unwrap_or(day.date)
}

fn at_time(message: &Message, clock: Clock, span: &Span, slot: &Slot) -> Proposal {
    match times(message, clock, span, slot).as_slice() {
        [time] => time_value(slot, *time).map_or(Proposal::Misfit, Proposal::Text),
        times => Proposal::Readings(times.iter().map(|time| shown(message, *time)).collect()),
    }
}

/// The readings of a time that remain once the field's limits and the language's habits are taken into account.
fn times(message: &Message, clock: Clock, span: &Span, slot: &Slot) -> Vec<Time> {
    let Some(later) = clock.rival else { return vec![clock.time] };
    let limit = |limit: &Option<String>| Time::read(limit.as_deref()?);
    let is_allowed = |time: &Time| {
        time_value(slot, *time).is_some()
            && limit(&slot.field.min).is_none_or(|min| min <= *time)
            && limit(&slot.field.max).is_none_or(|max| *time <= max)
    };
    if let Some(only) = linda_text::only([clock.time, later].into_iter().filter(is_allowed)) {
        return vec![only];
    }
    // Few mean the late evening without saying so, and where the 24-hour clock is used, few mean the evening at all.
    let has_minutes = message.text.slice(span.tokens.clone()).contains([':', '：']);
    let earliest_as_written =
        if message.text.has_setting(Setting::TwelveHour) { if has_minutes { 10 } else { 11 } } else { 7 };
    if clock.time.hour >= earliest_as_written { vec![clock.time] } else { vec![clock.time, later] }
}

/// The time as the field takes it. `None` if its list does not offer it.
fn time_value(slot: &Slot, time: Time) -> Option<String> {
    match slot.field.kind.has_options() {
        true => linda_text::only(slot.options().filter(|option| Time::read(&option.label) == Some(time)))
            .map(|option| option.label.clone()),
        false => Some(time.to_iso()),
    }
}

/// A time in a form that has one reading.
fn shown(message: &Message, time: Time) -> String {
    match message.text.language().code() {
        "en" => {
            format!("{}:{:02} {}", (time.hour + 11) % 12 + 1, time.minute, if time.hour < 12 { "AM" } else { "PM" })
        }
        _ => time.to_iso(),
    }
}
