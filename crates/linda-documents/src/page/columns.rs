//! Finds columns, which are read one after the other. A table, a list of labels and values, and dates in a margin
//! have a gutter too, and must be read across it.

use std::ops::Range;

use super::Run;
use super::lines::{Line, Phrase, is_right_to_left, regroup, step};
use crate::is_year;

/// How many of the most common left edges are tried as the far side of a gutter.
const MAX_EDGES: usize = 24;
/// How often a part of the page is divided again.
const MAX_DEPTH: u8 = 6;
const MAX_HEADINGS: usize = 20;
const MIN_COLUMN_LINES: usize = 3;
/// White space this tall, across the page, ends the columns above it.
const SECTION_STEP_EMS: f32 = 5.0;
/// The lines of a paragraph are at most this far apart.
const TIGHT_STEP_EMS: f32 = 1.7;

/// The blocks of the page, in reading order.
pub(super) fn split(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut blocks = Vec::new();
    divide(lines, 0, &mut blocks);
    blocks
}

fn divide(mut lines: Vec<Line>, depth: u8, blocks: &mut Vec<Vec<Line>>) {
    let Some((edge, band)) = (depth < MAX_DEPTH).then(|| best_gutter(&lines)).flatten() else {
        return blocks.push(lines);
    };
    let below = lines.split_off(band.end);
    let beside: Vec<Phrase> = lines.split_off(band.start).into_iter().flatten().collect();
    let is_mirrored = is_right_to_left(beside.iter().map(|phrase| &phrase.run));
    let (first, second) = beside.into_iter().partition(|phrase| (phrase.run.x < edge) != is_mirrored);
    for part in [lines, regroup(first), regroup(second), below] {
        divide(part, depth + 1, blocks);
    }
}

/// The gutter with the most text on its lesser side: where it is, and the lines that it runs through.
fn best_gutter(lines: &[Line]) -> Option<(f32, Range<usize>)> {
    let mut best = (0, None);
    for edge in left_edges(lines) {
        for band in bands(lines, edge) {
            let sides = Sides::of(lines.get(band.clone()).unwrap_or_default(), edge);
            let weight = sides.left.letter_count().min(sides.right.letter_count());
            if weight > best.0 && sides.are_columns() {
                best = (weight, Some((edge, sides.without_strays(lines, band, edge))));
            }
        }
    }
    best.1
}

/// Just left of where phrases often start.
fn left_edges(lines: &[Line]) -> Vec<f32> {
    let mut starts: Vec<i32> = lines.iter().flatten().map(|phrase| (phrase.run.x - 0.5).floor() as i32).collect();
    starts.sort_unstable();
    // Nothing stands left of the first.
    let mut groups: Vec<&[i32]> = starts.chunk_by(|a, b| a == b).skip(1).collect();
    groups.sort_by_key(|group| usize::MAX - group.len());
    groups.iter().take(MAX_EDGES).filter_map(|group| group.first()).map(|x| *x as f32).collect()
}

/// The stretches of lines that have nothing across `edge`.
fn bands(lines: &[Line], edge: f32) -> Vec<Range<usize>> {
    let (mut bands, mut start) = (Vec::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        if line.iter().any(|phrase| phrase.run.x < edge && phrase.run.right() > edge) {
            bands.push(start..index);
            start = index + 1;
        } else if lines.get(index.wrapping_sub(1)).is_some_and(|above| step(above, line) > SECTION_STEP_EMS) {
            bands.push(start..index);
            start = index;
        }
    }
    bands.push(start..lines.len());
    bands.retain(|band| band.len() >= MIN_COLUMN_LINES);
    bands
}

fn is_capitals(text: &str) -> bool {
    text.len() >= 5 && text.chars().all(|letter| letter.is_uppercase() || letter == ' ')
}

/// Whether it is short and has a year in it.
fn is_dates(text: &str) -> bool {
    text.split(' ').count() <= 5 && text.split(|letter: char| !letter.is_ascii_digit()).any(is_year)
}

/// The lines on one side of a gutter.
#[derive(Default)]
struct Side<'a>(Vec<&'a [Phrase]>);

impl Side<'_> {
    fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.0.iter().copied().flatten()
    }

    fn letter_count(&self) -> usize {
        self.phrases().map(|phrase| phrase.run.text.len()).sum()
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let passes = |line: &&&[Phrase]| {
            line.iter().max_by_key(|phrase| phrase.run.text.len()).is_some_and(|phrase| test(&phrase.run.text))
        };
        self.0.iter().filter(passes).count() * 2 > self.0.len()
    }

    /// How many of its lines are between the first and the last of `other`.
    fn lines_beside(&self, other: &Self) -> usize {
        let (Some(top), Some(bottom)) = (other.phrases().next(), other.phrases().last()) else { return 0 };
        let span = top.run.y - top.run.size..=bottom.run.y + bottom.run.size;
        self.0.iter().filter_map(|line| line.first()).filter(|first| span.contains(&first.run.y)).count()
    }

    fn is_prose(&self) -> bool {
        // Chinese and Japanese have no spaces to count.
        let is_long = |text: &str| text.chars().filter(|letter| *letter >= '\u{2e80}').count() >= 12;
        self.is_tight() && self.mostly(|text| text.len() >= 16 && text.split(' ').count() >= 4 || is_long(text))
    }

    /// The short lines that stand alone, and are in capitals or larger than most.
    fn headings(&self) -> Vec<&Run> {
        let mut sizes: Vec<f32> = self.phrases().map(|phrase| phrase.run.size).collect();
        sizes.sort_by(f32::total_cmp);
        let usual = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
        let lone = self.0.iter().filter_map(|line| if let [only] = line { Some(&only.run) } else { None });
        let is_short = |run: &&Run| run.text.split(' ').count() <= 4 && !run.text.contains(char::is_numeric);
        lone.filter(is_short)
            .filter(|run| is_capitals(&run.text) || run.size > usual * 1.1)
            .take(MAX_HEADINGS)
            .collect()
    }

    /// A line in capitals among others, and not at the top, where a table has its header.
    fn has_subheading(&self) -> bool {
        !self.mostly(is_capitals)
            && self.0.iter().skip(1).any(|line| matches!(line, [only] if is_capitals(&only.run.text)))
    }

    /// Whether its lines follow each other as in paragraphs, and do not wait for those of the other side.
    fn is_tight(&self) -> bool {
        let starts = || self.0.iter().filter_map(|line| line.first()).map(|phrase| &phrase.run);
        let tight = starts()
            .zip(starts().skip(1))
            .filter(|(above, below)| below.y - above.y <= TIGHT_STEP_EMS * above.size.max(below.size));
        tight.count() * 2 >= self.0.len().saturating_sub(1)
    }
}

#[derive(Default)]
struct Sides<'a> {
    left: Side<'a>,
    right: Side<'a>,
    /// The lines that have text on both sides, on one baseline.
    shared: usize,
}

impl<'a> Sides<'a> {
    fn of(lines: &'a [Line], edge: f32) -> Self {
        let mut sides = Self::default();
        for line in lines {
            let (left, right) = line.split_at(line.partition_point(|phrase| phrase.run.x < edge));
            sides.left.0.extend(Some(left).filter(|phrases| !phrases.is_empty()));
            sides.right.0.extend(Some(right).filter(|phrases| !phrases.is_empty()));
            if let (Some(left), Some(right)) = (left.last(), right.first()) {
                sides.shared += usize::from((left.run.y - right.run.y).abs() < 0.3 * left.run.size);
            }
        }
        sides
    }

    fn are_columns(&self) -> bool {
        let Self { left, right, shared } = self;
        let (fewer, more) = (left.0.len().min(right.0.len()), left.0.len().max(right.0.len()));
        if fewer < MIN_COLUMN_LINES || left.mostly(|text| text.ends_with([':', '：', '?']) || text.chars().count() < 3)
        {
            return false;
        }
        // A centred head stands right of the lines below it, and not beside them.
        if left.lines_beside(right).min(right.lines_beside(left)) < 2 {
            return false;
        }
        // Dates that are set flush right may each have a line to themselves.
        if right.0.iter().all(|line| matches!(line, [only] if is_dates(&only.run.text))) {
            return false;
        }
        if self.have_own_sections() {
            return true;
        }
        if !self.are_drawn_apart() {
            // Some writers draw a page from top to bottom, whatever its columns. A table's cells are drawn whole.
            let is_drawn_by_line = self.stretch_count() * 10 >= shared * 18;
            let have_own_baselines = shared * 2 < fewer;
            return left.is_tight()
                && right.is_tight()
                && (have_own_baselines || is_drawn_by_line && self.read_apart());
        }
        if shared * 10 < fewer * 8 || left.is_prose() && right.is_prose() {
            return true;
        }
        // Values are often drawn after all the labels of a printed form.
        let is_label = |text: &str| {
            text.split(' ').count() <= 4
                && !text.contains(|letter: char| letter.is_ascii_digit() || matches!(letter, '@' | ':'))
        };
        let is_form = shared * 10 >= more * 7 && left.phrases().all(|phrase| is_label(&phrase.run.text));
        let is_grid = [left, right].iter().any(|side| side.phrases().count() >= side.0.len() * 2 && !side.is_prose());
        !is_form && !is_grid && left.is_tight() && right.is_tight()
    }

    /// Whether both sides have headings in one type, each at its own height, and text between them. The rows of a table
    /// start together, and dates or headings in a margin have nothing between them.
    fn have_own_sections(&self) -> bool {
        let (left, right) = (self.left.headings(), self.right.headings());
        let is_alike = |a: &Run, b: &Run| (a.size - b.size).abs() < 0.1 && is_capitals(&a.text) == is_capitals(&b.text);
        let is_level = |a: &Run, b: &Run| (a.y - b.y).abs() < 0.3 * a.size;
        left.iter().any(|model| {
            let [left, right] =
                [&left, &right].map(|side| side.iter().filter(|run| is_alike(run, model)).collect::<Vec<_>>());
            left.len() >= 2
                && right.len() >= 2
                && left.len() * 2 < self.left.0.len()
                && right.len() * 2 < self.right.0.len()
                && !left.iter().all(|a| right.iter().any(|b| is_level(a, b)))
        })
    }

    /// Whether the words say that each side stands by itself.
    fn read_apart(&self) -> bool {
        let both = |test: fn(&Side) -> bool| test(&self.left) && test(&self.right);
        both(|side| side.is_prose())
            || both(|side| side.mostly(|text| text.contains(": ")))
            || both(|side| side.has_subheading())
    }

    /// A short paragraph under the left column is no part of it if it was drawn after the right one. The same goes for
    /// a heading over the right column that was drawn before the left one.
    fn without_strays(&self, lines: &[Line], band: Range<usize>, edge: f32) -> Range<usize> {
        let span = |side: &Side| {
            side.phrases()
                .fold((usize::MAX, 0), |(first, last), phrase| (first.min(phrase.drawn), last.max(phrase.drawn)))
        };
        let ((left_first, left_last), (right_first, right_last)) = (span(&self.left), span(&self.right));
        let Some(lines) = lines.get(band.clone()).filter(|_| self.are_drawn_apart()) else { return band };
        let is_above = |line: &&Line| line.iter().all(|phrase| phrase.run.x >= edge && phrase.drawn < left_first);
        let is_below = |line: &&Line| line.iter().all(|phrase| phrase.run.x < edge && phrase.drawn > right_last);
        let above = if right_last > left_last { lines.iter().take_while(is_above).count() } else { 0 };
        let below = if left_first < right_first { lines.iter().rev().take_while(is_below).count() } else { 0 };
        band.start + above..band.end - below
    }

    /// Whether one side was drawn and then the other. A table is drawn row by row.
    fn are_drawn_apart(&self) -> bool {
        self.stretch_count() <= 2 + self.left.0.len().min(self.right.0.len()) / 2
    }

    /// In how many goes the two sides were drawn.
    fn stretch_count(&self) -> usize {
        let tagged = |side: &Side, tag: usize| side.phrases().map(|phrase| phrase.drawn * 2 + tag).collect::<Vec<_>>();
        let mut order = [tagged(&self.left, 0), tagged(&self.right, 1)].concat();
        order.sort_unstable();
        order.chunk_by(|a, b| a % 2 == b % 2).count()
    }
}
