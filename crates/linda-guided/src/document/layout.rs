//! A file's text as lines and cells, without its markup.

use linda_form::text::{collapse, fold, has_any, words};

use super::meaning::{Kind, Whose};
use super::sections::Zone;

/// The reading runs on the page's own thread, and a person's details are seldom further down.
const MOST_LINES: usize = 300;
const MOST_BYTES: usize = 16_000;
const LONGEST_LINE: usize = 2_000;
const MOST_DOCUMENTS: usize = 4;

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
    pub is_bullet: bool,
    /// It is the first row of a table.
    pub is_top_row: bool,
    pub is_indented: bool,
    pub follows_gap: bool,
    pub is_heading: bool,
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

    pub fn says(&self, phrases: &str) -> bool {
        has_any(&self.folded, phrases)
    }
}

/// The lines of each document in `text`, which may be an archive's. Quoted mail and a second contact are left out.
/// Also gives whether a document was too long to be read to its end.
pub fn documents(text: &str) -> (Vec<Vec<Line>>, bool) {
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains("\":");
    let (mut documents, mut lines) = (Vec::new(), Vec::<Line>::new());
    let (mut follows_gap, mut is_cut, mut parents) = (true, false, Vec::new());
    let (mut bytes, mut is_too_long) = (0, false);
    for (number, raw) in (1..).zip(text.lines()) {
        let raw = raw.get(..raw.floor_char_boundary(LONGEST_LINE)).unwrap_or_default();
        let trimmed = raw.trim();
        if !is_cut && !trimmed.is_empty() && (lines.len() >= MOST_LINES || bytes > MOST_BYTES) {
            (is_cut, is_too_long) = (true, true);
        }
        bytes += raw.len();
        if is_entry_name(trimmed) && documents.len() < MOST_DOCUMENTS {
            documents.push(std::mem::take(&mut lines));
            (is_cut, bytes) = (false, 0);
        } else if is_cut && (documents.len() == MOST_DOCUMENTS || !text.starts_with("# ")) {
            // Only an archive has a further document, and it starts with its first entry's name.
            break;
        } else if is_cut || trimmed.starts_with("## Page ") || trimmed == "## Contact 1" {
        } else if starts_quote(trimmed, &lines) {
            is_cut = true;
        } else if is_json {
            lines.extend(from_json(number, trimmed, &mut parents));
        } else if !trimmed.contains(char::is_alphanumeric) || trimmed.starts_with('>') {
            match lines.last_mut() {
                Some(last) if trimmed.starts_with('|') && trimmed.contains("---") => last.is_top_row = true,
                _ => follows_gap = true,
            }
        } else {
            lines.push(Line { follows_gap: std::mem::take(&mut follows_gap), ..from_markdown(number, raw) });
        }
    }
    documents.push(lines);
    for lines in &mut documents {
        join_name(lines);
        // Where every paragraph has an empty line after it, the gaps mean nothing.
        if lines.iter().all(|line| line.follows_gap) {
            lines.iter_mut().skip(1).for_each(|line| line.follows_gap = false);
        }
    }
    (documents, is_too_long)
}

/// A name in large type takes two lines.
fn join_name(lines: &mut Vec<Line>) {
    let [first, second, ..] = lines.as_mut_slice() else { return };
    let name = first.text.clone() + " " + &second.text;
    if first.word_count() + second.word_count() == 2
        && !name.contains(',')
        && super::names::person(&name, false).is_some()
        && !has_any(&fold(&name), "name|regards|thanks|cheers|best|sincerely")
    {
        *first = Line::new(first.number, vec![name]);
        lines.remove(1);
    }
}

fn is_entry_name(line: &str) -> bool {
    let extension = line.strip_prefix("# ").and_then(|name| name.rsplit_once('.')).map_or("", |(_, last)| last);
    !extension.is_empty() && has_any(extension, "pdf|docx|txt|md|csv|tsv|json|html|vcf|ics|xlsx|xls|ods|eml")
}

fn starts_quote(line: &str, above: &[Line]) -> bool {
    let folded = if line.len() < 200 && line.contains([':', '-']) { fold(line) } else { String::new() };
    let is_header = |line: &Line| line.text.contains(':') || line.is_indented;
    line == "## Contact 2"
        || (line.ends_with("wrote:")
            && (folded.starts_with("on ")
                || folded.contains(|c: char| c.is_ascii_digit())
                || line.contains('@')
                || line == "wrote:"))
        || (line.starts_with(['-', 'B']) && has_any(&folded, "original message|forwarded message"))
        || (folded.starts_with("from ")
            && line.contains(':')
            && above.iter().skip(1).any(|line| !is_header(line))
            && above.len() > 2
            && line.contains('@'))
        || (folded.starts_with("sent ") && line.contains(':') && above.len() > 4)
}

fn from_markdown(number: usize, raw: &str) -> Line {
    let trimmed = raw.trim();
    let is_bold = trimmed.starts_with("**") && trimmed.ends_with("**") && trimmed.matches("**").count() == 2;
    let unmarked = trimmed.trim_start_matches('#');
    let is_marked = is_bold || (unmarked.len() < trimmed.len() && unmarked.starts_with(' '));
    let body = if is_marked { unmarked } else { trimmed };
    let item = body.strip_prefix(['-', '*', '•', '–', '▪', '●']).filter(|rest| rest.starts_with(char::is_whitespace));
    let numbered = body.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok());
    let mut text = item
        .or(numbered.map(|(_, rest)| rest))
        .unwrap_or(body)
        .replace("](", " (")
        .replace("mailto:", "")
        .replace("tel:+", "+");
    for (mark, plain) in [("**", ""), ("__", ""), ("\\", ""), ("\t", "|"), ("   ", "|"), ("....", "|"), (" // ", "|")] {
        text = text.replace(mark, plain);
    }
    if text.contains('@') && text.matches(" - ").count() > 1 {
        text = text.replace(" - ", "|");
    }
    let is_row = trimmed.starts_with('|');
    let pieces = if is_row { text.trim().trim_start_matches('|').strip_suffix('|').unwrap_or(&text) } else { &text };
    let mut cells: Vec<String> = Vec::new();
    for piece in pieces.split(['|', '•', '·', '●', '▪', '◦', '⋅', '♦', '◆', '│']) {
        // Icons stand before many a phone number.
        let cell = collapse(
            piece
                .trim_start_matches(|c: char| !c.is_alphanumeric() && !"+([#$€£\"“-".contains(c))
                .trim_end_matches(['*', '_']),
        );
        match cells.last_mut() {
            Some(label) if !is_row && label.ends_with(':') && !cell.is_empty() => *label = label.clone() + " " + &cell,
            Some(label) if !is_row && piece.trim_start().starts_with(':') => *label = label.clone() + ": " + &cell,
            _ if is_row || !cell.is_empty() => cells.push(cell),
            _ => {}
        }
    }
    let is_indented = raw.starts_with([' ', '\t']);
    Line { is_marked, is_bullet: item.is_some(), is_indented, ..Line::new(number, cells) }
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
