//! The generated files are committed, so that a change to a public type shows in review.

#![cfg(feature = "types")]

#[test]
fn generated_files_match_the_rust_types() {
    for (path, content) in linda_core::types::generated_files() {
        let committed = std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(committed.replace("\r\n", "\n") == content, "{path} is out of date: run `npm run types`");
    }
}
