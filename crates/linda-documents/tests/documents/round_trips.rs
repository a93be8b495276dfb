//! Random content, written as each format's standard says, is read back as it was.

use fastrand::Rng;
use linda_documents::docx;
use serde_json::Value;

use crate::{read, zip_of};

const ROUNDS: u64 = 300;

/// Full of every format's marks. It starts and ends with a letter, and its white space is single spaces.
fn awkward(random: &mut Rng) -> String {
    let pieces = [",", ";", ":", "|", "\"", "\\", "\\n", "=", "=41", "{", "]", "<", "&", " x", "é", "東", "😀", "END:"];
    let middle: String = (0..random.usize(..8)).map(|_| random.choice(pieces).unwrap()).collect();
    format!("a{middle}z")
}

#[test]
fn a_quoted_table_keeps_every_cell() {
    for seed in 0..ROUNDS {
        let random = &mut Rng::with_seed(seed);
        let (separator, width) = (random.choice([",", ";", "\t", "|"]).unwrap(), random.usize(2..6));
        let (mut saved, mut expected) = (format!("sep={separator}\n"), String::new());
        for row in 0..random.usize(1..6) {
            let cells: Vec<String> = (0..width).map(|_| awkward(random)).collect();
            let gap = random.choice([" ", "\n", "\r\n"]).unwrap();
            let quoted = cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\"").replace(' ', gap)));
            saved += &(quoted.collect::<Vec<_>>().join(separator) + random.choice(["\n", "\r\n", "\r"]).unwrap());
            expected.extend(cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))));
            expected += &if row == 0 { format!("|\n{}|\n", "| --- ".repeat(width)) } else { "|\n".into() };
        }
        assert_eq!(read(&saved, "a.csv"), expected, "{saved:?}");
    }
}

/// Escaped, and then folded anywhere or made quoted-printable.
fn content_line(name: &str, parts: &[&str], random: &mut Rng) -> String {
    let escape = |part: &&str| part.replace('\\', "\\\\").replace(',', "\\,").replace(';', "\\;").replace('\n', "\\n");
    let value = parts.iter().map(escape).collect::<Vec<_>>().join(";");
    if random.bool() {
        let fold = |letter| format!("{letter}{}", random.choice(["", "", "", "\r\n ", "\n\t"]).unwrap());
        return format!("{name}:{value}").chars().map(fold).collect::<String>() + "\r\n";
    }
    let encode = |byte| format!("{}={byte:02X}", random.choice(["", "", "=\r\n"]).unwrap());
    format!("{name};ENCODING=QUOTED-PRINTABLE:{}\r\n", value.bytes().map(encode).collect::<String>())
}

#[test]
fn a_card_and_a_calendar_keep_their_values_and_gain_no_label() {
    for seed in 0..ROUNDS {
        let random = &mut Rng::with_seed(seed);
        let [a, b] = [(); 2].map(|()| awkward(random));
        let two_lines = format!("{a}\nEmail: {b}");
        let card = [content_line("NOTE", &[&two_lines], random), content_line("N", &[&a, &b], random)].concat();
        assert_eq!(
            read(&format!("BEGIN:VCARD\r\n{card}END:VCARD"), "a.vcf"),
            format!("Last name: {a}\nFirst name: {b}\nNote: {a}\n  Email: {b}\n"),
            "{card:?}"
        );
        let event = content_line("SUMMARY", &[&two_lines], random);
        assert_eq!(
            read(&format!("BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n{event}END:VEVENT"), "a.ics"),
            format!("## Event\nSummary: {a}\n  Email: {b}\n"),
            "{event:?}"
        );
    }
}

fn json(depth: u8, random: &mut Rng) -> Value {
    let count = if depth == 0 { 0 } else { random.usize(..4) };
    match random.u8(..6) {
        0 | 1 => (0..count).map(|_| json(depth - 1, random)).collect(),
        2 | 3 => (0..count).map(|_| (awkward(random), json(depth - 1, random))).collect(),
        4 => (awkward(random) + random.choice(["", "\\", "[", "\n"]).unwrap()).into(),
        _ => random.i64(..).into(),
    }
}

#[test]
fn json_is_indented_as_a_parser_would_print_it() {
    for seed in 0..ROUNDS {
        let value = Value::Array(vec![json(4, &mut Rng::with_seed(seed))]);
        assert_eq!(read(&value.to_string(), "a.json"), format!("{value:#}\n"));
    }
}

/// Fails unless the words `w0.` to `w{count - 1}.` are all in `text`, once each, and `unseen` is not. Their order
/// may change: as in a browser, what is in a table and in no cell goes above it.
fn assert_words(text: &str, count: usize, markup: &str) {
    let mut found: Vec<usize> =
        text.split('w').skip(1).map(|rest| rest.split('.').next().unwrap().parse().unwrap()).collect();
    found.sort_unstable();
    assert_eq!(found, (0..count).collect::<Vec<_>>(), "{markup}");
    assert!(!text.contains("unseen"), "{markup}");
}

#[test]
fn unbalanced_html_keeps_the_words_that_it_shows() {
    let tags = "<table>|</table>|<tr>|<td>|<td>|<th colspan=3>|</td>|<li>|</li>|<h2>|</h2>|<p>|</div>|<br>|<dd>|<pre>|</pre>|\
        <script>unseen<p></script>|<div hidden><div></div>unseen</div>|<!-- unseen -->|<input type=hidden value=unseen>";
    let tags: Vec<&str> = tags.split('|').collect();
    for seed in 0..ROUNDS {
        let mut random = Rng::with_seed(seed);
        let mut page = "<html>".to_owned();
        for word in 0..30 {
            page.extend((0..random.usize(..4)).map(|_| *random.choice(&tags).unwrap()));
            page += &format!("w{word}.");
        }
        assert_words(&read(&page, "a.html"), 30, &page);
    }
}

#[test]
fn any_nesting_in_a_word_document_keeps_the_words_that_it_shows() {
    for seed in 0..ROUNDS {
        let mut random = Rng::with_seed(seed);
        let (mut xml, mut open) = (String::new(), Vec::new());
        for word in 0..30 {
            for _ in 0..random.usize(..4) {
                match open.pop_if(|_| random.u8(..5) < 2) {
                    Some(name) => xml += &format!("</{name}>"),
                    None => {
                        open.push(random.choice(["p", "tbl", "tr", "tc", "tc", "br", "hyperlink"]).unwrap());
                        xml += &format!("<{}>", open[open.len() - 1]);
                    }
                }
            }
            xml += random.choice(["", "<del><t>unseen</t></del>", "<r><vanish/><t>unseen</t></r>"]).unwrap();
            xml += &format!("<r><t>w{word}.</t></r>");
        }
        xml.extend(open.iter().rev().map(|name| format!("</{name}>")));
        assert_words(&docx::read(&zip_of(&[("word/document.xml", &xml)])).unwrap(), 30, &xml);
    }
}
