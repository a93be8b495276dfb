//! A file's text as lines and cells, without its markup.

use linda_guided::Role;
use linda_guided::document::{Kind, Whose, degree};
use linda_text::fold::{collapse, fold, has_any, words};

use crate::links::is_profile;
use crate::sections::Zone;
use crate::sentence::contacts;
use crate::{cv, json_resume, letter, markup, names};

/// A person's details are seldom further down.
const MOST_LINES: usize = 300;
const MOST_BYTES: usize = 40_000;
const LONGEST_LINE: usize = 4_000;
/// Of a whole file, blank ones included.
const MOST_RAW_LINES: usize = 20_000;
const MOST_DOCUMENTS: usize = 4;

const BULLETS: [char; 16] = ['-', '*', '+', '•', '⋅', '∙', '–', '▪', '●', '◦', '○', '■', '➢', '►', '‣', '·'];

/// What sets things apart on a line, as a bar does.
const SEPARATORS: &str = "•·●▪◦⋅♦◆│｜∙⋄◇❖";

/// No name ends in one of these. "IN" and "DE" may be a state or a country.
const JOINING_WORDS: [&str; 13] = ["of", "OF", "the", "THE", "and", "AND", "&", "in", "for", "FOR", "de", "et", "und"];

/// How a line is set, from what stands out the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// A heading of Markdown, HTML or Word.
    Level(u8),
    Capitals,
    Bold,
    Plain,
}

#[derive(Default)]
pub struct Line {
    /// In the file, from 1.
    pub number: usize,
    pub text: String,
    /// `text` in lower case, with no accents or punctuation.
    pub folded: String,
    /// The pieces that bars, bullets or wide gaps set apart.
    pub cells: Vec<String>,
    /// A Markdown heading, all in bold, or the key of a JSON object.
    pub is_marked: bool,
    /// The level of a Markdown heading.
    pub level: Option<u8>,
    /// What is in bold, in italics or a link's text.
    pub emphases: Vec<String>,
    pub is_bullet: bool,
    /// It is a row of a table.
    pub is_row: bool,
    /// It is the first row of a table.
    pub is_top_row: bool,
    /// How many spaces it starts with.
    pub indent: usize,
    pub follows_gap: bool,
    pub is_heading: bool,
    /// It is known to hold nobody's name.
    pub is_nameless: bool,
    /// The nearest heading at or above it.
    pub heading: String,
    pub zone: Zone,
    pub whose: Whose,
    pub kind: Kind,
}

impl Line {
    pub fn new(number: usize, cells: Vec<String>) -> Self {
        let text = cells.join(" | ");
        Self { number, folded: fold(&text), text, cells, ..Self::default() }
    }

    pub fn word_count(&self) -> usize {
        self.text.split(' ').count()
    }

    pub fn is_indented(&self) -> bool {
        self.indent > 0
    }

    pub fn style(&self) -> Style {
        let is_capitals = self.text.contains(char::is_uppercase) && !self.text.contains(char::is_lowercase);
        match self.level {
            Some(level) => Style::Level(level),
            None if is_capitals && self.text.len() > 4 && !self.text.contains(char::is_numeric) => Style::Capitals,
            None if self.is_marked => Style::Bold,
            None => Style::Plain,
        }
    }

    /// Its text, if it has the shape of a heading.
    pub fn title(&self) -> Option<String> {
        let title = linda_text::only(self.cells.iter().filter(|cell| !cell.is_empty()))?.trim_end_matches([':', ' ']);
        // Designers space a heading's letters out.
        let is_spaced = title.split(' ').all(|word| word.chars().count() == 1);
        let is_title = (title.split(' ').count() <= 7 || is_spaced)
            && !title.contains([':', '：', '@'])
            && !title.ends_with(['.', ',']);
        is_title.then(|| if is_spaced { title.replace(' ', "") } else { title.to_owned() })
    }

    pub fn says(&self, phrases: &str) -> bool {
        has_any(&self.folded, phrases)
    }
}

/// The lines of each document in `text`, which may be an archive's. Quoted mail and a second contact are left out.
/// Also gives whether a document was too long to be read to its end.
pub fn documents(text: &str) -> (Vec<Vec<Line>>, bool) {
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains("\":");
    if is_json && let Some(lines) = json_resume::lines(text) {
        return (vec![lines], false);
    }
    let (mut documents, mut lines) = (Vec::new(), Vec::<Line>::new());
    let (mut follows_gap, mut is_cut, mut parents) = (true, false, Vec::new());
    // In a CV, a block quote only sets the contact details apart.
    let is_reply = !text.lines().take(MOST_LINES).any(|line| line.starts_with('#') && cv::is_section_name(line));
    let (mut bytes, mut is_too_long) = (0, false);
    let has_parts = text.starts_with("# ") || text.starts_with("From: ");
    let (shown, mut attribution) = (shown_lines(text), "");
    for (at, &(number, raw)) in shown.iter().enumerate() {
        let raw = raw.get(..raw.floor_char_boundary(LONGEST_LINE)).unwrap_or_default();
        let trimmed = raw.trim();
        if !is_cut && !trimmed.is_empty() && (lines.len() >= MOST_LINES || bytes > MOST_BYTES) {
            (is_cut, is_too_long) = (true, true);
        }
        bytes += raw.len();
        if is_entry_name(trimmed) && documents.len() < MOST_DOCUMENTS {
            documents.push(std::mem::take(&mut lines));
            (is_cut, bytes) = (false, 0);
        } else if is_cut && (documents.len() == MOST_DOCUMENTS || !has_parts) {
            // Only an archive or a mail has a further document.
            break;
        } else if is_cut || trimmed.starts_with("## Page ") || trimmed == "## Contact 1" || is_page_number(trimmed) {
        } else if trimmed == "## Contact 2" || letter::starts_quote(trimmed, &lines) {
            // A quote that is marked line by line may have the answer below it.
            let next = shown.iter().skip(at + 1).take(3).find(|(_, next)| !next.trim().is_empty());
            is_cut = !(is_reply && trimmed.ends_with(':') && next.is_some_and(|(_, next)| next.starts_with('>')));
            attribution = trimmed;
        } else if trimmed.contains(' ') && attribution.contains(trimmed) {
            // The quoted writer's signature has lost its marks.
            is_cut = true;
        } else if let Some(target) = markup::defined_link(trimmed) {
            lines.push(from_markdown(number, &format!("Link: {target}")));
        } else if is_json {
            lines.extend(from_json(number, trimmed, &mut parents));
        } else if !trimmed.contains(char::is_alphanumeric) || (trimmed.starts_with('>') && is_reply) {
            let is_underline = !follows_gap && trimmed.len() > 2 && trimmed.chars().all(|c| c == '=' || c == '-');
            match lines.last_mut() {
                Some(last)
                    if is_underline
                        && (cv::is_section_name(&last.text)
                            || (trimmed.starts_with('=') && last.title().is_some())) =>
                {
                    (last.is_marked, last.level) =
                        (true, last.level.or(Some(if trimmed.starts_with('=') { 1 } else { 2 })));
                    follows_gap = true;
                }
                Some(last) if trimmed.contains('|') && trimmed.contains("--") => last.is_top_row = true,
                _ => follows_gap = true,
            }
        } else if let Some(line) = Some(from_markdown(number, raw)).filter(|line| !line.folded.is_empty()) {
            lines.extend(split_margin_heading(Line { follows_gap: std::mem::take(&mut follows_gap), ..line }));
        }
    }
    documents.push(lines);
    for lines in &mut documents {
        drop_menu(lines);
        join_name(lines);
        lines.dedup_by(|line, above| join_wrapped(above, line));
        // Where every paragraph has an empty line after it, the gaps mean nothing.
        if lines.iter().all(|line| line.follows_gap) {
            lines.iter_mut().skip(1).for_each(|line| line.follows_gap = false);
        }
    }
    (documents, is_too_long)
}

/// The lines with their numbers, without what a Markdown page does not show, and with two columns one after the other.
fn shown_lines(text: &str) -> Vec<(usize, &str)> {
    let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines()).take(MOST_RAW_LINES).collect();
    let is_fence = |line: &(usize, &str)| matches!(line.1.trim_end(), "---" | "+++");
    let front_matter = lines.iter().skip(1).take(60).position(is_fence).filter(|_| {
        lines.first().is_some_and(is_fence) && lines.get(1).is_some_and(|(_, line)| line.contains([':', '=']))
    });
    for (_, line) in lines.iter_mut().take(front_matter.map_or(0, |length| length + 2)) {
        let (key, value) = line.split_once(" = ").or(line.split_once(':')).unwrap_or_default();
        *line = match key {
            "title" | "author" => Some(names::without_cv_title(value.trim().trim_matches(['"', '\''])))
                .filter(|name| names::person(name, false).is_some())
                .unwrap_or_default(),
            "name" | "email" | "phone" | "location" | "address" | "website" => line,
            _ if contacts(value).iter().any(|spot| spot.role != Role::Url || is_profile(&spot.value)) => value,
            _ => "",
        };
    }
    let mut hidden_until = None;
    lines.retain(|(_, line)| {
        let opened = [("<!--", "-->"), ("<style", "</style>"), ("<script", "</script>"), ("{%", "%}"), ("```", "```")]
            .into_iter()
            .find(|(start, _)| line.trim_start().starts_with(start));
        let Some(end) = hidden_until.or(opened.map(|(_, end)| end)) else { return true };
        hidden_until = Some(end).filter(|end| !line.contains(end));
        false
    });
    unfold_columns(lines)
}

/// Plain text that has two columns, told by a section's heading well to the right of another or of its text.
fn unfold_columns(lines: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let column_of = |line: &str| {
        let (left, right) = line.trim_end().rsplit_once("   ")?;
        let is_beside = cv::is_section_name(right) && cv::is_section_name(left.trim());
        is_beside.then(|| line.trim_end().chars().count() - right.trim_start().chars().count())
    };
    let Some(column) = lines.iter().take(MOST_LINES).find_map(|(_, line)| column_of(line)) else { return lines };
    // A line that runs across the gutter belongs to neither.
    let halves = |line: &'_ str| match line.char_indices().nth(column) {
        Some((at, _)) => line.get(..at).is_some_and(|left| left.ends_with("  ")).then_some(at),
        None => Some(line.len()),
    };
    let mut unfolded = Vec::new();
    for band in lines.chunk_by(|a, b| halves(a.1).is_some() == halves(b.1).is_some()) {
        let split = band.iter().map(|(number, line)| {
            (*number, halves(line).and_then(|at| line.split_at_checked(at)).unwrap_or((line, "")))
        });
        unfolded.extend(split.clone().map(|(number, (left, _))| (number, left)));
        if split.clone().any(|(_, (_, right))| !right.is_empty()) {
            unfolded.push((0, ""));
            unfolded.extend(split.map(|(number, (_, right))| (number, right)));
        }
    }
    unfolded
}

/// A section's heading may stand in the margin, beside its first line.
fn split_margin_heading(mut line: Line) -> Vec<Line> {
    if let Some((heading, rest)) = line.cells.first().and_then(|cell| run_in_heading(cell)) {
        let halves = [heading.to_owned(), rest.to_owned()];
        line.cells.splice(..1, halves);
    }
    let [heading, rest @ ..] = line.cells.as_slice() else { return vec![line] };
    let is_capitals = heading.len() > 4 && !heading.contains(char::is_lowercase);
    let is_beside_entry = rest.iter().any(|cell| cv::has_period(cell)) || (is_capitals && !line.is_row);
    if rest.is_empty() || line.is_bullet || !is_beside_entry || !cv::is_section_name(heading) || heading.ends_with(':')
    {
        return vec![line];
    }
    let first = Line { follows_gap: true, ..Line::new(line.number, vec![heading.clone()]) };
    vec![first, Line { emphases: line.emphases.clone(), ..Line::new(line.number, rest.to_vec()) }]
}

/// "PERSONAL INFORMATION Sam Okoro", where the margin is narrow. One word in capitals may be a firm's or an acronym.
fn run_in_heading(cell: &str) -> Option<(&str, &str)> {
    let capitals = cell.get(..cell.find(char::is_lowercase)?)?;
    let (heading, rest) = cell.split_at_checked(capitals.rfind(' ')?)?;
    let is_heading = heading.contains(' ') && heading.ends_with(char::is_uppercase) && cv::is_section_name(heading);
    is_heading.then(|| (heading, rest.trim_start()))
}

/// Makes one line of a headline that takes two, wherever on the page it stands.
pub fn join_headline(lines: &mut Vec<Line>, headline: &str) {
    let is_headline =
        |pair: &[Line]| matches!(pair, [first, second] if format!("{} {}", first.text, second.text) == headline);
    if let Some(at) = lines.windows(2).position(is_headline) {
        let number = lines.get(at).map_or(0, |line| line.number);
        lines.splice(at..at + 2, [Line { follows_gap: true, ..Line::new(number, vec![headline.to_owned()]) }]);
    }
}

/// Adds `line` to the one above if that breaks off within a word or a name. Gives whether it did.
fn join_wrapped(above: &mut Line, line: &Line) -> bool {
    // Dates that are set flush right take no part in it.
    let is_dated = matches!(above.cells.as_slice(), [_, dates] if cv::is_period(dates));
    let last = if is_dated { above.cells.first_mut() } else { above.cells.last_mut() };
    let ([rest], Some(last)) = (line.cells.as_slice(), last) else { return false };
    let last_word = last.rsplit(' ').next().unwrap_or_default();
    let first_word = rest.split([' ', ',']).next().unwrap_or_default();
    // A hyphen in or before an address is no break within a word.
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    let stem = last.strip_suffix('-').filter(|_| is_word(last_word.trim_end_matches('-')) && is_word(first_word));
    let joined = match stem {
        _ if line.is_bullet || line.is_marked || above.is_row => return false,
        _ if is_broken_address(last_word, first_word) && !rest.contains(':') => format!("{last}{rest}"),
        _ if line.follows_gap => return false,
        Some(stem) if rest.starts_with(char::is_lowercase) => format!("{stem}{rest}"),
        None if last.contains(' ') && JOINING_WORDS.contains(&last_word) => format!("{last} {rest}"),
        None if is_end_of_school(rest) && degree::starts(last) => format!("{last} {rest}"),
        _ => return false,
    };
    *last = joined;
    above.text = above.cells.join(" | ");
    above.folded = fold(&above.text);
    true
}

/// Whether it starts with words that are no school's whole name.
fn is_end_of_school(text: &str) -> bool {
    matches!(text.split(',').next(), Some("University" | "College" | "State University" | "Community College"))
}

/// Whether an email address or a link that a narrow column broke off after `head` goes on with `tail`.
fn is_broken_address(head: &str, tail: &str) -> bool {
    let is_email = |text: &str| contacts(text).iter().any(|spot| spot.role == Role::Email && spot.value == text);
    // With its last letter gone, ".com" is still a domain.
    let is_scrap = head.ends_with(".co") && tail == "m";
    let is_unfinished = head.contains('@') && (is_scrap || !is_email(head.trim_end_matches('.')));
    let is_open_link = head.contains('/') && head.contains('.') && (head.ends_with('-') || head.ends_with("/in/"));
    tail.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '.')
        && ((is_unfinished && !head.starts_with('@') && is_email(&format!("{head}{tail}")))
            || (is_open_link && contacts(tail).is_empty()))
}

/// A page's menu lists the headings below it.
fn drop_menu(lines: &mut Vec<Line>) {
    let is_item = |(at, line): (usize, &Line)| {
        line.is_bullet
            && lines.iter().skip(at + 1).any(|below| below.level.is_some() && below.folded == line.folded)
            && cv::is_section_name(&line.text)
    };
    let mut items = lines.iter().enumerate().map(is_item).collect::<Vec<_>>().into_iter();
    lines.retain(|_| items.next() == Some(false));
}

/// A name in large type takes two lines.
fn join_name(lines: &mut Vec<Line>) {
    let [first, second, ..] = lines.as_mut_slice() else { return };
    let name = first.text.clone() + " " + &second.text;
    if first.word_count() + second.word_count() == 2
        && !name.contains(',')
        && !cv::is_section_name(&second.text)
        && names::person(&name, false).is_some()
        && !has_any(&fold(&name), "name|regards|thanks|cheers|best|sincerely")
    {
        *first = Line { level: first.level, ..Line::new(first.number, vec![name]) };
        lines.remove(1);
    }
}

fn is_page_number(line: &str) -> bool {
    let numbers = line.strip_prefix("Page ").and_then(|rest| rest.split_once(" of "));
    numbers.is_some_and(|(own, last)| own.parse::<u8>().is_ok() && last.parse::<u8>().is_ok())
}

fn is_entry_name(line: &str) -> bool {
    let extension = line.strip_prefix("# ").and_then(|name| name.rsplit_once('.')).map_or("", |(_, last)| last);
    !extension.is_empty() && has_any(extension, "pdf|docx|txt|md|csv|tsv|json|html|vcf|ics|xlsx|xls|ods|eml")
}

fn from_markdown(number: usize, raw: &str) -> Line {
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
    let markup::Plain { mut text, emphases } = markup::plain(body, if is_row { ", " } else { "\t" });
    for (mark, plain) in [("mailto:", ""), ("tel:+", "+"), ("\u{3000}", " ")] {
        text = text.replace(mark, plain);
    }
    // A table's cells may be padded.
    for mark in ["\t", "   ", "....", "----", " // "] {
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
fn from_json(number: usize, line: &str, parents: &mut Vec<String>) -> Option<Line> {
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
