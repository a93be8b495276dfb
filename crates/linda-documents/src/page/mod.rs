//! One page of a PDF in reading order. A PDF holds only glyphs at positions, so lines, columns and the labels of form
//! fields are all inferred. Lengths are compared in ems, the size of the text at hand.

mod accents;
mod body;
mod columns;
mod fields;
mod lines;

pub use fields::{Field, FieldKind};

use self::body::{Body, MAX_HEADING_WORDS};
use crate::links::Links;

/// Glyphs that were drawn together. `y` grows downwards.
#[derive(Clone, Debug)]
pub struct Run {
    /// A form feed stands for a gap in which no space was drawn.
    pub text: String,
    /// Where its baseline starts.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
    /// Any number that is the same for one typeface, weight and slant.
    pub font: u32,
    /// Clockwise, in quarter turns. Vertical writing counts as one.
    pub turns: u8,
}

impl Run {
    fn right(&self) -> f32 {
        self.x + self.width
    }

    /// As it lies when the page is turned so that it reads from left to right.
    fn upright(&self) -> Self {
        let (x, y) = (0..self.turns).fold((self.x, self.y), |(x, y), _| (y, -x));
        Self { x, y, ..self.clone() }
    }
}

#[derive(Default)]
pub struct Page {
    runs: Vec<Run>,
    fields: Vec<Field>,
    links: Links,
}

impl Page {
    /// Runs come in the order in which they were drawn.
    pub fn add_run(&mut self, run: Run) {
        let is_placed = [run.x, run.y, run.width, run.size].iter().all(|number| number.is_finite());
        // Icon fonts draw from the private use areas, and a glyph with no known letter is a control character.
        let is_legible =
            |letter: &char| !letter.is_control() && !matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
        let text: String = with_spaces(&run.text).chars().filter(is_legible).collect();
        if !is_placed || text.trim().is_empty() {
            return;
        }
        let mut run = Run { text, size: run.size.max(1.0), turns: run.turns % 4, ..run };
        if let Some(last) = self.runs.last_mut() {
            accents::join_overlapping(last, &mut run);
        }
        self.runs.pop_if(|last| last.text.is_empty());
        self.runs.push(run);
    }

    pub fn add_field(&mut self, field: Field) {
        self.fields.push(field);
    }

    pub fn add_link(&mut self, target: &str) {
        self.links.add(target);
    }

    pub fn text(&self) -> String {
        let mut directions = [0, 1, 2, 3]
            .map(|turns| self.runs.iter().filter(|run| run.turns == turns).map(Run::upright).collect::<Vec<_>>());
        directions.sort_by_key(|runs| usize::MAX - runs.iter().map(|run| run.text.len()).sum::<usize>());
        let body = Body::of(&self.runs);
        let mut blocks: Vec<String> = directions
            .into_iter()
            .flat_map(|runs| columns::split(lines::group(runs)))
            .map(|block| lines::to_text(&body.unwrap_titles(block), |line| body.heading_marker(line)))
            .collect();
        if !self.fields.is_empty() {
            let level = self.runs.iter().filter(|run| run.turns == 0).cloned().collect();
            blocks.push(fields::to_text(&self.fields, &lines::group(level)));
        }
        blocks.retain(|block| !block.is_empty());
        let mut text = with_plain_hyphens(&blocks.join("\n"));
        self.links.append_to(&mut text);
        text
    }

    /// The words in the largest type, if they stand out from the rest of the page. On a CV they are its author's name.
    pub fn headline(&self) -> String {
        let words = || self.runs.iter().filter(|run| run.turns == 0 && run.text.contains(char::is_alphabetic));
        let largest = words().map(|run| run.size).fold(0.0, f32::max);
        // Small capitals are set in four fifths of the size.
        let top = words().find(|run| run.size == largest).map_or(0.0, |run| run.y);
        let is_large =
            |run: &&Run| run.size > largest * 0.95 || (run.size > largest * 0.75 && (run.y - top).abs() < 1.0);
        let text = lines::to_text(&lines::group(words().filter(is_large).cloned().collect()), |_| "");
        let is_short = text.split_whitespace().count() <= MAX_HEADING_WORDS && !words().all(|run| is_large(&run));
        if is_short { with_plain_hyphens(&crate::squeeze(&text)) } else { String::new() }
    }
}

/// A font may map its one hyphen to any of three characters, or to all of them at once.
fn with_plain_hyphens(text: &str) -> String {
    let text = ["-\u{ad}\u{2010}", "-\u{ad}", "\u{ad}\u{2010}"]
        .iter()
        .fold(text.to_owned(), |text, all| text.replace(all, "-"));
    text.replace(['\u{ad}', '\u{2010}', '\u{2011}'], "-")
}

/// A gap is a space, unless nearly every letter has one, as in a heading that is set wide.
fn with_spaces(text: &str) -> String {
    let pieces = || text.split(['\u{c}', ' ']);
    let letters = pieces().filter(|piece| piece.chars().count() == 1 && piece.starts_with(char::is_alphabetic)).count();
    let is_set_wide = letters >= 3 && letters * 10 >= pieces().count() * 6;
    text.replace('\u{c}', if is_set_wide { "" } else { " " }).replace('\t', " ")
}
