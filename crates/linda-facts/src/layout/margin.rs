//! A section's heading may stand in the margin, beside its first line.

use super::Line;
use crate::cv;

/// With fewer, they may be the labels of a form.
const LEAST_HEADINGS: usize = 3;

/// Gives each such heading a line of its own.
pub fn split_headings(lines: &mut Vec<Line>) {
    let is_beside = |line: &&Line| matches!(line.cells.as_slice(), [first, _, ..] if !line.is_row && line.follows_gap && cv::is_section_name(first));
    let has_margin = lines.iter().filter(is_beside).count() >= LEAST_HEADINGS;
    *lines = std::mem::take(lines).into_iter().flat_map(|line| split_heading(line, has_margin)).collect();
}

fn split_heading(mut line: Line, has_margin: bool) -> Vec<Line> {
    if let Some((heading, rest)) = line.cells.first().and_then(|cell| run_in_heading(cell)) {
        let halves = [heading.to_owned(), rest.to_owned()];
        line.cells.splice(..1, halves);
    }
    let [heading, rest @ ..] = line.cells.as_slice() else { return vec![line] };
    let is_capitals = heading.len() > 4 && !heading.contains(char::is_lowercase);
    let is_beside_entry = rest.iter().any(|cell| cv::has_period(cell)) || ((is_capitals || has_margin) && !line.is_row);
    if rest.is_empty() || line.is_bullet || !is_beside_entry || !cv::is_section_name(heading) || heading.ends_with(':')
    {
        return vec![line];
    }
    let first = Line { follows_gap: true, ..Line::new(line.number, vec![heading.clone()]) };
    vec![first, Line { emphases: line.emphases.clone(), ..Line::new(line.number, rest.to_vec()) }]
}

/// "PERSONAL INFORMATION Sam Okoro", where the margin is narrow. One word in capitals may be a firm's or an acronym.
fn run_in_heading(cell: &str) -> Option<(&str, &str)> {
    let capitals = cell.get(..cell.find(char::is_lowercase)?)?;
    let (heading, rest) = cell.split_at_checked(capitals.rfind(' ')?)?;
    let is_heading = heading.contains(' ') && heading.ends_with(char::is_uppercase) && cv::is_section_name(heading);
    is_heading.then(|| (heading, rest.trim_start()))
}
