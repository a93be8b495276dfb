//! Regular expressions for `grep`. They would nearly double the engine's size, so they are a module of their own that
//! exchanges only strings and numbers with it.

use linda_vfs::lines;
use regex::{Regex, RegexBuilder};
use wasm_bindgen::prelude::wasm_bindgen;

const MAX_COMPILED_BYTES: usize = 2_000_000;

#[wasm_bindgen]
pub struct Pattern(Regex);

#[wasm_bindgen]
impl Pattern {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &str) -> Result<Pattern, String> {
        RegexBuilder::new(pattern).size_limit(MAX_COMPILED_BYTES).build().map(Self).map_err(|error| error.to_string())
    }

    /// The numbers of the first `limit` lines that match.
    #[wasm_bindgen(js_name = matchingLines)]
    pub fn matching_lines(&self, text: &str, limit: usize) -> Vec<u32> {
        lines::matching(text, limit, &|line| self.0.is_match(line))
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn anchors_are_per_line_and_case_folds_beyond_ascii() {
        assert_eq!(Pattern::new(r"(?i)^école \d+$").unwrap().matching_lines("x\r\nÉCOLE 12\r\nécole", 9), [2]);
    }

    #[test]
    fn bad_and_huge_patterns_are_refused() {
        assert!(Pattern::new("(a").is_err());
        assert!(Pattern::new(r"(\w{100}){100}").is_err());
    }
}
