//! Saved pages and emails, as the text that they show. Nothing is loaded or run.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::flow::Flow;
use crate::{Refusal, is_year, starts_with_ignoring_case};

const UNSEEN: [&str; 8] = ["script", "style", "template", "noscript", "svg", "iframe", "datalist", "xml"];
/// These are honoured when they are hidden. Others may lack an end tag, and would then hide all the rest.
const CONTAINERS: [&str; 9] = ["div", "span", "section", "nav", "aside", "table", "ul", "form", "dialog"];
const BLOCKS: [&str; 24] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "caption",
    "center",
    "details",
    "div",
    "dl",
    "fieldset",
    "figcaption",
    "figure",
    "footer",
    "form",
    "header",
    "hr",
    "legend",
    "main",
    "nav",
    "ol",
    "p",
    "section",
    "title",
    "ul",
];

pub(super) fn is_document(text: &str) -> bool {
    let mut rest = text;
    // An XML declaration or a comment may come first.
    while let Some((_, end)) = [("<?", "?>"), ("<!--", "-->")].into_iter().find(|(start, _)| rest.starts_with(start)) {
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    ["<!doctype html", "<html", "<head>", "<body", "<meta "].iter().any(|start| starts_with_ignoring_case(rest, start))
}

pub(super) fn is_fragment(text: &str, is_named_so: bool) -> bool {
    let first = text.strip_prefix('<').and_then(|rest| rest.split([' ', '>', '\n']).next()).unwrap_or_default();
    let first = first.to_ascii_lowercase();
    let starts_so =
        ["div", "p", "table", "ul", "section", "article"].contains(&first.as_str()) || heading_level(&first).is_some();
    starts_so || is_named_so && ["</", "<br", "<BR"].iter().any(|mark| text.contains(mark))
}

pub(super) fn read(html: &str) -> Result<String, Refusal> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.open(&String::from_utf8_lossy(&tag.name), &tag),
            Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.flow.finish()
}

#[derive(Default)]
struct Reader {
    flow: Flow,
    /// The element that is passed over, and how many of its name are open.
    skipped: Option<(String, usize)>,
    is_preformatted: bool,
    is_in_unchosen_option: bool,
    /// An element has started since the last text.
    is_at_element: bool,
}

impl Reader {
    fn open(&mut self, name: &str, tag: &StartTag<()>) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth += usize::from(skipped == name && !tag.self_closing);
            return;
        }
        self.is_at_element = true;
        let get = |key: &str| tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let is_hidden =
            || get("hidden").is_some() || get("style").is_some_and(|css| css.replace(' ', "").contains("display:none"));
        match name {
            _ if UNSEEN.contains(&name) || CONTAINERS.contains(&name) && is_hidden() => {
                self.skipped = (!tag.self_closing).then(|| (name.to_owned(), 1));
            }
            "table" => self.flow.open_table(),
            "tr" => self.flow.open_row(),
            "td" | "th" => {
                self.flow.open_cell();
                self.flow.span_cell(&get("colspan").unwrap_or_default());
            }
            "li" => {
                self.flow.end_block();
                self.flow.list_item();
            }
            "dd" => self.flow.text("\t"),
            "pre" | "textarea" => self.is_preformatted = true,
            "a" => self.flow.links.add(&get("href").unwrap_or_default()),
            "option" => {
                self.is_in_unchosen_option = get("selected").is_none();
                self.flow.text(" ");
            }
            "input" => match get("type").unwrap_or_default().to_ascii_lowercase().as_str() {
                "hidden" | "password" | "submit" | "button" | "reset" | "image" => {}
                "checkbox" | "radio" => self.flow.text(if get("checked").is_some() { " ☒ " } else { " ☐ " }),
                _ => self.flow.text(&format!("\t{}\t", get("value").unwrap_or_default())),
            },
            _ if matches!(name, "br" | "dt") || BLOCKS.contains(&name) => self.flow.break_line(),
            _ => {
                if let Some(level) = heading_level(name) {
                    self.flow.end_block();
                    self.flow.heading(level);
                }
            }
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth -= usize::from(skipped == name);
            self.skipped.take_if(|(_, depth)| *depth == 0);
            return;
        }
        match name {
            "table" => self.flow.close_table(),
            "option" | "select" => self.is_in_unchosen_option = false,
            "pre" | "textarea" => {
                self.is_preformatted = false;
                self.flow.break_line();
            }
            _ if matches!(name, "li" | "dd") || heading_level(name).is_some() => self.flow.end_block(),
            _ if BLOCKS.contains(&name) => self.flow.break_line(),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.skipped.is_some() || self.is_in_unchosen_option {
            return;
        }
        if std::mem::take(&mut self.is_at_element) && are_apart(self.flow.line.text(), text) {
            // A given and a family name may be in two colours.
            let are_words = [self.flow.line.text(), text].iter().all(|text| !text.trim().contains(' '));
            self.flow.text(if are_words || self.flow.line.is_heading() { " " } else { "\t" });
        }
        if !self.is_preformatted {
            return self.flow.text(&text.replace('\t', " "));
        }
        for line in text.split_inclusive('\n') {
            self.flow.text(line);
            if line.ends_with('\n') {
                self.flow.break_line();
            }
        }
    }
}

/// Whether an element holds something else than the text that it touches, so that a style sheet keeps the two apart.
fn are_apart(left: &str, right: &str) -> bool {
    let last = left.get(left.floor_char_boundary(left.len().saturating_sub(5))..).unwrap_or_default();
    let last = last.rsplit(' ').next().unwrap_or_default();
    let is_word = last.len() > 2 && last.ends_with(|c: char| c.is_lowercase() || c == ')');
    let is_dates = right.starts_with(char::is_numeric) && right.split([' ', '-', '–', '/']).any(is_year);
    let is_count = right.starts_with(char::is_numeric) && right.contains(char::is_alphabetic);
    let is_email = right.starts_with(char::is_alphabetic) && right.contains('@') && !right.trim().contains(' ');
    (is_year(last) && is_count)
        || ((is_year(last) || is_word) && (right.starts_with(char::is_uppercase) || is_email))
        || (is_word && is_dates)
}

fn heading_level(element: &str) -> Option<usize> {
    element.strip_prefix('h')?.parse().ok().filter(|level| (1..=6).contains(level))
}
