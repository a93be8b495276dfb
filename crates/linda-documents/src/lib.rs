//! Turns a visitor's file into text that a model, or guided mode, can read line by line.
//!
//! What the browser already has stays outside: it decodes character sets and pictures, and pdf.js finds a page's
//! glyphs. Spreadsheets are in `linda-sheets`, so that no other file pays for their reader.

pub mod archive;
mod cards;
pub mod docx;
mod flow;
mod kind;
mod links;
pub mod page;
pub mod table;
pub mod text;
mod xml;

pub use kind::{Kind, identify};

/// The most text that one file may give, in bytes of UTF-8.
pub const MAX_TEXT_BYTES: usize = 10_000_000;

/// Gives the text of bytes in a named character set.
pub type Decode<'a> = &'a dyn Fn(&[u8], &str) -> String;

/// Hears how much is done, and of how much.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// Why a file gives no text. The words for the visitor are in `js/src/extras/files/reasons.ts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Encrypted,
    Damaged,
    Unknown,
    Compression,
    TooMuchText,
    UnpacksTooLarge,
    TooManyEntries,
}

impl Refusal {
    pub fn code(self) -> &'static str {
        match self {
            Self::Encrypted => "encrypted",
            Self::Damaged => "damaged",
            Self::Unknown => "unknown",
            Self::Compression => "compression",
            Self::TooMuchText => "tooMuchText",
            Self::UnpacksTooLarge => "unpacksTooLarge",
            Self::TooManyEntries => "tooManyEntries",
        }
    }

    /// Passes while `bytes` of text are within the limit.
    pub fn check_length(bytes: usize) -> Result<(), Self> {
        if bytes > MAX_TEXT_BYTES { Err(Self::TooMuchText) } else { Ok(()) }
    }
}

/// The words of `text`, with one space between them.
fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What goes between `before` and a piece of the same line that stands well apart from it.
fn separator_after(before: &str) -> &'static str {
    let before = before.trim();
    let is_number = |text: &str| text.len() <= 3 && text.chars().all(|letter| letter.is_ascii_alphanumeric());
    let is_bullet = before.chars().count() == 1 && !before.starts_with(char::is_alphanumeric);
    let is_marker = is_bullet || before.strip_suffix(['.', ')']).is_some_and(is_number);
    if is_marker || before.ends_with([':', '：']) { " " } else { " | " }
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

fn starts_with_ignoring_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}
