//! An address on one line or several, taken apart from its end: country, postcode, region, town, and then the street.

use super::parts::{
    COUNTIES, OTHER_REGIONS, STREET_KINDS, UNITS, has_digit, is_city, is_region, is_street, is_unit, street_start,
};
use super::{Address, Country};
use crate::fold::{collapse, fold, has_any, narrow};
use crate::regions::country_code;
use crate::token::is_kanji;

const MAX_CHARS: usize = 500;
const BEARINGS: &str = "n|s|e|w|nw|ne|sw|se";
const NATIONS_OF_GB: [&str; 4] = ["england", "scotland", "wales", "northern ireland"];
/// A postcode that fits its region tells these apart; the others are told by its shape alone.
const TOLD_BY_REGION: [&str; 6] = ["US", "AU", "BR", "IN", "MX", "JP"];
const TOLD_BY_POSTCODE: [&str; 3] = ["GB", "CA", "NL"];

/// Countries whose regions are written with no postcode too.
const TOLD_BY_NAME: [&str; 5] = ["US", "CA", "AU", "IN", "GB"];

/// The parts of an address as they are written. Nothing is added.
pub fn parse(text: &str) -> Address {
    as_written(pieces(text))
}

/// Like [`parse`], for a text that starts after the street.
pub(super) fn parse_locality(text: &str) -> Address {
    let mut pieces = pieces(text);
    pieces.insert(0, String::new());
    let mut address = as_written(pieces);
    let is_town_too = is_city(&address.city) || has_any(&fold(&address.city), "washington|quebec");
    // With no street before it, a lone name can be a region's.
    if address.region.is_empty() && is_region(&address.city) && !is_town_too {
        address.region = std::mem::take(&mut address.city);
    }
    address
}

fn as_written(mut pieces: Vec<String>) -> Address {
    let named = take_country(&mut pieces, None);
    let has_region = |code: &&str| {
        let region = parts(pieces.clone(), code).region;
        Country::of(code).region(&region).is_some() || (*code == "GB" && region.len() > 3)
    };
    let code = (named.as_ref().map(|(code, _)| *code))
        .or_else(|| looks_like(&pieces))
        .or_else(|| TOLD_BY_NAME.into_iter().find(has_region));
    Address { country: named.map(|(_, name)| name).unwrap_or_default(), ..parts(pieces, code.unwrap_or_default()) }
}

/// The parts of an address as the post wants them: the country's two-letter code, and the region's key, which the
/// postcode gives where the text has none.
///
/// The country is the one that `text` names, else `given`, else the one that it looks like, else `usual`.
pub fn split(text: &str, given: &str, usual: &str) -> Address {
    let mut pieces = pieces(text);
    let named = take_country(&mut pieces, country_code(given).or(country_code(usual))).map(|(code, _)| code);
    let code =
        named.or(country_code(given)).or_else(|| looks_like(&pieces)).or(country_code(usual)).unwrap_or_default();
    let (country, mut address) = (Country::of(code), parts(pieces, code));
    let by_postcode = || country.region_of(&country.postcode(&address.postcode).filter(|_| address.region.is_empty())?);
    if let Some(region) = country.region(&address.region).or_else(by_postcode) {
        address.region = region.key().to_owned();
    }
    address
}

fn pieces(text: &str) -> Vec<String> {
    let text: String = text.chars().take(MAX_CHARS).map(narrow).collect();
    let text = text.replace(" - ", ",").replace(" – ", ",");
    let pieces = text.split([',', ';', '\n', '\r', '、', '،']).map(|piece| set_apart(&collapse(piece)));
    let mut pieces: Vec<String> = pieces.filter(|piece| !piece.is_empty()).collect();
    if let Some(last) = pieces.last_mut() {
        last.truncate(last.trim_end_matches('.').len());
    }
    pieces
}

/// "Curitiba-PR", "Delhi-110001" and "CEP: 01.021-200" as a town, a region and a postcode are written elsewhere.
fn set_apart(piece: &str) -> String {
    let is_labelled =
        |(label, code): &(&str, &str)| has_any(&fold(label), "cep|pin|pincode") && label.len() <= 9 && has_digit(code);
    let code = piece.rsplit_once([':', ' ']).filter(is_labelled).map_or(piece, |(_, code)| code);
    if code.len() == 10 && code.find('.') == Some(2) && code.find('-') == Some(6) {
        return code.replace('.', "");
    }
    // India's "400 020".
    let is_triple = |digits: &str| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((head, last)) = code.rsplit_once(' ')
        && is_triple(last)
        && head.rsplit(' ').next().is_some_and(is_triple)
    {
        return [head, last].concat();
    }
    let is_joined = |(town, tail): &(&str, &str)| {
        let is_pin = tail.len() == 6 && tail.bytes().all(|byte| byte.is_ascii_digit());
        town.len() > 3 && town.ends_with(char::is_lowercase) && (is_pin || (tail.len() == 2 && is_capitals(tail)))
    };
    code.rsplit_once('-').filter(is_joined).map_or(code.to_owned(), |(town, tail)| format!("{town} {tail}"))
}

fn is_capitals(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_uppercase())
}

fn looks_like(pieces: &[String]) -> Option<&'static str> {
    let is_told = |code: &&str| {
        let (country, address) = (Country::of(code), parts(pieces.to_vec(), code));
        let in_region = |postcode: &str| country.region(&address.region).is_some_and(|region| region.has(postcode));
        let is_japanese = *code == "JP" && japanese(&pieces.join(" "), country, &mut Address::default()).is_some();
        is_japanese
            || country
                .postcode(&address.postcode)
                .is_some_and(|postcode| TOLD_BY_POSTCODE.contains(code) || in_region(&postcode))
    };
    TOLD_BY_REGION.into_iter().chain(TOLD_BY_POSTCODE).find(is_told)
}

fn code_of(name: &str) -> Option<&'static str> {
    country_code(name).or(NATIONS_OF_GB.contains(&fold(name).as_str()).then_some("GB"))
}

/// A short code counts only in capitals: "in" is not India.
pub(super) fn is_country(name: &str) -> bool {
    code_of(name).is_some()
        && (name.len() > 3 || !name.contains(char::is_lowercase) || has_any(&fold(name), "uk|usa|uae"))
}

/// Each way to cut `text` in two at a space, the longest tail first.
fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices([' ', '/']).filter_map(|(at, _)| Some((text.get(..at)?, text.get(at + 1..)?)))
}

/// Gives the country's code, and its name as written.
fn take_country(pieces: &mut Vec<String>, expected: Option<&str>) -> Option<(&'static str, String)> {
    let states = Country::of("US");
    let named = |text: &str| {
        let code = code_of(text)?;
        // "CA" and "Georgia" are states too, and most short codes are regions somewhere.
        let is_doubtful =
            states.region(text).is_some() || (text.len() <= 3 && !has_any(&fold(text), "us|usa|uk|gb|uae"));
        (!is_doubtful || expected == Some(code)).then_some(code)
    };
    let last = pieces.pop()?;
    if let Some(code) = named(&last).filter(|_| !pieces.is_empty()) {
        // A city state is its own town.
        pieces.extend(
            (code == "SG" && pieces.iter().all(|piece| piece.is_empty() || has_digit(piece))).then(|| last.clone()),
        );
        return Some((code, last));
    }
    // Only right after a postcode or in a line with no commas: "New Mexico" is not in Mexico.
    let may_end = |head: &str| {
        head.rsplit(' ').next().is_some_and(has_digit) || (pieces.is_empty() && !fold(head).ends_with("new"))
    };
    let found = cuts(&last).find_map(|(head, tail)| Some((head.to_owned(), named(tail).filter(|_| may_end(head))?)));
    // In "2311 Luxembourg" it is the town as well.
    let is_town = |head: &str| {
        !head.contains(char::is_alphabetic)
            && Country::of(found.as_ref().map_or("", |found| found.1)).regions.is_empty()
    };
    let keeps = found.as_ref().filter(|(head, _)| !is_town(head));
    pieces.push(keeps.map_or(last.clone(), |(head, _)| head.clone()));
    found.map(|(head, code)| (code, last.get(head.len() + 1..).unwrap_or_default().to_owned()))
}

fn parts(mut pieces: Vec<String>, code: &str) -> Address {
    let country = Country::of(code);
    let mut address = Address { country: code.to_owned(), ..Address::default() };
    if code == "JP" && japanese(&pieces.join(" "), country, &mut address).is_some() {
        return address;
    }
    let town_at = take_postcode(&mut pieces, country, &mut address);
    take_region(&mut pieces, town_at, country, &mut address);
    address.city = match town_at.filter(|at| *at < pieces.len()) {
        Some(at) => pieces.remove(at),
        None if pieces.len() > 1 => pieces.pop_if(|last| !is_unit(last) && !is_house_number(last)).unwrap_or_default(),
        None => pieces.first_mut().map(cut_town).unwrap_or_default(),
    };
    (address.line1, address.line2) = if code == "IN" { indian_street(pieces) } else { street(pieces) };
    address
}

/// Gives the place of the town, where that follows the postcode as in "10117 Berlin".
fn take_postcode(pieces: &mut Vec<String>, country: &Country, address: &mut Address) -> Option<usize> {
    // One that breaks the rules is still taken, so that the check can say what is wrong with it.
    let is_code_like = |text: &str| {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let is_british =
            text.contains(' ') && text.split(' ').all(|word| has_digit(word) && word.contains(char::is_alphabetic));
        (is_british || (digits >= 3 && !text.contains(' '))).then(|| text.to_ascii_uppercase())
    };
    let is_alone = pieces.len() == 1;
    let search = |read: &dyn Fn(&str) -> Option<String>| {
        pieces.iter().enumerate().rev().filter(|(at, _)| *at > 0 || is_alone).find_map(|(at, piece)| {
            let words: Vec<&str> = piece.split(' ').collect();
            // The first words of an address are a street and its number, however much that looks like a postcode.
            let first = if is_alone { 2 } else { 0 };
            let windows = (first + 1..=words.len())
                .rev()
                .flat_map(|end| [(end.saturating_sub(2).max(first), end), (end - 1, end)]);
            windows.into_iter().find_map(|(start, end)| {
                let (before, text, after) =
                    (words.get(..start)?.join(" "), words.get(start..end)?.join(" "), words.get(end..)?.join(" "));
                let is_number = before
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| has_any(&fold(word), UNITS) && fold(word) != "fl" || word == "Box");
                Some((at, before, (has_digit(&text) && !is_number).then(|| read(&text))??, after))
            })
        })
    };
    let (at, before, postcode, after) = search(&|text| country.postcode(text)).or_else(|| {
        search(&is_code_like).filter(|(at, before, code, after)| {
            let is_street = has_any(&fold(after), STREET_KINDS)
                || (before.is_empty() && after.is_empty() && *at == 1 && code.len() < 5);
            !is_street
        })
    })?;
    address.postcode = postcode;
    let before = if has_any(&fold(&before), "cp|c p|cep|pin") && before.len() <= 4 { String::new() } else { before };
    let town_at = (!after.is_empty()
        && (before.is_empty() || is_alone)
        && (before.is_empty() || country.region(&after).is_none()))
    .then_some(at + usize::from(!before.is_empty()));
    pieces.splice(at..=at, [before, after].into_iter().filter(|piece| !piece.is_empty()));
    town_at
}

fn take_region(pieces: &mut Vec<String>, town_at: Option<usize>, country: &Country, address: &mut Address) {
    let has_counties = matches!(address.country.as_str(), "GB" | "IE");
    let named = |text: &str| {
        let is_county = has_counties && has_any(&fold(text), COUNTIES);
        (is_county || country.region(text).is_some() || has_any(&fold(text), OTHER_REGIONS)).then(|| text.to_owned())
    };
    let Some(last) = pieces.pop() else { return };
    // "5 Main St, New York" names a town; "5 Main St Albany, New York" has one already.
    let has_town = match (town_at, pieces.as_slice()) {
        (Some(at), _) => at < pieces.len(),
        (None, [street]) => last.len() <= 3 || !cut_town(&mut street.clone()).is_empty(),
        (None, before) => before.last().is_some_and(|town| !has_digit(town)),
    };
    // A code that the country does not have is still meant as its region.
    let is_code = |text: &str| (2..=3).contains(&text.len()) && is_capitals(text);
    if let Some(region) = named(&last).or(is_code(&last).then(|| last.clone())).filter(|_| has_town) {
        address.region = region;
        return;
    }
    let found = cuts(&last).find_map(|(town, tail)| {
        if address.country.is_empty() && is_code(tail) && !pieces.is_empty() {
            return Some((town.to_owned(), tail));
        }
        let region = country.region(tail)?;
        // "Port Washington" is a town, and "Main St NE" a street.
        let is_meant = country
            .postcode(&address.postcode)
            .map_or(tail.len() <= 3 && !pieces.is_empty(), |postcode| tail.len() <= 3 || region.has(&postcode));
        (is_meant && country.region(&last).is_none() && !town.eq_ignore_ascii_case("new"))
            .then(|| (town.to_owned(), tail.trim_matches(['(', ')'])))
    });
    let (rest, region) = found.unwrap_or((last.clone(), ""));
    address.region = region.to_owned();
    pieces.push(rest);
}

/// Takes the town off the end of a line that has no commas.
fn cut_town(line: &mut String) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let is = |at: usize, list| words.get(at).is_some_and(|word| has_any(&fold(word), list));
    let number = words.iter().position(|word| has_digit(word));
    // A house's name may stand before the number.
    let end = match number.filter(|at| *at == 0 || street_start(&words) == number) {
        Some(at) => {
            (at + 2..words.len()).find(|at| is(*at, STREET_KINDS) || is(*at, "parade|pde|cres|esplanade|tce|hwy"))
        }
        None => number,
    };
    let mut end = end.map_or(words.len(), |at| at + 1);
    end += usize::from(is(end, BEARINGS));
    end += if is(end, UNITS) { 2 } else { usize::from(words.get(end).is_some_and(|word| word.starts_with('#'))) };
    let (street, town) = words.split_at_checked(end).unwrap_or((&words, &[]));
    let town = town.join(" ");
    *line = street.join(" ");
    town
}

fn is_house_number(piece: &str) -> bool {
    let is_plain =
        piece.starts_with(|c: char| c.is_ascii_digit()) && piece.chars().filter(|c| c.is_alphabetic()).count() <= 1;
    // "nº 45", and "s/n" for a house that has none.
    (is_plain && !is_unit(piece))
        || piece.eq_ignore_ascii_case("s/n")
        || piece.to_lowercase().starts_with("nº")
        || piece.starts_with("n°")
}

/// An Indian address runs from the flat and its building outwards, and its street often has no number.
fn indian_street(mut pieces: Vec<String>) -> (String, String) {
    let has_numbered_street = pieces.iter().any(|piece| is_house_number(piece) || is_street(piece, false));
    if has_numbered_street || pieces.len() < 3 || !pieces.first().is_some_and(|first| is_unit(first)) {
        return street(pieces);
    }
    let area = pieces.split_off(2);
    (pieces.join(", "), area.join(", "))
}

/// The piece with the house number is the first line, and all else the second.
fn street(mut pieces: Vec<String>) -> (String, String) {
    // Australians write "Unit 5/12 Smith St".
    let with_unit = pieces
        .first()
        .and_then(|first| first.split_once('/'))
        .filter(|(unit, rest)| is_unit(unit) && is_street(rest, false));
    if let Some(halves) = with_unit.map(|(unit, rest)| [unit.to_owned(), rest.trim().to_owned()]) {
        pieces.splice(..1, halves);
    }
    if let Some(at) = pieces.iter().take(2).position(|piece| is_house_number(piece)).filter(|_| pieces.len() > 1) {
        // In "14, 2nd Cross" the comma keeps two numbers apart.
        let needs_comma = pieces.get(1).is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
        let joined = pieces.drain(..2).collect::<Vec<_>>().join(if at == 0 && !needs_comma { " " } else { ", " });
        pieces.insert(0, joined);
    }
    // The text has no street.
    if let Some(rest) = pieces.strip_prefix(&[String::new()]) {
        return (String::new(), rest.join(", "));
    }
    let numbered = pieces.iter().position(|piece| has_digit(piece) && !is_unit(piece));
    let Some(at) = numbered.or(pieces.iter().position(|piece| !is_unit(piece))).or((!pieces.is_empty()).then_some(0))
    else {
        return Default::default();
    };
    let line = pieces.remove(at);
    let unit = cuts(&line).find(|(street, tail)| has_digit(street) && is_unit(tail) && !tail.contains(['º', 'ª']));
    pieces.splice(at..at, unit.map(|(_, unit)| unit.to_owned()));
    (unit.map_or(line.clone(), |(street, _)| street.to_owned()), pieces.join(", "))
}

/// In Japanese, an address runs from the prefecture down with no spaces.
fn japanese(text: &str, country: &Country, address: &mut Address) -> Option<()> {
    let found = country.regions.iter().filter_map(|region| Some((region.key(), text.split_once(region.key())?)));
    // "東京都府中市" has "京都府" in it. The prefecture of a large city is often left out.
    let by_postcode = || {
        let (code, rest) = text.split_at_checked(text.find(is_kanji)?)?;
        let region = country.region_of(&country.postcode(code.trim()).filter(|_| rest.contains(['市', '区']))?)?;
        Some((region.key(), (code, rest)))
    };
    let (region, (before, rest)) = found.min_by_key(|(_, (before, _))| before.len()).or_else(by_postcode)?;
    let rest = Some(rest.trim()).filter(|_| !before.contains(|c: char| c.is_ascii_alphabetic()))?;
    let ends: &[char] = if rest.contains('郡') && !rest.contains('市') { &['町', '村'] } else { &['市', '区'] };
    // "市川市" and "四日市市" have the word for a city in their names.
    let is_end = |(at, c): &(usize, char)| {
        *at > 0 && ends.contains(c) && !rest.get(at + c.len_utf8()..).is_some_and(|next| next.starts_with('市'))
    };
    let end = rest.char_indices().find(is_end).map_or(0, |(at, c)| at + c.len_utf8());
    // The ward of a large city is part of its name.
    let after = rest.get(end..)?;
    let ward = after
        .char_indices()
        .take(5)
        .find(|(at, c)| *at > 0 && *c == '区' && !after.get(..*at).is_some_and(|name| name.ends_with('地')));
    let (city, street) = rest.split_at_checked(
        end + ward
            .filter(|_| rest.get(..end).is_some_and(|city| city.ends_with('市')))
            .map_or(0, |(at, c)| at + c.len_utf8()),
    )?;
    let street = street.trim();
    // A building's name follows the last number of the block.
    let numbers = street.find(|c: char| c.is_ascii_digit()).unwrap_or(street.len());
    let building =
        street.get(numbers..)?.find(|c: char| !c.is_ascii_digit() && !"-−ー‐丁目番地号の条西東南北".contains(c));
    let (line1, line2) = street.split_at_checked(building.map_or(street.len(), |at| numbers + at))?;
    let line2 = line2.trim();
    let postcode = before.trim_matches(|c: char| !c.is_ascii_digit());
    address.postcode = country.postcode(postcode).unwrap_or(postcode.to_owned());
    (address.region, address.city, address.line1, address.line2) =
        (region.into(), city.into(), line1.into(), line2.into());
    Some(())
}
