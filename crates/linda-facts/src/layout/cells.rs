//! One line of Markdown, plain text or JSON as its cells.

use linda_text::fold::{collapse, words};

use super::Line;
use crate::{cv, markup, names};

pub const BULLETS: [char; 22] =
    ['⋆', '▸', '✔', '✓', '➤', '→', '-', '*', '+', '•', '⋅', '∙', '–', '▪', '●', '◦', '○', '■', '➢', '►', '‣', '·'];

/// What sets things apart on a line, as a bar does.
const SEPARATORS: &str = "•·●▪◦⋅♦◆│｜∙⋄◇❖";

pub fn from_markdown(number: usize, raw: &str) -> Line {
    // Pandoc starts a definition with a colon or a tilde.
    let trimmed =
        raw.trim().trim_start_matches(['>', ' ']).trim_start_matches(": ").trim_start_matches("~ ").trim_start();
    let is_row = trimmed.starts_with('|');
    let item = trimmed
        .strip_prefix(BULLETS)
        .filter(|rest| !rest.trim_start().starts_with(char::is_numeric) || !trimmed.starts_with('+'))
        .filter(|rest| {
            rest.starts_with(char::is_whitespace)
                || (!trimmed.starts_with(|c: char| c.is_ascii()) && !trimmed.starts_with('–'))
        });
    let numbered = trimmed.split_once(". ").filter(|(number, rest)| {
        number.parse::<u8>().is_ok()
            && !rest.starts_with(char::is_numeric)
            && !cv::has_period(&trimmed.chars().take(20).collect::<String>())
    });
    let body = item.or(numbered.map(|(_, rest)| rest)).unwrap_or(trimmed).trim_start();
    let unmarked = body.trim_start_matches('#');
    let hashes = u8::try_from(body.len() - unmarked.len())
        .ok()
        .filter(|count| *count > 0 && (unmarked.starts_with(' ') || *count > 1));
    let level = hashes.or(markup::heading_level(body));
    let body = if hashes.is_some() { unmarked.trim_end_matches('#') } else { body };
    let is_bold = ["**", "__"]
        .iter()
        .any(|mark| body.starts_with(mark) && body.ends_with(mark) && body.matches(mark).count() == 2);
    // The table at the top of a page may hold a name on two lines.
    let is_split_name = || {
        let name = body.split('|').nth(1).unwrap_or_default().trim();
        !name.contains(' ') && name.contains("<br>") && names::person(&name.replace("<br>", " "), false).is_some()
    };
    let body = if is_row && number <= 3 && is_split_name() { &body.replacen("<br>", " ", 1) } else { body };
    // A bar within a cell is escaped.
    let body = &body.replace("\\|", if is_row { "," } else { "|" });
    let markup::Plain { mut text, emphases } = markup::plain(body, if is_row { ", " } else { "\t" });
    for (mark, plain) in [("mailto:", ""), ("tel:+", "+"), ("\u{3000}", " ")] {
        text = text.replace(mark, plain);
    }
    if let Some(at) = cv::run_on_dates(&text) {
        text.insert(at, '\t');
    }
    // A table's cells may be padded.
    for mark in ["\t", "   ", "....", ". . . ", "----", " // "] {
        text = text.replace(mark, if is_row { " " } else { "|" });
    }
    if text.contains('@') && text.matches(" - ").count() > 1 {
        text = text.replace(" - ", "|");
    }
    let inner = text.trim().strip_prefix('|').map(|inner| inner.strip_suffix('|').unwrap_or(inner));
    let pieces = inner.filter(|_| is_row).unwrap_or(&text);
    let mut cells: Vec<String> = Vec::new();
    for piece in pieces.split(|c| c == '|' || (!is_row && SEPARATORS.contains(c))) {
        let piece = piece
            .trim_start_matches(|c| c == ' ' || SEPARATORS.contains(c))
            .replace(|c| SEPARATORS.contains(c), ",")
            .replace(" ,", ",");
        // Icons stand before many a phone number.
        let cell = collapse(
            piece
                .trim_start_matches("--")
                .trim_start_matches("- ")
                .trim_start_matches(|c: char| {
                    let is_text = c.is_alphanumeric() && !"²³¹¼½¾".contains(c);
                    !(is_text || "+([#$€£\"“-〒@".contains(c) || c == '.' && piece.contains(".NET"))
                })
                .trim_end_matches(['*', '_']),
        );
        // A site generator would put something else here.
        let cell = if ["{{", "}}", "{%"].iter().any(|mark| piece.contains(mark)) { String::new() } else { cell };
        match cells.last_mut() {
            Some(label) if !is_row && label.ends_with(':') && !cell.is_empty() => *label = label.clone() + " " + &cell,
            Some(label) if !is_row && piece.trim_start().starts_with(':') => *label = label.clone() + ": " + &cell,
            _ if is_row || !cell.is_empty() => cells.push(cell),
            _ => {}
        }
    }
    let indent = raw.len() - raw.trim_start_matches([' ', '\t']).len();
    let is_marked = is_bold || level.is_some();
    Line { is_marked, level, emphases, is_bullet: item.is_some(), is_row, indent, ..Line::new(number, cells) }
}

/// A line of indented JSON. The key of an object is a heading, and so is the return to its parent.
pub fn from_json(number: usize, line: &str, parents: &mut Vec<String>) -> Option<Line> {
    let (key, value) = line.split_once("\":").map_or((String::new(), line), |(key, value)| (words(key), value.trim()));
    let value = value.trim_end_matches(',');
    let is_marked = matches!(value, "{" | "[" | "}" | "]");
    let text = match value {
        "{" | "[" => {
            let inherited = parents.last().cloned().unwrap_or_default();
            parents.push(collapse(&(inherited + " " + &key)));
            parents.last().cloned().filter(|heading| !heading.is_empty())?
        }
        "}" | "]" => {
            parents.pop();
            parents.last().cloned().filter(|heading| !heading.is_empty()).unwrap_or_else(|| "details".to_owned())
        }
        _ if key.is_empty() || matches!(value, "null" | "[]" | "{}") => return None,
        _ => {
            key + ": "
                + &serde_json::from_str::<serde_json::Value>(value)
                    .ok()
                    .map(|json| json.as_str().map_or(value.to_owned(), collapse))?
        }
    };
    Some(Line { is_marked, ..Line::new(number, vec![text]) })
}
