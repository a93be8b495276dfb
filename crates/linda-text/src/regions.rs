//! Countries, US states and Canadian provinces by their ISO 3166 codes and English names.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::fold::squash;

/// A region a line: its codes, then its usual name, then other names, set apart by `|`.
const COUNTRIES: &str = include_str!("../data/countries.txt");
const STATES: &str = include_str!("../data/states.txt");

/// The lines of the regions that `text` can mean.
fn named(text: &str) -> impl Iterator<Item = &'static str> {
    static BY_SPELLING: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
        let mut table = HashMap::<_, Vec<_>>::new();
        for line in COUNTRIES.lines().chain(STATES.lines()) {
            for spelling in line.split('|') {
                let lines = table.entry(squash(spelling)).or_default();
                lines.push(line);
                lines.dedup();
            }
        }
        table
    });
    BY_SPELLING.get(&squash(text)).into_iter().flatten().copied()
}

/// Every code and name, squashed, of every region that `text` can mean.
pub fn spellings(text: &str) -> Vec<String> {
    named(text).flat_map(|line| line.split('|').map(squash)).collect()
}

/// The usual names of the regions that `text` can mean: what to type into a list's search box.
pub fn names(text: &str) -> Vec<&'static str> {
    named(text).filter_map(|line| line.split('|').find(|spelling| spelling.len() > 3)).collect()
}

/// The two-letter code of the country that `text` means.
pub fn country_code(text: &str) -> Option<&'static str> {
    code(text, true)
}

/// The two-letter code of the state or province that `text` means.
pub fn state_code(text: &str) -> Option<&'static str> {
    code(text, false)
}

fn code(text: &str, is_country: bool) -> Option<&'static str> {
    named(text).find(|line| (line.as_bytes().get(6) == Some(&b'|')) == is_country)?.get(..2)
}

pub fn is_country(text: &str) -> bool {
    country_code(text).is_some()
}

pub fn is_state(text: &str) -> bool {
    state_code(text).is_some()
}
