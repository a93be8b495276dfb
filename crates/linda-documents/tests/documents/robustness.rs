//! A panic would end the worker, and lose the reason.

use std::io::{Cursor, Write};

use linda_documents::archive::Archive;
use linda_documents::page::{Page, Run};
use linda_documents::{Kind, Refusal, docx, identify};
use zip::write::SimpleFileOptions;

use crate::try_read;

#[cfg(test)]
fn zip_of(name: &str, content: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn any_mix_of_syntax_is_read() {
    let pieces: Vec<&str> =
        "<table>~</table>~<tr>~<td colspan=255>~<li>~<h1>~<svg>~</svg>~<pre>~&#x0;~é~😀~\n~\n ~\t~,~;~:~\"~\\~=~=C3~\
        {~}~[~]~N~ADR~BDAY~DTSTART~BEGIN:VEVENT~END~;QUOTED-PRINTABLE~1990~T~-"
            .split('~')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for start in ["", "<html>", "BEGIN:VCARD\n", "BEGIN:VCALENDAR\nBEGIN:VEVENT\n"] {
        for _ in 0..1_000 {
            let text: String =
                [start].into_iter().chain((0..40).map(|_| pieces[random.usize(..pieces.len())])).collect();
            assert!(try_read(&text, "a.csv").is_ok(), "{text:?}");
        }
    }
}

#[test]
fn no_run_of_a_page_is_lost_or_repeated_wherever_it_lies() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut page = Page::default();
        for number in 0..60 {
            let (x, y) = (f32::from(random.u8(..4)) * 120.0, f32::from(random.u8(..90)) * 4.0);
            let (width, size) = (random.f32() * 130.0 - 5.0, random.f32() * 14.0);
            page.add_run(Run { text: format!("<{number}>"), x, y, width, size, turns: random.u8(..9) / 8 });
        }
        let text = page.text();
        assert!((0..60).all(|number| text.matches(&format!("<{number}>")).count() == 1), "{text}");
    }
}

#[test]
fn a_damaged_document_gives_its_text_or_a_refusal() {
    let whole = zip_of("word/document.xml", "<document><p><r><t>Hello</t></r></p></document>");
    assert_eq!((identify(&whole), docx::read(&whole)), (Ok(Kind::Docx), Ok("Hello\n".to_owned())));
    for index in 0..whole.len() {
        let mut changed = whole.clone();
        changed[index] ^= 0x55;
        assert!(docx::read(&changed).ok().is_none_or(|text| text == "Hello\n"), "byte {index}");
        assert_eq!(docx::read(&whole[..index]), Err(Refusal::Damaged), "{index} bytes");
    }
}

#[test]
fn an_entry_that_understates_its_size_is_not_unpacked() {
    let mut bytes = zip_of("a.txt", &"z".repeat(70_000));
    while let Some(at) = bytes.windows(4).position(|word| word == 70_000_u32.to_le_bytes()) {
        bytes[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    assert_eq!(Archive::open(bytes).unwrap().read(0), Err(Refusal::Damaged));
}
