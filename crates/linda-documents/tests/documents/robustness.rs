//! A panic would end the worker, and lose the reason.

use linda_documents::archive::Archive;
use linda_documents::page::{Page, Run};
use linda_documents::table::Table;
use linda_documents::{Kind, Refusal, docx, identify};

use crate::{read, try_read, zip_of};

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
            page.add_run(Run {
                text: format!("<{number}>"),
                x,
                y,
                width,
                size,
                font: random.u32(..3),
                turns: random.u8(..9) / 8,
            });
        }
        let text = page.text();
        assert!((0..60).all(|number| text.matches(&format!("<{number}>")).count() == 1), "{text}");
    }
}

#[test]
fn a_damaged_document_gives_its_text_or_a_refusal() {
    let whole = zip_of(&[("word/document.xml", "<document><p><r><t>Hello</t></r></p></document>")]);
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
    let mut bytes = zip_of(&[("a.txt", &"z".repeat(70_000))]);
    while let Some(at) = bytes.windows(4).position(|word| word == 70_000_u32.to_le_bytes()) {
        bytes[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    assert_eq!(Archive::open(bytes).unwrap().read(0), Err(Refusal::Damaged));
}

#[test]
fn a_long_label_does_not_multiply_a_card() {
    let card = format!("BEGIN:VCARD\na.X-ABLabel:{}\n{}", "z".repeat(20_000), "a.TEL:1\n".repeat(1_000));
    assert_eq!(read(&card, "a.vcf"), format!("Phone ({}): 1\n", "z".repeat(60)).repeat(1_000));
}

#[test]
fn a_part_is_read_once_however_its_name_is_spelled() {
    let header = |target| format!(r#"<Relationship Type="/header" Target="{target}"/>"#);
    let bytes = zip_of(&[
        ("word/document.xml", "<p><t>Body</t></p>"),
        ("word/_rels/document.xml.rels", &["B.xml", "a.xml", "b.XML"].map(header).concat()),
        ("word/a.xml", "<p><t>First</t></p>"),
        ("word/b.xml", "<p><t>Second</t></p>"),
    ]);
    assert_eq!(docx::read(&bytes).unwrap(), "First\n\nSecond\n\nBody\n");
}

#[test]
fn a_link_is_found_among_many_and_an_endless_one_is_left_out() {
    let link = |id: usize| {
        let path = if id == 7 { "z".repeat(3_000) } else { id.to_string() };
        format!(r#"<Relationship Id="r{id}" Target="https://example.com/{path}"/>"#)
    };
    let bytes = zip_of(&[
        ("word/document.xml", r#"<p><hyperlink id="r7"/><hyperlink id="r42"><t>Site</t></hyperlink></p>"#),
        ("word/_rels/document.xml.rels", &(0..500).rev().map(link).collect::<String>()),
    ]);
    assert_eq!(docx::read(&bytes).unwrap(), "Site\n\nLink: https://example.com/42\n(Some links are not listed.)\n");
}

#[test]
fn the_link_past_the_hundredth_is_left_out_with_a_notice() {
    let text_with = |links: usize| {
        let relation = |id| format!(r#"<Relationship Id="r{id}" Target="https://example.com/{id}"/>"#);
        let link = |id| format!(r#"<p><hyperlink id="r{id}"><t>Site</t></hyperlink></p>"#);
        let bytes = zip_of(&[
            ("word/document.xml", &(1..=links).map(link).collect::<String>()),
            ("word/_rels/document.xml.rels", &(1..=links).map(relation).collect::<String>()),
        ]);
        docx::read(&bytes).unwrap()
    };
    assert!(text_with(100).ends_with("Link: https://example.com/100\n"));
    assert!(text_with(101).ends_with("Link: https://example.com/100\n(Some links are not listed.)\n"));
}

#[test]
fn cells_may_come_from_right_to_left() {
    let mut table = Table::default();
    for (column, text) in [(2, "c"), (0, "a"), (2, "d"), (1, "b")] {
        table.add(0, column, text).unwrap();
    }
    assert_eq!(table.to_markdown().unwrap(), "| a | b | c d |\n| --- | --- | --- |\n");
}
