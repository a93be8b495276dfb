//! Files that are text. Their content decides how they are read, and their name only where that leaves a doubt.

mod delimited;
mod html;
mod json;

use crate::{Decode, Progress, Refusal, cards, starts_with_ignoring_case};

/// How much of a file is searched for signs that it is not text.
const SAMPLE_CHARS: usize = 4_096;

/// Gives the media type and the text.
pub fn read(text: &str, name: &str, decode: Decode, progress: Progress) -> Result<(&'static str, String), Refusal> {
    // Some tools pad a file with zeros, and DOS ends one with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    let sample = || text.chars().take(SAMPLE_CHARS);
    // An export may leave a stray one. Other kinds of file are full of them.
    let controls = sample().filter(|letter| is_control(*letter)).count();
    if controls > 1 && controls * 50 > sample().count() {
        return Err(Refusal::Unknown);
    }
    let text = clean(text);
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default();
    let is_markdown = matches!(extension.as_str(), "md" | "markdown");
    let start = text.trim_start();
    let read = if starts_with_ignoring_case(start, "BEGIN:VCARD") {
        ("text/vcard", cards::contacts(start, decode))
    } else if starts_with_ignoring_case(start, "BEGIN:VCALENDAR") {
        ("text/calendar", cards::calendar(start, decode))
    } else if html::is_document(start) || !is_markdown && html::is_fragment(start, extension.contains("htm")) {
        ("text/html", html::read(start)?)
    } else if let Some(indented) = json::indent(start)? {
        ("application/json", indented)
    } else if let Some(table) = delimited::read(&text, matches!(extension.as_str(), "csv" | "tsv" | "tab"), progress)? {
        table
    } else {
        (if is_markdown { "text/markdown" } else { "text/plain" }, text)
    };
    Refusal::check_length(read.1.len())?;
    Ok(read)
}

fn is_control(letter: char) -> bool {
    matches!(letter, '\0'..='\x08' | '\x0e'..='\x19')
}

/// With `\n` for each line end, and without control characters or a terminal's colours, as in `ESC[1;31m` (ECMA-48).
pub fn clean(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.filter_map(|piece| Some(piece.split_once(|c| matches!(c, '@'..='~'))?.1));
    let text: String = [first].into_iter().chain(rest).collect();
    text.replace(is_control, "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
