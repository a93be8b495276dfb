//! The machine-readable zone of a passport or identity card (ICAO Doc 9303, parts 3 to 6).

use std::ops::Range;

use linda_text::date::Date;
use linda_text::fold::narrow;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Format {
    Td1,
    Td2,
    Td3,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub format: Format,
    /// `P` for a passport, and `I`, `A` or `C` for a card, perhaps with a letter of the issuer's.
    pub code: String,
    pub issuer: String,
    pub nationality: String,
    pub number: String,
    pub surname: String,
    pub given_names: String,
    /// The name fills its field, so its end may be missing.
    pub is_name_cut: bool,
    /// `None` where the document leaves a part of it open.
    pub birth: Option<Date>,
    pub expiry: Option<Date>,
    /// It has no date of expiry.
    pub is_permanent: bool,
    /// The parts whose check digit is wrong.
    pub bad_digits: Vec<&'static str>,
}

/// Where each part stands in the lines put end to end. A check digit follows the number and each date.
struct Layout {
    format: Format,
    lines: usize,
    width: usize,
    name: Range<usize>,
    number: usize,
    nationality: usize,
    birth: usize,
    optional: Range<usize>,
    /// What the last check digit covers, and its place.
    composite: (&'static [Range<usize>], usize),
}

const TD1: Layout = Layout {
    format: Format::Td1,
    lines: 3,
    width: 30,
    name: 60..90,
    number: 5,
    nationality: 45,
    birth: 30,
    optional: 15..30,
    composite: (&[5..37, 38..45, 48..59], 59),
};
const TD2: Layout = Layout {
    format: Format::Td2,
    lines: 2,
    width: 36,
    name: 5..36,
    number: 36,
    nationality: 46,
    birth: 49,
    optional: 64..71,
    composite: (&[36..46, 49..56, 57..71], 71),
};
const TD3: Layout = Layout {
    format: Format::Td3,
    lines: 2,
    width: 44,
    name: 5..44,
    number: 44,
    nationality: 54,
    birth: 57,
    optional: 72..86,
    composite: (&[44..54, 57..64, 65..87], 87),
};

/// No document is issued for longer, so a later year is one of the last century.
const LONGEST_VALIDITY_YEARS: u32 = 50;

pub fn check_digit(text: &str) -> char {
    let sum = text
        .chars()
        .zip([7, 3, 1].into_iter().cycle())
        .fold(0, |sum, (c, weight)| (sum + c.to_digit(36).unwrap_or(0) * weight) % 10);
    char::from_digit(sum, 10).unwrap_or('0')
}

/// The last zone in `text`, which may be a message around it or a scan of the whole page.
pub fn find(text: &str, today: Date) -> Option<Zone> {
    // Every zone has a filler, and most files none.
    (text.contains(['<', '«', '‹', '＜']) || text.contains("&lt;")).then_some(())?;
    let text = text.replace("&lt;", "<").replace("\\<", "<").replace('«', "<<").replace('‹', "<");
    let text: String = text.chars().map(|c| narrow(c).to_ascii_uppercase()).collect();
    let by_word = text.split(|c: char| !is_zone_char(c)).map(str::to_owned).collect();
    // Text recognition puts spaces inside a line.
    let by_line = text.split(['\n', '\r']).map(|line| line.replace(char::is_whitespace, "")).collect();
    let last_of = |pieces: Vec<String>| {
        let lines: Vec<&str> = pieces.iter().flat_map(|piece| lines_of(piece)).collect();
        (0..lines.len()).rev().find_map(|at| {
            [TD1, TD3, TD2].iter().find_map(|layout| layout.read(lines.get(at..at + layout.lines)?, today))
        })
    };
    [by_word, by_line].into_iter().filter_map(last_of).min_by_key(|zone| zone.bad_digits.len())
}

fn is_zone_char(c: char) -> bool {
    c.is_ascii_uppercase() || c.is_ascii_digit() || c == '<'
}

/// Nothing, if `piece` is no line of a zone; several, if its line breaks were lost.
fn lines_of(piece: &str) -> Vec<&str> {
    if !piece.chars().all(is_zone_char) || !(piece.contains('<') || piece.len() >= TD1.width) {
        return Vec::new();
    }
    match [TD1, TD2, TD3].iter().find(|layout| layout.lines * layout.width == piece.len()) {
        Some(Layout { lines, width, .. }) => {
            (0..*lines).filter_map(|line| piece.get(line * width..(line + 1) * width)).collect()
        }
        None => vec![piece],
    }
}

/// Nobody counts fillers right, so the longest run of them grows or shrinks to fit. The check digits judge the result.
fn fit(line: &str, width: usize, is_name: bool) -> Option<String> {
    if is_name {
        let name = line.trim_end_matches('<');
        return (name.len() <= width).then(|| format!("{name:<<width$}"));
    }
    if line.len() == width {
        return Some(line.to_owned());
    }
    let run = line.split(|c| c != '<').max_by_key(|run| run.len()).filter(|run| run.len() >= 3)?;
    let wanted = (run.len() + width).checked_sub(line.len())?;
    Some(line.replacen(run, &"<".repeat(wanted), 1))
}

/// Letters that text recognition takes for digits, where only a digit can stand.
fn as_digits(text: &str) -> String {
    text.replace(['O', 'Q', 'D'], "0").replace(['I', 'L'], "1").replace('Z', "2").replace('S', "5").replace('B', "8")
}

fn as_letters(text: &str) -> String {
    text.replace('0', "O").replace('1', "I").replace('5', "S").replace('8', "B").replace('<', " ").trim().to_owned()
}

impl Layout {
    fn read(&self, lines: &[&str], today: Date) -> Option<Zone> {
        let name_line = self.name.start / self.width;
        let fitted = lines.iter().enumerate().map(|(index, line)| fit(line, self.width, index == name_line));
        let mut zone: String = fitted.collect::<Option<_>>()?;
        let (expiry, last) = (self.birth + 8, self.composite.1);
        for range in [self.number + 9..self.number + 10, self.birth..self.birth + 7, expiry..expiry + 7, last..last + 1]
        {
            let digits = as_digits(zone.get(range.clone())?);
            digits.chars().all(|c| c.is_ascii_digit() || c == '<').then_some(())?;
            zone.replace_range(range, &digits);
        }
        let at = |start: usize, length: usize| zone.get(start..start + length).unwrap_or_default();
        let codes: &[char] = if self.format == Format::Td3 { &['P'] } else { &['I', 'A', 'C'] };
        // A document that never expires has fillers in the date's place, or a date that is none. An identity card may
        // also have one in the year 9999. On a passport, that is 1999.
        let is_permanent = matches!(at(expiry, 6), "<<<<<<" | "000000" | "999999")
            || (self.format != Format::Td3 && matches!(at(expiry, 6), "990101" | "991231"));
        if !zone.starts_with(codes)
            || !"MFX<".contains(at(self.birth + 7, 1))
            || (at(expiry, 7).contains('<') && !is_permanent)
        {
            return None;
        }

        let optional = zone.get(self.optional.clone())?;
        // On a card, a number of over nine characters goes on in the optional data, with its check digit at the end.
        let (number, number_digit) = match (at(self.number, 9), at(self.number + 9, 1)) {
            (head, "<") if self.format != Format::Td3 => {
                let rest = optional.split('<').next()?;
                let (tail, digit) = rest.split_at_checked(rest.len().saturating_sub(1))?;
                (format!("{head}{tail}"), digit)
            }
            (number, digit) => (number.to_owned(), digit),
        };
        let composite: String = self.composite.0.iter().filter_map(|range| zone.get(range.clone())).collect();
        let expiry_digit = at(expiry + 6, 1).replace('<', "0");
        let mut guarded = vec![
            ("documentNumber", number.as_str(), number_digit),
            ("birthDate", at(self.birth, 6), at(self.birth + 6, 1)),
            ("expiryDate", at(expiry, 6), &expiry_digit),
            ("composite", &composite, at(last, 1)),
        ];
        let personal_digit = as_digits(at(self.optional.end, 1)).replace('<', "0");
        if self.format == Format::Td3 {
            guarded.insert(3, ("personalNumber", optional, &personal_digit));
        }
        let name = zone.get(self.name.clone())?;
        let (surname, given_names) = name.split_once("<<").unwrap_or((name, ""));
        Some(Zone {
            format: self.format,
            code: as_letters(at(0, 2)),
            issuer: as_letters(at(2, 3)),
            nationality: as_letters(at(self.nationality, 3)),
            number: number.replace('<', " ").trim().to_owned(),
            surname: as_letters(surname),
            given_names: as_letters(given_names),
            is_name_cut: !name.ends_with('<'),
            birth: latest(at(self.birth, 6), today),
            expiry: latest(at(expiry, 6), Date { year: today.year + LONGEST_VALIDITY_YEARS, ..today })
                .filter(|_| !is_permanent),
            is_permanent,
            bad_digits: guarded
                .into_iter()
                .filter(|(_, text, digit)| !digit.starts_with(check_digit(text)))
                .map(|(part, ..)| part)
                .collect(),
        })
    }
}

/// `YYMMDD` has no century: this is the latest such date that is not after `limit`.
fn latest(digits: &str, limit: Date) -> Option<Date> {
    let part = |at: usize| digits.get(at..at + 2)?.parse::<u32>().ok();
    let date = Date { year: limit.year / 100 * 100 + part(0)?, month: part(2)?, day: part(4)? };
    Date::new(if date > limit { date.year.checked_sub(100)? } else { date.year }, date.month, date.day)
}
