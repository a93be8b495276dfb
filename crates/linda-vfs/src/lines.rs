//! Reading and searching text by lines. Lines end in `\n`, and are numbered from 1.

/// As much text as can be searched or copied in a few milliseconds.
pub const SLICE_BYTES: usize = 100_000;

/// `text` in runs of whole lines, each of about [`SLICE_BYTES`], for work that must pause now and then.
pub fn slices(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line_end = text.as_bytes().get(SLICE_BYTES..).and_then(|rest| rest.iter().position(|byte| *byte == b'\n'));
        let (slice, rest) = text.split_at_checked(line_end.map_or(text.len(), |at| SLICE_BYTES + at + 1))?;
        text = rest;
        Some(slice).filter(|slice| !slice.is_empty())
    })
}

/// Decides which lines of a text a pattern matches. Real patterns are matched outside this crate, so that a page pays
/// for them only when it uses one.
pub trait Matcher {
    /// The numbers of the first `limit` matching lines.
    fn matching_lines(&self, text: &str, limit: usize) -> Vec<u32>;
}

/// A pattern that is a plain string.
pub struct Literal(String);

impl Literal {
    /// `None` for a pattern that needs a regular expression engine. Escaped punctuation is plain.
    pub fn new(pattern: &str) -> Option<Self> {
        let mut text = String::with_capacity(pattern.len());
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            match c {
                '\\' => text.push(chars.next().filter(|next| next.is_ascii_punctuation() && !"<>".contains(*next))?),
                _ if ".^$*+?()[]{}|".contains(c) => return None,
                _ => text.push(c),
            }
        }
        Some(Self(text))
    }
}

impl Matcher for Literal {
    fn matching_lines(&self, text: &str, limit: usize) -> Vec<u32> {
        if text.contains(&self.0) { matching(text, limit, &|line| line.contains(&self.0)) } else { Vec::new() }
    }
}

/// The numbers of the first `limit` lines that pass `test`, which sees a line without its line end.
pub fn matching(text: &str, limit: usize, test: &dyn Fn(&str) -> bool) -> Vec<u32> {
    (1..).zip(text.lines()).filter(|(_, line)| test(line)).map(|(number, _)| number).take(limit).collect()
}

/// The lines that pass `test`, numbered, with any `\r` at their end kept. Such a line may pass with it or without.
pub fn matching_with_cr(text: &str, mut test: impl FnMut(&str) -> bool) -> impl Iterator<Item = (u32, &str)> {
    let lines = (1..).zip(text.split_terminator('\n'));
    lines.filter(move |(_, line)| test(line) || line.strip_suffix('\r').is_some_and(&mut test))
}

/// The lines with these numbers, which are in rising order.
pub fn numbered<'a>(text: &'a str, numbers: &[u32]) -> Vec<(u32, &'a str)> {
    (1..).zip(text.lines()).filter(|(number, _)| numbers.binary_search(number).is_ok()).take(numbers.len()).collect()
}

/// At most `limit` lines after skipping `offset`, with their line ends.
pub fn window(text: &str, offset: usize, limit: Option<usize>) -> &str {
    let length = |text: &str, lines: usize| text.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
    let rest = text.get(length(text, offset)..).unwrap_or_default();
    limit.and_then(|limit| rest.get(..length(rest, limit))).unwrap_or(rest)
}
