//! Countries, US states and Canadian provinces by their ISO 3166 codes and English names.

use std::sync::OnceLock;

use crate::text::squash;

/// A region a line: its codes, then its usual name, then other names, set apart by `|`.
const COUNTRIES: &str = include_str!("countries.txt");
const STATES: &str = include_str!("states.txt");

struct Region {
    line: &'static str,
    spellings: Vec<String>,
}

fn table() -> &'static [Region] {
    static TABLE: OnceLock<Vec<Region>> = OnceLock::new();
    let region = |line: &'static str| Region { line, spellings: line.split('|').map(squash).collect() };
    TABLE.get_or_init(|| COUNTRIES.lines().chain(STATES.lines()).map(region).collect())
}

fn named(text: &str) -> impl Iterator<Item = &'static Region> {
    let text = squash(text);
    table().iter().filter(move |region| region.spellings.contains(&text))
}

/// Every code and name, squashed, of every region that `text` can mean.
pub fn spellings(text: &str) -> Vec<String> {
    named(text).flat_map(|region| region.spellings.iter().cloned()).collect()
}

/// The usual names of the regions that `text` can mean: what to type into a list's search box.
pub fn names(text: &str) -> Vec<&'static str> {
    named(text).filter_map(|region| region.line.split('|').find(|spelling| spelling.len() > 3)).collect()
}

pub fn is_country(text: &str) -> bool {
    named(text).any(|region| region.line.as_bytes().get(6) == Some(&b'|'))
}

pub fn is_state(text: &str) -> bool {
    named(text).any(|region| region.line.as_bytes().get(6) != Some(&b'|'))
}
