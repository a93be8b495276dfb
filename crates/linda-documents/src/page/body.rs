//! The type that most of a page is set in, and what stands out from it.

use super::Run;
use super::lines::{Line, Phrase, step};

pub(super) const MAX_HEADING_WORDS: usize = 8;
/// How many times the body's size a heading of each level is, at least.
const HEADING_SIZES: [(f32, &str); 3] = [(1.7, "# "), (1.28, "## "), (1.14, "### ")];
/// The lines of one title are at most this far apart.
const TITLE_STEP_EMS: f32 = 1.65;
/// With fewer, the longest line does not show how wide the column is.
const MIN_COLUMN_LINES: usize = 8;

pub(super) struct Body {
    size: f32,
    font: u32,
}

impl Body {
    pub fn of(runs: &[Run]) -> Self {
        let commonest = |key: fn(&Run) -> u32| {
            let mut sorted: Vec<&Run> = runs.iter().collect();
            sorted.sort_by_key(|run| key(run));
            let alike = sorted.chunk_by(|a, b| key(a) == key(b));
            alike.max_by_key(|runs| runs.iter().map(|run| run.text.len()).sum::<usize>())?.first().copied()
        };
        Self {
            size: commonest(|run| (run.size * 4.0).round() as u32).map_or(1.0, |run| run.size),
            font: commonest(|run| run.font).map_or(0, |run| run.font),
        }
    }

    /// A short phrase in large type, alone on its line, is a heading.
    pub fn heading_marker(&self, line: &Line) -> &'static str {
        let [Phrase { run, .. }] = line.as_slice() else { return "" };
        let is_short = run.text.split(' ').count() <= MAX_HEADING_WORDS && run.text.contains(char::is_alphabetic);
        let level = HEADING_SIZES.iter().find(|(ratio, _)| is_short && run.size >= self.size * ratio);
        level.map_or("", |(_, marker)| marker)
    }

    /// Makes one line of a title in bold or italics that is too long for its column.
    pub fn unwrap_titles(&self, column: Vec<Line>) -> Vec<Line> {
        let edge = column.iter().flatten().map(|phrase| phrase.run.right()).fold(f32::MIN, f32::max);
        let goes_on = |above: &Line, below: &Line| {
            let ([Phrase { run: head, .. }], [Phrase { run: tail, .. }]) = (above.as_slice(), below.as_slice()) else {
                return false;
            };
            let first_word = tail.text.split(' ').next().unwrap_or_default();
            let needed = tail.width * (first_word.len() + 1) as f32 / tail.text.len().max(1) as f32;
            column.len() >= MIN_COLUMN_LINES
                && head.font != self.font
                && (head.font, head.size) == (tail.font, tail.size)
                && (head.x - tail.x).abs() < 1.0
                && step(above, below) <= TITLE_STEP_EMS
                && head.right() + needed > edge
                && head.text.ends_with(char::is_alphabetic)
                && tail.text.starts_with(char::is_alphabetic)
                && ![head, tail].iter().any(|run| run.text.contains(['@', '/', ':']))
        };
        let join = |lines: &[Line]| match lines {
            [first, _, ..] => {
                let text = lines.iter().flatten().map(|phrase| phrase.run.text.as_str()).collect::<Vec<_>>().join(" ");
                let y = lines.iter().flatten().map(|phrase| phrase.run.y).sum::<f32>() / lines.len() as f32;
                first.iter().map(|top| Phrase { run: Run { text: text.clone(), y, ..top.run }, ..*top }).collect()
            }
            _ => lines.concat(),
        };
        column.chunk_by(goes_on).map(join).collect()
    }
}
