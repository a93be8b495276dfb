//! A document's postal addresses, as facts.

use linda_guided::Role;
use linda_guided::document::{Source, Subject};
pub use linda_text::address::Piece;
use linda_text::address::{Country, find, is_city, is_region, is_street, is_unit, parse};
use linda_text::fold::{fold, has_any};
use linda_text::regions;

use crate::facts::Facts;
use crate::names::{is_department, is_job, is_organisation, is_proper};
use crate::places::{self, is_town};
use crate::sentence::cuts;
use crate::words::{self, DISCIPLINE, DURATION, REGION};

/// The role of a place's name that is not known to be the town's.
const DISTRICT: Role = Role::Other;

/// The pieces of one line. A postcode and its town may follow the street with no comma: "3 rue Haute 44000 Nantes".
pub fn pieces(text: &str, line: usize) -> Vec<Piece<'_>> {
    let is_digits = |code: &str| code.bytes().all(|byte| byte.is_ascii_digit());
    let is_code_and_town = |rest: &str| {
        rest.split_at_checked(5).is_some_and(|(code, town)| {
            is_digits(code) && town.strip_prefix(' ').is_some_and(|town| town.starts_with(char::is_uppercase))
        })
    };
    let mut pieces = Vec::new();
    for (piece, line) in linda_text::address::pieces(text, line) {
        // The country's letter before a postcode: "D-80636".
        let piece = ["D-", "F-"]
            .iter()
            .find_map(|mark| piece.strip_prefix(mark).filter(|rest| is_code_and_town(rest)))
            .unwrap_or(piece);
        match cuts(piece).take(12).find(|(street, rest)| is_code_and_town(rest) && street.contains(char::is_numeric)) {
            Some((street, town)) => pieces.extend([(street.trim_end_matches([' ', '-']), line), (town, line)]),
            // India writes "Pune - 411001".
            None => match piece.split_once(" - ").filter(|(_, code)| code.len() == 6 && is_digits(code)) {
                Some((town, code)) => pieces.extend([(town, line), (code, line)]),
                None => pieces.push((piece, line)),
            },
        }
    }
    // An address ends with its country, even where its postcode is written last.
    if let [.., country, code] = pieces.as_mut_slice()
        && is_digits(code.0)
        && regions::is_country(country.0)
        && !regions::is_state(country.0)
        && !is_city(country.0)
    {
        std::mem::swap(country, code);
    }
    pieces
}

pub struct Address {
    /// Each with the number of its line.
    parts: Vec<(Role, String, usize)>,
    /// How many pieces it took.
    pub length: usize,
}

impl Address {
    /// The address that `pieces` start with. With `is_stated` a label announces it, so it needs less to be believed.
    pub fn read(pieces: &[Piece], is_stated: bool) -> Option<Self> {
        if let Some(address) = Self::japanese(pieces) {
            return Some(address);
        }
        let is_cased = pieces.first()?.0.contains(char::is_uppercase) || pieces.first()?.0.len() <= 10;
        // Before a state and its ZIP code, a town may sound like a trade: "Cook Station, MO 65449".
        let before_zip = pieces.iter().zip(pieces.iter().skip(1)).find(|(_, next)| is_state_and_zip(next.0));
        let fits_town =
            |piece: &str| may_be_town(piece) || (before_zip.is_some_and(|(town, _)| town.0 == piece) && is_job(piece));
        let (address, length) =
            find(pieces, is_stated, &fits_town).filter(|(address, _)| is_cased && is_plausible(address, is_stated))?;
        let (units, mut districts): (Vec<&str>, Vec<&str>) = address.line2.split(", ").partition(|part| is_unit(part));
        let mut city = address.city.as_str();
        // Of "Headingley, Leeds" the town is the last. Outside Britain and India it may be an unknown region.
        let is_british = address.postcode.contains(' ') && address.postcode.contains(char::is_alphabetic);
        let is_code_first = pieces.iter().any(|(piece, _)| *piece == format!("{} {city}", address.postcode));
        let is_indian = address.postcode.len() == 6;
        let is_clear =
            districts.concat().is_empty() || is_british || is_indian || is_code_first || !address.region.is_empty();
        if !is_clear && !is_town(city) {
            districts.push(city);
            let before_region = districts.iter().rev().nth(1).filter(|_| words::has(city, &[REGION]));
            city = districts.iter().find(|name| is_town(name)).or(before_region).copied().unwrap_or_default();
            districts.retain(|name| *name != city);
        }
        let unit = units.join(", ");
        let named = [
            (Role::Street, address.line1.as_str()),
            (Role::Unit, &unit),
            (Role::City, city),
            (Role::State, &address.region),
            (Role::Postcode, address.postcode.trim_matches(['(', ')'])),
            (Role::Country, &address.country),
        ];
        let parts = named.into_iter().chain(districts.into_iter().map(|name| (DISTRICT, name)));
        let mut parts: Vec<(Role, &str)> = parts.filter(|(_, part)| !part.is_empty()).collect();
        let position = |(role, part): &(Role, &str)| {
            let mut holding = (0..length).zip(pieces).filter(|(_, (piece, _))| has_any(&fold(piece), &fold(part)));
            // A town's name may be in its street's too.
            if *role <= Role::Unit { holding.next() } else { holding.next_back() }.map_or(0, |(at, _)| at)
        };
        parts.sort_by_key(position);
        let with_line = |part: &(Role, &str)| Some((part.0, part.1.to_owned(), pieces.get(position(part))?.1));
        Some(Self { parts: parts.iter().filter_map(with_line).collect(), length })
    }

    /// The town that `text` is, with its region and country.
    pub fn locality(text: &str, line: usize) -> Option<Self> {
        let parts = places::locality(text)?.into_iter().map(|(role, name)| (role, name.to_owned(), line));
        Some(Self { parts: parts.collect(), length: 1 })
    }

    /// It runs from the prefecture down with no commas, after a postcode that may have a line of its own.
    fn japanese(pieces: &[Piece]) -> Option<Self> {
        let (first, line) = *pieces.first().filter(|(first, _)| first.contains(['〒', '都', '道', '府', '県']))?;
        let length = if first.contains(['都', '道', '府', '県']) { 1 } else { 2 };
        let written: Vec<&str> = pieces.iter().take(length).map(|(piece, _)| *piece).collect();
        let address =
            Some(parse(&written.join(" "))).filter(|found| !found.region.is_empty() && !found.city.is_empty())?;
        let parts = [
            (Role::Postcode, address.postcode),
            (Role::State, address.region),
            (Role::City, address.city),
            (Role::Street, address.line1),
            (Role::Unit, address.line2),
        ];
        let parts = parts.into_iter().filter(|(_, part)| !part.is_empty()).map(|(role, part)| (role, part, line));
        Some(Self { parts: parts.collect(), length })
    }

    pub fn has(&self, role: Role) -> bool {
        self.parts.iter().any(|(own, ..)| *own == role)
    }

    pub fn has_known_town(&self) -> bool {
        self.parts.iter().any(|(role, name, _)| *role == Role::City && is_town(name))
    }

    /// In "Senior Consultant, Deloitte, UK", what stands before the country is the employer.
    pub fn may_be_employer_after(&self, before: Option<&Piece>) -> bool {
        let ([(Role::City, name, line), (Role::Country, ..)], Some((title, title_line))) =
            (self.parts.as_slice(), before)
        else {
            return false;
        };
        line == title_line && is_job(title) && !is_town(name)
    }

    /// In "Campinas, São Paulo" it is the state, and in "Moema, São Paulo" the town.
    pub fn may_be_state_of(&self, before: Option<&Piece>) -> bool {
        let ([(Role::City, name, line)], Some((town, town_line))) = (self.parts.as_slice(), before) else {
            return false;
        };
        line == town_line && may_be_town(town) && Country::of("BR").region(name).is_some()
    }

    pub fn add_to(&self, facts: &mut Facts, source: Source) {
        for (role, value, line) in &self.parts {
            let subject = if *role == DISTRICT { Subject::named("district") } else { Subject::Role(*role) };
            facts.push(subject, value, Source { line: *line, ..source });
        }
        let place: Vec<&str> = self
            .parts
            .iter()
            .filter(|(role, ..)| matches!(role, Role::City | Role::State | Role::Country))
            .map(|(_, name, _)| name.as_str())
            .collect();
        if let Some((.., line)) = self.parts.iter().find(|(role, ..)| *role == Role::City) {
            facts.push(Subject::named("location"), &place.join(", "), Source { line: *line, ..source });
        }
    }
}

/// A number and some words may as well be an age or a year of study.
fn is_plausible(address: &linda_text::address::Address, is_stated: bool) -> bool {
    let is_age = address.line1.split_once(' ').is_some_and(|(_, unit)| words::is_all(unit, &[DURATION]));
    let is_alone = !address.line1.is_empty() && address.city.is_empty() && address.postcode.is_empty();
    let is_code = address.postcode.chars().all(|c| c.is_alphanumeric() || " -()".contains(c));
    let is_course = is_alone && words::ends_with(&address.line1, DISCIPLINE);
    // Most pairs of capitals are some country's code.
    let is_bare_code = |code: &String| code.len() == 2 && !is_region(code) && !places::is_country(code);
    let is_guess = address.line1.is_empty()
        && address.postcode.is_empty()
        && !is_town(&address.city)
        && [&address.region, &address.country].into_iter().any(is_bare_code);
    !is_age
        && (is_stated || !is_guess)
        && !is_course
        && is_code
        && (is_stated || !is_alone || is_street(&address.line1, false))
}

fn is_state_and_zip(piece: &str) -> bool {
    piece
        .split_once(' ')
        .is_some_and(|(state, zip)| regions::is_state(state) && zip.len() == 5 && zip.parse::<u32>().is_ok())
}

/// "Rua Humaitá" or "Baker Street", with no number.
pub fn names_street(name: &str) -> bool {
    let folded = fold(name);
    folded.split_once(' ').is_some_and(|(first, _)| has_any(first, "rua|rue|calle|avenida|av|travessa"))
        || folded.rsplit_once(' ').is_some_and(|(_, last)| has_any(last, "street|road|avenue|av|lane"))
}

/// By its shape alone.
pub fn may_be_town(piece: &str) -> bool {
    let name = piece.trim_end_matches(|c: char| c.is_ascii_digit());
    is_proper(piece)
        && piece.len() - name.len() <= 2
        && !name.contains(|c: char| c.is_ascii_digit() || "(/&".contains(c))
        && piece.split(' ').count() <= 4
        && !is_job(piece)
        && !names_street(piece)
        // A line may break between "Apt" and its number.
        && (piece.contains(' ') || !is_unit(&format!("{piece} 1")))
        && (!is_organisation(piece) || has_any(&fold(piece), "college station|college park|state college"))
        && !has_any(&fold(piece), "remote|hybrid|dear|present|citizen|citizenship|national|resident|available|native|fluent")
 && !is_department(piece)
}
