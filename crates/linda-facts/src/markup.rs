//! One line of Markdown, with the HTML that people put in it, as the text that it shows.

use linda_guided::Role;
use linda_guided::document::{Meaning, Subject, is_in};
use linda_text::fold::has_any;

use crate::links::is_profile;

/// Tags that set two things apart on a line.
const SEPARATING_TAGS: &str = "br|div|p|li|td|th|span|small|dt|dd|time";
const ENTITIES: [(&str, &str); 12] = [
    // Pandoc hands this on to TeX, and CVs set their dates apart with it.
    ("\\hfill", "\t"),
    ("&nbsp;", " "),
    ("&ndash;", "–"),
    ("&mdash;", "—"),
    ("&middot;", "·"),
    ("&bull;", "•"),
    ("&emsp;", "\t"),
    ("&ensp;", " "),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

pub struct Plain {
    pub text: String,
    /// What was in bold, in italics or a link's text.
    pub emphases: Vec<String>,
}

/// `line_break` stands in for `<br>`.
pub fn plain(line: &str, line_break: &str) -> Plain {
    let mut emphases = Vec::new();
    let text = without_links(&without_tags(&without_emoji_code(&with_inline_links(line)), line_break), &mut emphases);
    let text = without_character_numbers(&without_emphasis(&text, &mut emphases));
    let text = ENTITIES.iter().fold(text, |text, (entity, letter)| text.replace(entity, letter));
    let text = text.replace(['\\', '\u{ad}', '\u{200b}', '\u{200e}', '\u{202a}', '\u{202c}'], "");
    Plain { text: text.replace(['\u{2010}', '\u{2011}'], "-").replace(" -- ", " – "), emphases }
}

/// The level of a line that is an HTML heading.
pub fn heading_level(line: &str) -> Option<u8> {
    line.strip_prefix("<h")?.get(..1)?.parse().ok().filter(|level| (1..=6).contains(level))
}

/// The target in a line that defines one: `[home]: https://…`.
pub fn defined_link(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix('[')?.split_once("]: ")?;
    let target = rest.split_whitespace().next()?.trim_matches(['<', '>']);
    (target.contains("://") || target.starts_with("mailto:")).then_some(target)
}

/// `[text][1]` as a link whose target is no address.
fn with_inline_links(text: &str) -> String {
    let mut pieces = text.split("][");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + "](" + &piece.replacen(']', ")", 1))
}

/// GitHub shows `:house:` as a picture.
fn without_emoji_code(line: &str) -> String {
    let is_code = |word: &&str| {
        let name = word.strip_prefix(':').and_then(|rest| rest.strip_suffix(':'));
        name.is_some_and(|name| name.len() > 1 && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)))
    };
    line.split(' ').filter(|word| !is_code(word)).collect::<Vec<_>>().join(" ")
}

/// `&#64;` and `&#x40;` as `@`.
fn without_character_numbers(line: &str) -> String {
    let character = |piece: &str| {
        let (number, rest) = piece.split_once(';')?;
        let code = number.strip_prefix('x').map_or(number.parse(), |hex| u32::from_str_radix(hex, 16));
        Some(format!("{}{rest}", char::from_u32(code.ok()?)?))
    };
    let mut pieces = line.split("&#");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + &character(piece).unwrap_or_else(|| format!("&#{piece}")))
}

fn without_tags(line: &str, line_break: &str) -> String {
    let (mut text, mut rest, mut target) = (String::new(), line, None);
    while let Some((before, (inner, after))) =
        rest.split_once('<').and_then(|(before, open)| Some((before, open.split_once('>')?)))
    {
        let name = inner.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default().to_ascii_lowercase();
        // An email address or a link may stand in the same brackets.
        let is_tag =
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        text.push_str(before);
        match name.as_str() {
            "br" => text.push_str(line_break),
            "b" | "strong" => text.push_str("**"),
            "a" if inner.starts_with('/') => text.extend(target.take().map(|target| format!("]({target})"))),
            "a" => {
                target = inner.split_once("href=").and_then(|(_, value)| value.split(['"', '\'']).nth(1));
                text.extend(target.map(|_| '['));
            }
            _ if is_in(&name, SEPARATING_TAGS) => text.push('\t'),
            _ if is_tag || inner.starts_with('!') => {}
            _ => text.extend(["<", inner, ">"]),
        }
        rest = after;
    }
    text + rest
}

fn without_links(line: &str, emphases: &mut Vec<String>) -> String {
    let (mut text, mut rest) = (String::new(), line);
    while let Some((before, (target, after))) =
        rest.split_once("](").and_then(|(before, open)| Some((before, open.split_once(')')?)))
    {
        text.push_str(before);
        let start = text.rfind('[').unwrap_or(text.len());
        let label = text.split_off(start);
        let label = label.trim_start_matches('[').trim();
        if text.ends_with('!') {
            text.pop();
        } else {
            text.push_str(&link(label, target.split(' ').next().unwrap_or_default()));
            emphases.push(label.trim_matches(['*', '_']).to_owned());
        }
        rest = after;
    }
    text + rest
}

/// A link gives its target where that is a way to reach someone, and otherwise its text.
fn link(label: &str, target: &str) -> String {
    let address = ["mailto:", "tel:"].iter().find_map(|scheme| target.strip_prefix(scheme));
    let is_web = target.starts_with("http") || target.starts_with("www.") || is_profile(target);
    let is_address_shown = label.contains('@') || label.chars().filter(char::is_ascii_digit).count() > 6;
    match address.and_then(|address| address.split('?').next()) {
        _ if is_address_shown && (address.is_some() || label.starts_with('+')) => label.to_owned(),
        Some(address) => address.to_owned(),
        None if is_web && is_profile(target) && !has_any(target, "*/company/*") => {
            // "[Sam Okoro](…)" is still a name.
            let is_name = crate::names::person(label, false).is_some();
            if is_name { format!("{label}\t{target}") } else { target.to_owned() }
        }
        None if is_web && label.len() > 2 && Meaning::of(label, false).subject == Subject::Role(Role::Url) => {
            format!("\tWebsite: {target}\t")
        }
        None if is_web && label.contains('.') && label.contains(char::is_lowercase) && target.contains(label) => {
            target.to_owned()
        }
        None => label.to_owned(),
    }
}

/// A mark counts at the edge of a word, so `a_b@example.com` keeps its own.
fn without_emphasis(line: &str, emphases: &mut Vec<String>) -> String {
    let letters: Vec<char> = line.chars().collect();
    let is_mark = |c: &char| matches!(c, '*' | '_' | '`');
    let (mut text, mut opened, mut at) = (String::new(), None, 0);
    for run in letters.chunk_by(|a, b| is_mark(a) && is_mark(b)) {
        let is_letter = |at: usize| letters.get(at).is_some_and(|c| c.is_alphanumeric());
        let is_inside = run.len() == 1 && is_letter(usize::wrapping_sub(at, 1)) && is_letter(at + 1);
        let is_blank = |at: usize| letters.get(at).is_some_and(|c| *c == ' ');
        if run == ['*'] && is_blank(usize::wrapping_sub(at, 1)) && is_blank(at + 1) {
            text.push('•');
        } else if is_inside || !run.iter().all(is_mark) {
            text.extend(run);
        } else if let Some(start) = opened.take() {
            emphases.extend(text.get(start..).map(|span: &str| span.trim().to_owned()));
        } else {
            opened = Some(text.len());
        }
        at += run.len();
    }
    text
}
