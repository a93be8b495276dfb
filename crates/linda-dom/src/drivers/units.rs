//! A date or time that is entered a part at a time.

use linda_form::{Control, FieldValue, Kind};
use linda_text::date::Part;
use linda_text::fold::{has_any, words};

use crate::dom::Element;
use crate::text::numbers;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    /// 0 before noon, and 1 after.
    Meridiem,
}

impl Unit {
    /// In the order in which they are written: the year and month decide how many days there are.
    const ALL: [Self; 7] = [Self::Year, Self::Month, Self::Day, Self::Hour, Self::Minute, Self::Second, Self::Meridiem];

    /// The unit that a control's wording names.
    pub fn named(wording: &str) -> Option<Self> {
        let words = Some(words(wording)).filter(|words| !words.is_empty())?;
        let says = |phrases| has_any(&words, phrases);
        Some(match Part::named(wording) {
            _ if says("*meridiem*|day period|dayperiod|am pm|ampm") => Self::Meridiem,
            _ if says("hour|hours|hh|stunde*|heure*|hora*") => Self::Hour,
            _ if says("minute|minutes|min|minuto*|minuten") => Self::Minute,
            None if says("second|seconds|ss|sekund*|segund*") => Self::Second,
            Some(Part::Year) => Self::Year,
            Some(Part::Month) => Self::Month,
            Some(Part::Day) => Self::Day,
            None => return None,
        })
    }
}

/// 0 for "AM" and 1 for "PM".
pub fn meridiem_in(text: &str) -> Option<u32> {
    ["a", "p"].iter().position(|half| text.trim().to_lowercase().starts_with(half)).map(|half| half as u32)
}

/// The controls of one date or time, in page order.
#[derive(Default)]
pub struct Units(Vec<(Unit, Element)>);

impl Units {
    /// Takes controls for as long as each has a new unit. A range repeats them, and its end is a field of its own.
    pub fn collect<'a>(controls: &mut dyn Iterator<Item = &'a Element>, unit_of: fn(&Element) -> Option<Unit>) -> Self {
        let mut units = Self::default();
        for control in controls {
            let Some(unit) = unit_of(control).filter(|unit| !units.has(*unit)) else { break };
            units.0.push((unit, control.clone()));
        }
        units
    }

    pub fn control(&self, unit: Unit) -> Option<&Element> {
        self.0.iter().find(|(own, _)| *own == unit).map(|(_, control)| control)
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.control(unit).is_some()
    }

    pub fn controls(&self) -> Vec<Element> {
        self.0.iter().map(|(_, control)| control.clone()).collect()
    }

    /// Sets the kind and the ISO value, which is empty until every part is there.
    pub fn read(&self, number_in: fn(Unit, &Element) -> Option<u32>, control: &mut Control) {
        let number = |unit| number_in(unit, self.control(unit)?);
        let date = || {
            let month = format!("{:04}-{:02}", number(Unit::Year)?, number(Unit::Month)?);
            Some(if self.has(Unit::Day) { format!("{month}-{:02}", number(Unit::Day)?) } else { month })
        };
        let time = || {
            let hour = number(Unit::Hour)?;
            let hour = if self.has(Unit::Meridiem) { hour % 12 + number(Unit::Meridiem)? * 12 } else { hour };
            let seconds = number(Unit::Second).filter(|second| *second > 0).map(|second| format!(":{second:02}"));
            Some(format!("{hour:02}:{:02}{}", number(Unit::Minute)?, seconds.unwrap_or_default()))
        };
        let (kind, value) = match (self.has(Unit::Day), self.has(Unit::Hour)) {
            (true, true) => (Kind::DatetimeLocal, date().zip(time()).map(|(date, time)| format!("{date}T{time}"))),
            (false, true) => (Kind::Time, time()),
            (true, false) => (Kind::Date, date()),
            (false, false) => (Kind::Month, date()),
        };
        (control.kind, control.value) = (kind, FieldValue::Text(value.unwrap_or_default()));
    }

    /// Each control with its number in an ISO date or time, in the order to write them. An empty text has no numbers.
    pub fn split(&self, iso: &str) -> Vec<(Unit, &Element, Option<u32>)> {
        let (date, time) = iso.split_once('T').unwrap_or(if iso.contains(':') { ("", iso) } else { (iso, "") });
        let hour = numbers(time).next();
        let number = |unit| match unit {
            Unit::Year | Unit::Month | Unit::Day => numbers(date).nth(unit as usize),
            Unit::Hour if self.has(Unit::Meridiem) => hour.map(|hour| (hour + 11) % 12 + 1),
            Unit::Hour => hour,
            Unit::Minute => numbers(time).nth(1),
            Unit::Second => numbers(time).nth(2).or(hour.map(|_| 0)),
            Unit::Meridiem => hour.map(|hour| hour / 12),
        };
        Unit::ALL.into_iter().filter_map(|unit| Some((unit, self.control(unit)?, number(unit)))).collect()
    }
}
