//! Runs into lines, and lines into text.

use super::{Run, accents};
use crate::{separator_after, squeeze};

/// Baselines that are closer than this are one line, so that it keeps its superscripts.
const SAME_LINE_EMS: f32 = 0.45;
const WORD_GAP_EMS: f32 = 0.12;
/// Wider than a space, and narrower than the gutter between columns.
const PHRASE_GAP_EMS: f32 = 0.8;
/// Pieces of a line that are this far apart say different things.
const CELL_GAP_EMS: f32 = 1.4;
/// As far as justified text stretches a space in a narrow column.
const JUSTIFIED_GAP_EMS: f32 = 4.0;
const PARAGRAPH_STEP_EMS: f32 = 1.9;

/// Words that stand together on a line.
#[derive(Clone)]
pub(super) struct Phrase {
    pub run: Run,
    /// Its place in the order of drawing.
    pub drawn: usize,
}

/// From left to right, and never empty.
pub(super) type Line = Vec<Phrase>;

/// The lines of the page from top to bottom, across all of its columns.
pub(super) fn group(runs: Vec<Run>) -> Vec<Line> {
    regroup(join_justified(&join_drawn_together(runs))).into_iter().map(join_neighbours).collect()
}

/// Phrases by baseline.
pub(super) fn regroup(mut phrases: Vec<Phrase>) -> Vec<Line> {
    phrases.sort_by(|a, b| a.run.y.total_cmp(&b.run.y));
    let mut lines: Vec<Line> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if line.first().is_some_and(|first| is_level(&first.run, &phrase.run)) => line.push(phrase),
            _ => lines.push(vec![phrase]),
        }
    }
    lines.iter_mut().for_each(|line| line.sort_by(|a, b| a.run.x.total_cmp(&b.run.x)));
    lines
}

fn is_level(a: &Run, b: &Run) -> bool {
    (a.y - b.y).abs() < SAME_LINE_EMS * a.size.max(b.size).min(a.size.min(b.size) * 1.5)
}

fn gap(left: &Run, right: &Run) -> f32 {
    (right.x - left.right()) / left.size.min(right.size)
}

/// The least gap that is a space. A name in large type may have a space of the body's size, so before a capital less will do.
fn word_gap(left: &Run, right: &Run) -> f32 {
    let starts_word = left.text.ends_with(char::is_lowercase) && right.text.starts_with(char::is_uppercase);
    if starts_word { WORD_GAP_EMS / 3.0 } else { WORD_GAP_EMS }
}

/// Most phrases are drawn in one go. Joining those first keeps them whole beside a column with other baselines.
fn join_drawn_together(runs: Vec<Run>) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for (drawn, run) in runs.into_iter().enumerate() {
        match phrases.last_mut() {
            Some(Phrase { run: last, .. })
                if is_level(last, &run)
                    && (-0.1..word_gap(last, &run)).contains(&gap(last, &run))
                    && !has_right_to_left(&run.text)
                    && !has_right_to_left(&last.text) =>
            {
                // A footnote's mark must not become one more digit of a number.
                if run.size < last.size && last.y - run.y > 0.2 * last.size && run.text.starts_with(char::is_numeric) {
                    last.text.push('^');
                } else if run.size > last.size {
                    (last.y, last.size) = (run.y, run.size);
                }
                last.text.push_str(&run.text);
                last.width = run.right() - last.x;
            }
            _ => phrases.push(Phrase { run, drawn }),
        }
    }
    phrases
}

/// Words with exactly equal gaps are a justified line, and not the cells of a table.
fn join_justified(phrases: &[Phrase]) -> Vec<Phrase> {
    let is_word = |run: &Run| !has_right_to_left(&run.text) && !run.text.contains(' ');
    let follows =
        |a: &Phrase, b: &Phrase| is_level(&a.run, &b.run) && (0.0..JUSTIFIED_GAP_EMS).contains(&gap(&a.run, &b.run));
    let mut joined = Vec::new();
    for words in phrases.chunk_by(follows) {
        let runs = || words.iter().map(|word| &word.run);
        let gaps = || runs().zip(runs().skip(1)).map(|(a, b)| gap(a, b));
        let is_even = gaps().zip(gaps().skip(1)).all(|(a, b)| (a - b).abs() < 0.02);
        match words {
            [first, _, .., last]
                if is_even && runs().all(is_word) && runs().any(|run| run.text.contains(char::is_lowercase)) =>
            {
                let text = runs().map(|run| run.text.as_str()).collect::<Vec<_>>().join(" ");
                joined.push(Phrase { run: Run { text, width: last.run.right() - first.run.x, ..first.run }, ..*first });
            }
            _ => joined.extend_from_slice(words),
        }
    }
    joined
}

fn join_neighbours(mut line: Line) -> Line {
    // Bold and shadows are faked by drawing the text again, a little to one side.
    line.dedup_by(|next, kept| {
        next.run.text == kept.run.text && next.run.x - kept.run.x < (kept.run.size * 0.15).min(kept.run.width / 2.0)
    });
    let mut groups: Vec<(Phrase, Vec<Run>)> = Vec::new();
    for phrase in line {
        match groups.last_mut() {
            Some((whole, runs)) if gap(&whole.run, &phrase.run) < PHRASE_GAP_EMS => {
                whole.run.width = whole.run.width.max(phrase.run.right() - whole.run.x);
                runs.push(phrase.run);
            }
            _ => groups.push((Phrase { run: phrase.run.clone(), drawn: phrase.drawn }, vec![phrase.run])),
        }
    }
    let finish = |(whole, runs): (Phrase, Vec<Run>)| Phrase {
        run: Run { text: join(&runs.iter().collect::<Vec<_>>()), ..whole.run },
        ..whole
    };
    groups.into_iter().map(finish).collect()
}

/// The text of runs that are given from left to right. Words of the other direction keep their own order.
fn join(runs: &[&Run]) -> String {
    let is_backwards = is_right_to_left(runs.iter().copied());
    let goes_against =
        |run: &Run| has_right_to_left(&run.text) != is_backwards && run.text.contains(char::is_alphanumeric);
    let stretches = runs.chunk_by(|a, b| goes_against(a) && goes_against(b) && gap(a, b) < CELL_GAP_EMS);
    let stretches: Vec<Run> = stretches.filter_map(|stretch| merge(stretch.iter().copied(), !is_backwards)).collect();
    merge(stretches.iter(), is_backwards).map(|whole| squeeze(&whole.text)).unwrap_or_default()
}

fn merge<'a>(runs: impl Iterator<Item = &'a Run>, is_backwards: bool) -> Option<Run> {
    let mut runs: Vec<&Run> = runs.collect();
    let (x, right) = (runs.first()?.x, runs.last()?.right());
    if is_backwards {
        runs.reverse();
    }
    let mut whole = Run { x, width: right - x, ..(*runs.first()?).clone() };
    for (last, next) in runs.iter().zip(runs.iter().skip(1)) {
        match gap(last, next).max(gap(next, last)) {
            CELL_GAP_EMS.. => whole.text.push_str(separator_after(&last.text)),
            width if width >= word_gap(last, next) => whole.text.push(' '),
            _ => {}
        }
        whole.text.push_str(&next.text);
    }
    Some(whole)
}

fn is_right_to_left_letter(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn has_right_to_left(text: &str) -> bool {
    text.contains(is_right_to_left_letter)
}

pub(super) fn is_right_to_left<'a>(runs: impl Iterator<Item = &'a Run>) -> bool {
    let letters = runs.flat_map(|run| run.text.chars()).filter(|letter| letter.is_alphabetic());
    letters.map(|letter| if is_right_to_left_letter(letter) { 1 } else { -1 }).sum::<i64>() > 0
}

/// The distance from one line down to the next.
pub(super) fn step(above: &Line, below: &Line) -> f32 {
    match (above.first(), below.first()) {
        (Some(above), Some(below)) => (below.run.y - above.run.y) / above.run.size.max(below.run.size),
        _ => 0.0,
    }
}

/// `marker` gives what starts a line.
pub(super) fn to_text(lines: &[Line], marker: impl Fn(&Line) -> &'static str) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if lines.get(index.wrapping_sub(1)).is_some_and(|above| step(above, line) > PARAGRAPH_STEP_EMS) {
            text.push('\n');
        }
        text.push_str(marker(line));
        text.push_str(&accents::join_within(&join(&line.iter().map(|phrase| &phrase.run).collect::<Vec<_>>())));
        text.push('\n');
    }
    text
}
