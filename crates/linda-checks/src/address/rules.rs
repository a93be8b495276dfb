//! What each country asks of an address.

use linda_form::text::{collapse, quote, squash};
use regex_lite::Regex;
use serde::Serialize;

use super::Address;
use crate::card::western;
use crate::{only, table};

const POSTCODES: &str = include_str!("../../data/postcodes.tsv");
const REGIONS: &str = include_str!("../../data/regions.tsv");
/// Elsewhere a region has more spellings than the table knows, so an unknown one is no fault.
const CLOSED_LISTS: [&str; 5] = ["US", "CA", "AU", "BR", "JP"];

pub(super) struct Country {
    /// Of Address, City, State and Zip.
    required: &'static str,
    pattern: Option<Regex>,
    prefix: &'static str,
    examples: &'static str,
    pub regions: Vec<Region>,
}

pub(super) struct Region {
    starts: &'static str,
    /// The one to write comes first.
    pub names: Vec<&'static str>,
}

impl Region {
    pub fn key(&self) -> &'static str {
        self.names.first().copied().unwrap_or_default()
    }

    pub fn has(&self, postcode: &str) -> bool {
        Regex::new(&format!("^({})", self.starts)).is_ok_and(|start| start.is_match(postcode))
    }
}

impl Country {
    pub fn new(code: &str) -> Self {
        let row = table(POSTCODES).find(|row| row.first() == Some(&code)).unwrap_or_default();
        let cell = |at: usize| row.get(at).copied().unwrap_or_default();
        let region = |row: Vec<&'static str>| match *row.as_slice() {
            [country, starts, names] if country == code => Some(Region { starts, names: names.split('|').collect() }),
            _ => None,
        };
        Self {
            required: if row.is_empty() { "AC" } else { cell(1) },
            pattern: Regex::new(&format!("^({})$", cell(2))).ok().filter(|_| !cell(2).is_empty()),
            prefix: cell(3),
            examples: cell(4),
            regions: table(REGIONS).filter_map(region).collect(),
        }
    }

    pub fn region(&self, name: &str) -> Option<&Region> {
        let name = squash(name);
        // Japanese lists often leave out the word for "prefecture".
        let is_it = |known: &&str| squash(known) == name || known.strip_suffix(['県', '都', '府']) == Some(&name);
        self.regions.iter().find(|region| region.names.iter().any(is_it))
    }

    /// The region of a postcode that can be in only one.
    pub fn region_of(&self, postcode: &str) -> Option<&Region> {
        only(self.regions.iter().filter(|region| region.has(postcode)))
    }

    /// `text` as the country writes it, if it is a postcode there.
    pub fn postcode(&self, text: &str) -> Option<String> {
        let pattern = self.pattern.as_ref()?;
        let typed = collapse(&western(text).to_ascii_uppercase().replace(['–', '−', 'ー', '‐'], "-").replace('〒', ""));
        let typed = typed.strip_prefix(self.prefix).unwrap_or(&typed).trim();
        let compact = typed.replace([' ', '-'], "");
        // Each example shows where the country puts its space or hyphen.
        let like = |example: &str| {
            let (at, mark) = example.rmatch_indices([' ', '-']).next()?;
            let (head, tail) = compact.split_at_checked(compact.len().checked_sub(example.len() - at - 1)?)?;
            let shaped = format!("{head}{mark}{tail}");
            (typed == compact || typed.replace([' ', '-'], mark) == shaped).then_some(shaped)
        };
        // Latvia's start with its code, which people leave out.
        let lead = self.examples.split_inclusive('-').next().filter(|lead| lead.starts_with(char::is_alphabetic));
        let others = [typed.to_owned(), format!("{}{typed}", lead.unwrap_or_default())];
        self.examples.split(',').filter_map(like).chain(others).find(|code| pattern.is_match(code))
    }
}

pub fn postcode(country: &str, text: &str) -> Option<String> {
    Country::new(country).postcode(text)
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The key of [`Address`].
    pub part: &'static str,
    /// `missing`, `format`, `unknown` or `mismatch`.
    pub code: &'static str,
    pub message: String,
}

pub fn check(address: &Address) -> Vec<Problem> {
    let Address { line1, city, region, postcode, country: code, .. } = address;
    let country = Country::new(code);
    let mut problems = Vec::new();
    let mut add = |part, code, message: String| problems.push(Problem { part, code, message });
    for (letter, part, value) in
        [('A', "line1", line1), ('C', "city", city), ('S', "region", region), ('Z', "postcode", postcode)]
    {
        if value.is_empty() && country.required.contains(letter) {
            add(part, "missing", format!("The {} is missing.", part.replace("line1", "street")));
        }
    }
    if code.is_empty() {
        add("country", "missing", "The country is not known, so its rules were not applied.".into());
    }
    let formed = country.postcode(postcode);
    if formed.is_none() && !postcode.is_empty() && country.pattern.is_some() {
        let example = country.examples.split(',').next().unwrap_or_default();
        add(
            "postcode",
            "format",
            format!("{} is not a postcode of {code}, where they look like {example}.", quote(postcode)),
        );
    }
    match (country.region(region), formed) {
        (None, _) if !region.is_empty() && CLOSED_LISTS.contains(&code.as_str()) => {
            add("region", "unknown", format!("{} is not a region of {code}.", quote(region)));
        }
        (Some(named), Some(postcode)) if !named.has(&postcode) => {
            let other =
                country.region_of(&postcode).map(|other| format!(", but in {}", other.key())).unwrap_or_default();
            add("postcode", "mismatch", format!("Postcodes like {postcode} are not in {}{other}.", named.key()));
        }
        _ => {}
    }
    problems
}
