//! Calendar dates.

use crate::fold::{fold, has_any, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u32,
    pub month: u32,
    pub day: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Year,
    Month,
    Day,
}

use Part::{Day, Month, Year};

impl Part {
    /// The one part that a box's wording names.
    pub fn named(wording: &str) -> Option<Self> {
        let wording = words(wording);
        let names = [
            (Year, "year|yyyy|yy|jahr|jjjj|annee|aaaa|ano|anno"),
            (Month, "month|mm|monat|mois|mes|mese"),
            (Day, "day|dd|tag|tt|jour|jj|dia|giorno"),
        ];
        let mut named = names.into_iter().filter(|(_, names)| has_any(&wording, names));
        named.next().filter(|_| named.next().is_none()).map(|(part, _)| part)
    }
}

pub const YMD: [Part; 3] = [Year, Month, Day];
pub const DMY: [Part; 3] = [Day, Month, Year];
pub const MDY: [Part; 3] = [Month, Day, Year];

const MONTHS: [&str; 12] = [
    "january januar janner janvier enero janeiro gennaio",
    "february februar fevrier febrero fevereiro febbraio",
    "march marz mars marzo marco",
    "april avril abril aprile",
    "may mai mayo maio maggio",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august aout agosto",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre",
];

/// The month that `word` names or abbreviates, from 1.
pub fn month_named(word: &str) -> Option<u32> {
    let word = Some(fold(word)).filter(|word| word.len() >= 3 && !word.starts_with(|c: char| c.is_ascii_digit()))?;
    let mut found = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| name.starts_with(&word)));
    found.next().filter(|_| found.next().is_none()).map(|(month, _)| month)
}

impl Date {
    pub const EPOCH: Self = Self { year: 1970, month: 1, day: 1 };

    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        ((1..=9999).contains(&year) && (1..=days).contains(&day)).then_some(Self { year, month, day })
    }

    /// `2027-03-01`, alone or before a time.
    pub fn from_iso(text: &str) -> Option<Self> {
        let (date, rest) = text.trim().split_at_checked(10)?;
        let is_iso = date.split('-').map(str::len).eq([4, 2, 2]) && (rest.is_empty() || rest.starts_with('T'));
        Self::read(date, YMD).filter(|_| is_iso)
    }

    /// A whole date as a page shows it, in words or numbers. `order` settles only what the text leaves open; a weekday is passed over.
    pub fn read(text: &str, order: [Part; 3]) -> Option<Self> {
        let text = words(text);
        let numbers: Vec<&str> =
            text.split(' ').filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).collect();
        let named = matches!(numbers.len(), 2 | 3).then(|| text.rsplit(' ').find_map(month_named))?;
        let parts = match (named, numbers.as_slice()) {
            (Some(_), [year, _]) if year.len() == 4 => [Year, Day, Month],
            (Some(_), [_, _]) => [Day, Year, Month],
            (None, [year, _, _]) if year.len() == 4 => YMD,
            (None, [_, _, _]) => order,
            _ => return None,
        };
        let number = |part| numbers.get(parts.iter().position(|known| *known == part)?).copied();
        let year = number(Year).filter(|year| year.len() == 4)?;
        Self::new(year.parse().ok()?, named.or_else(|| number(Month)?.parse().ok())?, number(Day)?.parse().ok()?)
    }

    /// The date, if `text` can mean only one.
    pub fn read_unambiguous(text: &str) -> Option<Self> {
        match (Self::read(text, DMY), Self::read(text, MDY)) {
            (Some(a), Some(b)) => (a == b).then_some(a),
            (a, b) => a.or(b),
        }
    }

    /// Days since 1 March of the year 0. Counting from March puts the leap day last.
    fn day_number(self) -> i32 {
        let (year, month) = (self.year as i32 - i32::from(self.month < 3), (self.month as i32 + 9) % 12);
        year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + self.day as i32 - 1
    }

    pub fn plus_days(self, days: i32) -> Option<Self> {
        let number = self.day_number().checked_add(days)?;
        let near = u32::try_from(i64::from(number) * 400 / 146_097).ok()?;
        let months = (near..near + 3).flat_map(|year| (1..=12).map(move |month| Self { year, month, day: 1 }));
        let first = months.take_while(|first| first.day_number() <= number).last()?;
        Self::new(first.year, first.month, (number - first.day_number() + 1).unsigned_abs())
    }

    /// A day that the month lacks becomes its last.
    pub fn plus_months(self, months: i32) -> Option<Self> {
        let count = (self.year * 12 + self.month - 1).checked_add_signed(months)?;
        (1..=self.day).rev().find_map(|day| Self::new(count / 12, count % 12 + 1, day))
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> u32 {
        (self.day_number() + 2).rem_euclid(7).unsigned_abs()
    }

    /// Easter Sunday in the Western churches.
    pub fn easter(year: u32) -> Option<Self> {
        let (golden, century) = (year % 19, year / 100);
        let moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30;
        let moon = moon - u32::from(moon == 29 || (moon == 28 && golden > 10));
        let full_moon = Self::new(year, 3, 21)?.plus_days(moon as i32)?;
        full_moon.plus_days(7 - (full_moon.weekday() as i32 + 1) % 7)
    }

    pub fn get(self, part: Part) -> u32 {
        match part {
            Year => self.year,
            Month => self.month,
            Day => self.day,
        }
    }

    pub fn to_iso(self) -> String {
        format!("{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }

    /// `March 1, 2027`, which pickers that show words also parse.
    pub fn to_words(self) -> String {
        format!("{} {}, {}", self.month_name(), self.day, self.year)
    }

    /// In English.
    pub fn month_name(self) -> String {
        let name = MONTHS.get(self.month.saturating_sub(1) as usize).and_then(|names| names.split(' ').next());
        let (first, rest) = name.and_then(|name| name.split_at_checked(1)).unwrap_or_default();
        first.to_ascii_uppercase() + rest
    }
}
