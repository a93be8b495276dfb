//! The code and the languages' files name kinds of word by strings, and must agree on them.

use std::collections::BTreeSet;
use std::fs;

use linda_text::Setting;

const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The string of each `constructor("…")` in a source file.
fn declared(path: &str, constructor: &str) -> BTreeSet<String> {
    let source = fs::read_to_string(format!("{CRATES}/{path}")).unwrap();
    source.split(&format!("{constructor}(\"")).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

/// What stands before and after the colon of each entry, in every language.
fn entries() -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for code in ["en", "de", "es", "fr", "pt", "ja", "ar"] {
        let file = fs::read_to_string(format!("{CRATES}/linda-text/languages/{code}.txt")).unwrap();
        for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', ' '])) {
            let (head, body) = line.split_once(':').unwrap();
            entries.push((head.to_owned(), body.to_owned()));
        }
    }
    entries
}

#[test]
fn each_term_in_the_code_has_words_and_each_in_the_files_is_in_the_code() {
    let terms = &declared("linda-text/src/term.rs", "Term") | &declared("linda-guided/src/terms.rs", "Term");
    let heads: BTreeSet<String> =
        entries().into_iter().map(|(head, _)| head).filter(|head| head != "settings").collect();
    let bare: BTreeSet<String> = heads.iter().map(|head| head.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(&bare - &terms, BTreeSet::new());
    assert_eq!(&(&terms - &bare) - &heads, BTreeSet::new());
    for topic in declared("linda-guided/src/words.rs", "Self") {
        assert!(heads.contains(&format!("topic {topic}")) || heads.contains(&format!("cue {topic}")), "{topic}");
    }
}

#[test]
fn each_setting_in_the_files_is_known() {
    for (_, names) in entries().iter().filter(|(head, _)| head == "settings") {
        for name in names.split(',').map(str::trim).filter(|name| *name != "extends-english") {
            assert!(Setting::named(name).is_some(), "{name}");
        }
    }
}
