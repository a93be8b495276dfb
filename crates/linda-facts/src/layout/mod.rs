//! A file's text as lines and cells, without its markup.

mod cells;
mod margin;
mod shown;
mod wrapping;

use std::mem::take;

use linda_guided::document::{Kind, Whose};
use linda_text::fold::{fold, has_any};

use self::cells::{BULLETS, from_json, from_markdown};
use self::shown::shown_lines;
pub use self::wrapping::{is_joining_word, join_headline};
use self::wrapping::{join_name, join_stacked_dates, join_wrapped};
use crate::sections::Zone;
use crate::{cv, json_resume, letter, markup};

/// A person's details are seldom further down.
const MOST_LINES: usize = 300;
const MOST_BYTES: usize = 40_000;
const LONGEST_LINE: usize = 4_000;
const MOST_DOCUMENTS: usize = 4;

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
        let mut line = Self { number, ..Self::default() };
        line.set_cells(cells);
        line
    }

    pub fn set_cells(&mut self, cells: Vec<String>) {
        self.text = cells.join(" | ");
        self.folded = fold(&self.text);
        self.cells = cells;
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
    let (shown, mut attribution, mut follows_bullet) = (shown_lines(text), "", false);
    for (at, &(number, raw)) in shown.iter().enumerate() {
        let raw = raw.get(..raw.floor_char_boundary(LONGEST_LINE)).unwrap_or_default();
        let trimmed = raw.trim();
        if !is_cut && !trimmed.is_empty() && (lines.len() >= MOST_LINES || bytes > MOST_BYTES) {
            (is_cut, is_too_long) = (true, true);
        }
        bytes += raw.len();
        if is_entry_name(trimmed) && documents.len() < MOST_DOCUMENTS {
            documents.push(take(&mut lines));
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
        } else if !trimmed.is_ascii() && trimmed.strip_prefix(BULLETS) == Some("") {
            follows_bullet = true;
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
            // A bullet that is centred on an entry stands between its lines.
            let is_bullet = line.is_bullet || (take(&mut follows_bullet) && line.cells.len() == 1);
            lines.push(Line { follows_gap: take(&mut follows_gap), is_bullet, ..line });
        }
    }
    documents.push(lines);
    for lines in &mut documents {
        margin::split_headings(lines);
        drop_menu(lines);
        join_name(lines);
        join_stacked_dates(lines);
        lines.dedup_by(|line, above| join_wrapped(above, line));
        // Where every paragraph has an empty line after it, the gaps mean nothing.
        if lines.iter().all(|line| line.follows_gap) {
            lines.iter_mut().skip(1).for_each(|line| line.follows_gap = false);
        }
    }
    (documents, is_too_long)
}

/// A page's menu lists the headings below it.
fn drop_menu(lines: &mut Vec<Line>) {
    let is_item = |(at, line): &(usize, &Line)| {
        line.is_bullet && lines.iter().skip(at + 1).any(|below| below.level.is_some() && below.folded == line.folded)
    };
    let items: Vec<(usize, &Line)> = lines.iter().enumerate().filter(is_item).collect();
    if items.iter().any(|(_, item)| cv::is_section_name(&item.text)) {
        let numbers: Vec<usize> = items.iter().map(|(_, item)| item.number).collect();
        lines.retain(|line| !numbers.contains(&line.number));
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
