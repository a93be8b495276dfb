//! Telling a street, a flat, a postcode, a town and a region by their looks.

use super::Country;
use crate::date::month_named;
use crate::fold::{fold, has_any, narrow, squash};
use crate::regions;
use crate::text::Text;

pub(super) const UNITS: &str = "apt|apartment|suite|ste|unit|flat|floor|fl|room|building|bldg|level|ap|app|appt|apto|\
    appartement|etage|piso|andar|sala|wohnung|interno";
/// They end a street's name.
pub(super) const STREET_KINDS: &str = "street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|\
    square|sq|terrace|close|crescent|parkway|pkwy|highway|hwy|circle|loop|trail|broadway|gardens|row";
/// They start one, are part of its one word, or are as often part of a town's name.
const OTHER_STREET_KINDS: &str = "grove|hill|park|walk|mews|view|rise|green|quay|wharf|parade|plaza|alley|ter|cres|cir|\
    marg|rue|quai|chemin|impasse|calle|avenida|av|avda|paseo|carrer|carrera|via|viale|piazza|rua|praca|travessa|alameda|\
    ul|ulica|*strasse|*str|*straat|*weg|*platz|*gasse|*allee|*laan|*gracht|*gatan|*vagen|*vej|*gade|*veien|*damm|*ring|\
    *ufer";
pub(super) const COUNTIES: &str = "county|co|*shire|surrey|kent|essex|sussex|devon|cornwall|norfolk|suffolk|dorset|\
    somerset|cumbria|merseyside|west midlands|greater manchester|tyne and wear|northumberland|middlesex|fife";
/// Regions that the tables do not hold.
pub(super) const OTHER_REGIONS: &str = "gauteng|western cape|bavaria|bayern";
/// Enough to tell "Priya from London" from "Priya from Acme" most of the time.
const CITIES: &str = "london|paris|berlin|munich|munchen|hamburg|koln|frankfurt|stuttgart|madrid|barcelona|valencia|\
    sevilla|rome|milan|lisbon|lisboa|porto|lyon|marseille|toulouse|bordeaux|amsterdam|brussels|bruxelles|vienna|wien|\
    zurich|geneve|dublin|manchester|birmingham|liverpool|leeds|glasgow|edinburgh|stockholm|oslo|copenhagen|warsaw|\
    prague|toronto|calgary|edmonton|adelaide|vancouver|montreal|newyork|nyc|losangeles|sanfrancisco|sandiego|chicago|boston|seattle|austin|denver|\
    miami|atlanta|dallas|houston|sydney|melbourne|auckland|tokyo|osaka|seoul|beijing|shanghai|mumbai|delhi|bangalore|\
    dubai|istanbul|cairo|lagos|nairobi|capetown|saopaulo|riodejaneiro|buenosaires|bogota|東京|大阪|京都|横浜|名古屋|札幌|福岡";

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| narrow(c).is_ascii_digit())
}

/// Whether it is one of the few large cities that are known by name.
pub fn is_city(name: &str) -> bool {
    has_any(&squash(name), CITIES)
}

/// Whether it is a state, province or county. A short code counts only in capitals.
pub fn is_region(name: &str) -> bool {
    let folded = fold(name);
    let is_listed = |list: &str| list.split('|').any(|entry| entry == folded);
    let is_county = folded.ends_with("shire")
        || name.starts_with("Co. ")
        || folded.starts_with("county ")
        || (folded.len() > 3 && folded != "county" && is_listed(COUNTIES))
        || folded.ends_with(" sussex");
    let is_known = || {
        regions::is_state(name)
            || is_listed(OTHER_REGIONS)
            || Country::of("AU").region(name).is_some()
            || (name.len() > 3 && !is_city(name) && Country::of("IN").region(name).is_some())
    };
    is_county || (folded.len() < 30 && (name.len() > 3 || !name.contains(char::is_lowercase)) && is_known())
}

/// "Flat 2", "#4", "3rd floor", "2º B".
pub fn is_unit(piece: &str) -> bool {
    let folded = fold(piece);
    let mut words = folded.split(' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_numbered = has_any(first, UNITS) && (has_digit(second) || second.len() == 1);
    piece.starts_with('#')
        || piece.replace("nº", "").replace("Nº", "").contains(['º', 'ª'])
        || is_numbered
        || (has_digit(first) && has_any(second, UNITS))
}

/// Whether it is a street with a house number. With `is_expected`, a number and any name are enough.
pub fn is_street(piece: &str, is_expected: bool) -> bool {
    let text = fold(piece);
    let words: Vec<&str> = text.split(' ').collect();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.len() <= 5;
    let (first, last) = (words.first().copied().unwrap_or_default(), words.last().copied().unwrap_or_default());
    let has_kind = has_any(&text, STREET_KINDS) || has_any(&text, OTHER_STREET_KINDS);
    let is_date = words.iter().any(|word| month_named(word).is_some()) && is_number(last) && !has_kind;
    // Of "8001 Zürich" and "Oslo 0150" the number is a postcode.
    let is_short = |number: &str| is_number(number) && number.len() < 4;
    let is_plain = is_expected && (is_short(first) || is_short(last) || (is_number(first) && words.len() > 3));
    let has_number = is_number(first)
        || is_number(last)
        || (words.iter().take(2).any(|word| has_any(word, OTHER_STREET_KINDS))
            && words.iter().any(|word| is_short(word)));
    let is_locality = || {
        !is_number(first)
            && !is_house_number(last, piece)
            && !words.iter().any(|word| is_short(word) && !word.contains(char::is_alphabetic))
            && postcode_in(piece).is_some()
    };
    let is_numbered = has_number && (has_kind || is_plain) && !is_date && !is_locality();
    (has_any(&text, "po box|p o box|postfach") || is_numbered)
        && piece.contains(char::is_alphabetic)
        && words.len() <= 10
        && !piece.contains([':', '@', '+'])
}

/// At which of `words` a street starts, where other words stand before it with no comma: the number of "77 Wacker Dr",
/// or the first word of "Calle Mayor 12", "Hauptstraße 5" or "Berliner Straße 5".
pub fn street_start(words: &[&str]) -> Option<usize> {
    const LEADING: &str = "rue|calle|avenida|av|avda|paseo|carrer|carrera|via|viale|piazza|rua|praca|travessa|alameda";
    let number = words.iter().position(|word| has_digit(word))?;
    let (before, after) = words.split_at_checked(number)?;
    let is = |word: &str, kinds| has_any(&fold(word), kinds);
    if before.iter().any(|word| is(word, UNITS)) {
        return None;
    }
    let own = match before {
        _ if let Some(at) = before.iter().position(|word| is(word, LEADING)) => Some(at),
        [.., name, kind] if is(kind, "strasse|str|weg|platz|gasse|allee|damm|ring|ufer") => {
            return name.ends_with("er").then_some(number - 2);
        }
        [.., last] if last.len() > 6 && is(last, OTHER_STREET_KINDS) => Some(number - 1),
        [.., last] if is(last, STREET_KINDS) => return None,
        _ => None,
    };
    let has_kind = after.iter().any(|word| is(word, STREET_KINDS) || is(word, OTHER_STREET_KINDS));
    own.or(has_kind.then_some(number))
}

/// A street and its house number, whichever comes first. The number is empty if there is none.
pub fn split_house_number(line: &str) -> (&str, &str) {
    let is_number = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().filter(|c| c.is_alphabetic()).count() <= 1
    };
    let mut cuts = line
        .match_indices(' ')
        .filter_map(|(at, _)| line.split_at_checked(at))
        .map(|(head, tail)| (head.trim_end_matches(','), tail.trim()));
    let leading = cuts.clone().next().filter(|(number, _)| is_number(number)).map(|(number, street)| (street, number));
    leading.or_else(|| cuts.find(|(_, number)| is_number(number))).unwrap_or((line, ""))
}

/// Where the postcode that starts at `at` ends, going by its shape: "94107", "NW1 6XE", "1012 AB", "100-0005".
pub fn postcode_end(text: &Text, at: usize) -> Option<usize> {
    const SHAPES: &str = "9999|99999|999999|99999-9999|99999-999|99-999|9999-999|999-9999|999 99|a9a9a9|a9a 9a9|a9 9aa|\
        a99 9aa|aa9 9aa|aa99 9aa|a9a 9aa|aa9a 9aa|aa99aa|aa999aa|a999aa|aa9a9aa";
    if text.is_attached(at) && !text.gap(at).contains('-') && text.key(at.wrapping_sub(1)) != "〒" {
        return None;
    }
    let ends = (at + 1..=text.len().min(at + 7)).rev().filter(|end| !text.is_attached(*end));
    ends.into_iter().find(|end| {
        let written = text.slice(at..*end);
        let class = |c: char| match narrow(c) {
            '0'..='9' => '9',
            'a'..='z' | 'A'..='Z' => 'a',
            '−' | 'ー' | '‐' => '-',
            c => c,
        };
        let shape: String = written.chars().take(11).map(class).collect();
        let is_irish = shape.len() == 8
            && shape.strip_prefix("a99 ").is_some_and(|rest| rest.contains('9') && !rest.contains([' ', '-']));
        let needs_capitals = is_irish || shape == "9999 aa";
        SHAPES.split('|').any(|known| known == shape) || (needs_capitals && !written.contains(char::is_lowercase))
    })
}

/// Capitals and digits with nothing between them, as the postcode whose shape they have: `SW1A1AA` is `SW1A 1AA`.
pub fn shape_postcode(code: &str) -> Option<String> {
    if (4..=10).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(code.to_owned());
    }
    // Said aloud, a zero and an O are the same.
    let shaped = |shape: &str| {
        let mut given = code.chars();
        let spell = |class: char| match (class, if class == ' ' { ' ' } else { given.next()? }) {
            ('9', 'O') => Some('0'),
            ('a', '0') => Some('O'),
            ('9', c @ '0'..='9') | ('a', c @ 'A'..='Z') | (' ', c) => Some(c),
            _ => None,
        };
        shape.chars().map(spell).collect::<Option<String>>().filter(|_| shape.len() == code.len() + 1)
    };
    let shapes = ["a9 9aa", "a99 9aa", "aa9 9aa", "aa99 9aa", "a9a 9aa", "aa9a 9aa", "a9a 9a9", "9999 aa"];
    let changes = |shaped: &String| shaped.replace(' ', "").chars().zip(code.chars()).filter(|(a, b)| a != b).count();
    shapes.into_iter().filter_map(shaped).min_by_key(changes)
}

/// What stands before the first postcode in `piece`, the postcode, and what stands after it.
pub(super) fn postcode_in(piece: &str) -> Option<[&str; 3]> {
    let text = Text::english(Some(piece).filter(|piece| has_digit(piece))?);
    let (at, end) = (0..text.len().min(12)).find_map(|at| Some((at, postcode_end(&text, at)?)))?;
    Some([0..at, at..end, end..text.len()].map(|tokens| text.slice(tokens)))
}

/// Whether `number` is short enough for a house's. Four digits may be a postcode, unless `street` starts as "Rua" does.
pub fn is_house_number(number: &str, street: &str) -> bool {
    const KINDS: &str = "rua|avenida|av|avda|alameda|estrada|calle|carrera";
    let number = number.trim_start_matches("nº").trim_start_matches("Nº").trim_start();
    let has_kind = || fold(street).split(' ').next().is_some_and(|first| has_any(first, KINDS));
    number.starts_with(|c: char| c.is_ascii_digit()) && (number.len() < 4 || (number.len() == 4 && has_kind()))
}
