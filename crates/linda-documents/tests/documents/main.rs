#![cfg(test)]

mod cards;
mod page;
mod robustness;
mod round_trips;
mod text;

use std::io::{Cursor, Write};

use linda_documents::Refusal;
use zip::write::SimpleFileOptions;

/// Knows Latin-1 by name, and takes the rest for UTF-8.
fn decode(bytes: &[u8], charset: &str) -> String {
    match charset {
        "ISO-8859-1" => bytes.iter().copied().map(char::from).collect(),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

fn try_read(content: &str, name: &str) -> Result<String, Refusal> {
    linda_documents::text::read(content, name, &decode, &|_, _| {}).map(|(_, text)| text)
}

fn read(content: &str, name: &str) -> String {
    try_read(content, name).unwrap()
}

fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
