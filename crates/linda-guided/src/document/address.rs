//! A postal address, or only its town, over one or more lines.

use linda_form::regions;
use linda_form::text::{fold, has_any, squash};

use super::fact::{Facts, Source};
use super::meaning::Subject;
use super::names::{is_job, is_organisation, is_proper};
use crate::role::Role;
use crate::spot::postcode_end;
use crate::text::Text;
use crate::vocabulary::{CITIES, STREETS, STREETS_FIRST, UNITS, is_in};

const MORE_STREETS: &str =
    "grove|hill|park|walk|mews|view|rise|green|quay|wharf|parade|trail|loop|plaza|alley|ter|cres|cir|marg";
const STREET_ENDINGS: &str = "*strasse|*str|*straat|*weg|*platz|*gasse|*allee|*laan|*gracht|*gatan|*vagen|*vej|*gade|\
    *veien|*damm|*ring|*ufer|ul|ulica|av|carrer|viale|piazza|paseo|chemin|place|impasse";
/// Regions that `linda_form::regions` does not hold.
const REGIONS: &str = "nsw|vic|qld|tas|act|sa|new south wales|queensland|tasmania|western australia|south australia|\
    kent|essex|surrey|devon|cornwall|norfolk|suffolk|somerset|dorset|cumbria|merseyside|east sussex|west sussex|\
    west midlands|greater manchester|tyne and wear|northumberland|middlesex|fife|karnataka|maharashtra|tamil nadu|\
    telangana|kerala|gujarat|uttar pradesh|west bengal|haryana|rajasthan|punjab|gauteng|western cape|bavaria";

/// The role of a place's name that is not known to be the town's.
const DISTRICT: Role = Role::Other;

/// A piece between two commas or line ends, and its line's number.
pub type Piece<'a> = (&'a str, usize);

pub fn pieces(text: &str, line: usize) -> Vec<Piece<'_>> {
    // A comma beside a house number sets nothing apart: "14, Mill Road", "Calle Mayor, 12".
    let is_house =
        |part: &str| (1..4).contains(&part.trim().len()) && part.trim().starts_with(|c: char| c.is_ascii_digit());
    let is_cut = |at: &usize| {
        text.get(*at..)
            .and_then(|rest| rest.strip_prefix('('))
            .is_none_or(|aside| aside.split(')').next().is_some_and(regions::is_country))
    };
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in text.match_indices([',', ';', '(']).map(|(at, _)| at).filter(is_cut).chain([text.len()]) {
        let piece = text.get(start..end).unwrap_or_default();
        let next = text.get(end + 1..).and_then(|rest| rest.split(',').next());
        if next.is_none_or(|next| !is_house(piece) && (!is_house(next) || piece.contains(|c: char| c.is_ascii_digit())))
        {
            pieces.extend(
                Some((if piece.contains('(') { piece.trim() } else { piece.trim().trim_end_matches(')') }, line))
                    .filter(|(piece, _)| !piece.is_empty()),
            );
            start = end + 1;
        }
    }
    pieces
}

#[derive(Default)]
pub struct Address {
    parts: Vec<(Role, String, usize)>,
    /// How many pieces it took.
    pub length: usize,
}

impl Address {
    /// The address that `pieces` start with. With `is_stated` a label announces it, so it needs less to be believed.
    pub fn read(pieces: &[Piece], is_stated: bool) -> Option<Self> {
        let mut address = Self::default();
        // Names of places wait here until a region or postcode bears them out.
        let mut towns: Vec<Piece> = Vec::new();
        for (index, &(piece, line)) in pieces.iter().enumerate().take(9) {
            let is_early = towns.is_empty() && address.parts.iter().all(|(role, ..)| *role <= Role::Unit);
            if is_early && !address.has(Role::Unit) && is_unit(piece) {
                address.put(Role::Unit, piece, line);
            } else if is_early && !address.has(Role::Street) && is_street(piece, is_stated || has_postcode(pieces)) {
                address.put_street(piece, line);
            } else if address.put_locality(piece, line, &mut towns) {
            } else if is_town(piece) && !address.has(Role::City) && !address.has(Role::Country) && towns.len() < 3 {
                towns.push((piece, line));
                continue;
            } else {
                break;
            }
            address.length = index + 1;
        }
        // "Surulere, Lagos".
        if is_stated && towns.len() == 2 && towns.last().is_some_and(|(town, _)| is_in(&squash(town), CITIES)) {
            let (district, line) = towns.remove(0);
            address.put(DISTRICT, district, line);
            address.length += 1;
        }
        if let Some(&(town, line)) = towns.first().filter(|_| !address.has(Role::City)) {
            let is_beside_street = address.parts.iter().any(|(role, _, at)| *role == Role::Street && *at == line);
            if (towns.len() == 1 && (is_stated || is_beside_street)) || is_in(&squash(town), CITIES) {
                address.put(Role::City, town, line);
                address.length += 1;
            }
        }
        // A code needs a place beside it, and four digits need more than a word, or "Expo 2027" would be an address.
        let is_telling = |(role, part, _): &(Role, String, usize)| match role {
            Role::Street => true,
            Role::Postcode => part.len() > 4 && address.has(Role::City),
            Role::City => is_in(&squash(part), CITIES),
            Role::State | Role::Country => {
                address.parts.len() > 1 || (part.len() > 3 && part.contains(char::is_lowercase))
            }
            _ => false,
        };
        (!address.parts.is_empty() && (is_stated || address.parts.iter().any(is_telling))).then_some(address)
    }

    pub fn has(&self, role: Role) -> bool {
        self.parts.iter().any(|(own, ..)| *own == role)
    }

    fn put(&mut self, role: Role, value: &str, line: usize) {
        if !self.has(role) && !value.is_empty() {
            self.parts.push((role, value.to_owned(), line));
        }
    }

    /// "9 Elm Road Apt 4" holds a unit too.
    fn put_street(&mut self, piece: &str, line: usize) {
        let cut = piece
            .match_indices(' ')
            .filter_map(|(at, _)| piece.split_at_checked(at))
            .skip(1)
            .find(|(_, rest)| is_unit(rest.trim()));
        let (street, unit) = cut.unwrap_or((piece, ""));
        self.put(Role::Street, street, line);
        self.put(Role::Unit, unit.trim(), line);
    }

    /// Takes a piece with a postcode, region or country in it, and the town at its start or before it.
    fn put_locality(&mut self, piece: &str, line: usize, towns: &mut Vec<Piece>) -> bool {
        let text = Text::new(piece);
        let code = (0..text.len().min(8))
            .find_map(|at| Some(at..postcode_in(&text, at)?))
            .filter(|_| !self.has(Role::Postcode));
        let (before, after) = match &code {
            Some(code) => (text.slice(0..code.start), text.slice(code.end..text.len())),
            None => (piece.trim_end_matches('.'), ""),
        };
        let has_town = self.has(Role::City) || !towns.is_empty();
        let (mut town, mut state, mut country) = (before, "", "");
        if is_state(before)
            && !self.has(Role::State)
            && (has_town || !is_town_too(before))
            && !(self.has(Role::Postcode) && regions::is_country(before))
        {
            (town, state) = ("", before);
        } else if regions::is_country(before) && (before.len() > 3 || !before.contains(char::is_lowercase)) {
            (town, country) = (if before == "Singapore" { before } else { "" }, before);
        } else if let Some((name, last)) = before.rsplit_once(' ').filter(|(_, last)| last.len() <= 3 && is_state(last))
        {
            (town, state) = (name, last);
        }
        // "10115 Berlin".
        let is_code_first = before.is_empty() && !after.is_empty() && !regions::is_country(after);
        if is_code_first {
            town = after;
        } else if !after.is_empty() {
            country = after;
        }

        let is_telling = code.is_some() || !state.is_empty() || !country.is_empty();
        if !is_telling
            || self.has(Role::Country) && code.is_none()
            || !(town.is_empty() || is_town(town))
            || !(country.is_empty() || regions::is_country(country))
        {
            return false;
        }
        // Of "Headingley, Leeds" the town is the last. Elsewhere than in Britain the last may be a region that is unknown here.
        let is_british = code.as_ref().is_some_and(|code| code.len() == 2);
        let is_clear = towns.len() < 2 || is_british || !state.is_empty();
        let known = towns.iter().copied().find(|(town, _)| is_in(&squash(town), CITIES));
        let is_rival = !town.is_empty() && !towns.is_empty() && !is_code_first && !is_british && state.is_empty();
        let own = Some((town, line)).filter(|_| !town.is_empty() && !is_rival);
        let city = own.or(known).or(towns.last().copied().filter(|_| is_clear && !is_rival));
        for (name, line) in towns.drain(..).chain(Some((town, line)).filter(|_| !town.is_empty())) {
            let is_city = city.is_some_and(|(city, _)| city == name) && !self.has(Role::City);
            self.parts.push((if is_city { Role::City } else { DISTRICT }, name.to_owned(), line));
        }
        // "Berlin, DE" is not in Delaware.
        if code.is_some() || !is_in(state, "DE|IN|NL") {
            self.put(Role::State, state, line);
        }
        self.put(Role::Postcode, code.map_or("", |code| text.slice(code)), line);
        self.put(Role::Country, country, line);
        true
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

/// Adds Irish, Brazilian, Swedish and Japanese codes to those that a message is searched for.
fn postcode_in(text: &Text, at: usize) -> Option<usize> {
    let shape: String = text
        .slice(at..text.len().min(at + 2))
        .chars()
        .map(|c| {
            if c.is_ascii_digit() {
                '9'
            } else if c.is_ascii_uppercase() {
                'a'
            } else {
                c
            }
        })
        .collect();
    let (first, second) = shape.split_once(' ').unwrap_or((&shape, ""));
    let is_irish = first == "a99" && second.len() == 4 && second.chars().all(|c| "a9".contains(c));
    postcode_end(text, at)
        .or((is_irish || shape == "999 99").then_some(at + 2))
        .or(is_in(first, "99999-999|999-9999").then_some(at + 1))
}

fn has_postcode(pieces: &[Piece]) -> bool {
    pieces.iter().skip(1).take(4).any(|(piece, _)| {
        let text = Text::new(piece);
        text.len() < 7 && (0..text.len()).any(|at| postcode_in(&text, at).is_some())
    })
}

fn is_unit(piece: &str) -> bool {
    let text = fold(piece);
    let (first, last) = (text.split(' ').next().unwrap_or_default(), text.rsplit(' ').next().unwrap_or_default());
    let is_named =
        is_in(first, UNITS) || is_in(first, "level|room|building|bldg") || last == "floor" || piece.starts_with('#');
    is_named && text.split(' ').count() <= 3 && (text.contains(|c: char| c.is_ascii_digit()) || last.len() == 1)
}

/// With `is_expected`, a number and a name are enough.
fn is_street(piece: &str, is_expected: bool) -> bool {
    let text = fold(piece);
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.len() <= 5;
    let (first, last) = (text.split(' ').next().unwrap_or_default(), text.rsplit(' ').next().unwrap_or_default());
    let is_typed = [STREETS, MORE_STREETS, STREETS_FIRST, STREET_ENDINGS].iter().any(|kinds| has_any(&text, kinds));
    let is_date = text.split(' ').any(|word| linda_form::date::month_named(word).is_some()) && is_number(last);
    // Of "8001 Zürich" and "Oslo 0150" the number is a postcode.
    let is_short = |number: &str| is_number(number) && number.len() < 4;
    let is_plain =
        is_expected && (is_short(first) || is_short(last) || (is_number(first) && text.split(' ').count() > 3));
    let is_numbered = (is_number(first) || is_number(last)) && (is_typed || is_plain) && !is_date;
    let is_locality = !is_number(first) && (0..4).any(|at| postcode_in(&Text::new(piece), at).is_some());
    (has_any(&text, "po box|p o box") || (is_numbered && !is_locality))
        && text.split(' ').count() <= 8
        && piece.contains(char::is_uppercase)
        && !piece.contains([':', '@', '+'])
}

fn is_town(piece: &str) -> bool {
    let name = piece.trim_end_matches(|c: char| c.is_ascii_digit());
    is_proper(piece)
        && piece.len() - name.len() <= 2
        && !name.contains(|c: char| c.is_ascii_digit() || "(/&".contains(c))
        && piece.split(' ').count() <= 4
        && !is_job(piece)
        && (!is_organisation(piece) || has_any(&fold(piece), "college station|college park|state college"))
        && !has_any(&fold(piece), "remote|hybrid|dear|present")
}

fn is_state(name: &str) -> bool {
    let folded = fold(name);
    let is_known = regions::is_state(name) || is_in(&folded, REGIONS);
    let is_county = folded.ends_with("shire") || name.starts_with("Co. ") || folded.starts_with("county ");
    is_county || (is_known && (name.len() > 3 || !name.contains(char::is_lowercase)))
}

fn is_town_too(state: &str) -> bool {
    is_in(&squash(state), "newyork|washington|quebec|georgia")
}
