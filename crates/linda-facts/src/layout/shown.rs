//! The lines of a text that a reader sees, in the order in which they are read.

use linda_guided::Role;

use super::MOST_LINES;
use crate::links::is_profile;
use crate::sentence::contacts;
use crate::{cv, names};

/// Of a whole file, blank ones included.
const MOST_RAW_LINES: usize = 20_000;

/// The lines with their numbers, without what a Markdown page does not show, and with two columns one after the other.
pub fn shown_lines(text: &str) -> Vec<(usize, &str)> {
    let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines()).take(MOST_RAW_LINES).collect();
    let is_fence = |line: &(usize, &str)| matches!(line.1.trim_end(), "---" | "+++");
    let front_matter = lines.iter().skip(1).take(60).position(is_fence).filter(|_| {
        lines.first().is_some_and(is_fence) && lines.get(1).is_some_and(|(_, line)| line.contains([':', '=']))
    });
    for (_, line) in lines.iter_mut().take(front_matter.map_or(0, |length| length + 2)) {
        let (key, value) = line.split_once(" = ").or(line.split_once(':')).unwrap_or_default();
        *line = match key {
            "title" | "author" => Some(names::without_cv_title(value.trim().trim_matches(['"', '\''])))
                .filter(|name| names::person(name, false).is_some())
                .unwrap_or_default(),
            "name" | "email" | "phone" | "location" | "address" | "website" => line,
            _ if contacts(value).iter().any(|spot| spot.role != Role::Url || is_profile(&spot.value)) => value,
            _ => "",
        };
    }
    let mut hidden_until = None;
    lines.retain(|(_, line)| {
        let opened = [("<!--", "-->"), ("<style", "</style>"), ("<script", "</script>"), ("{%", "%}"), ("```", "```")]
            .into_iter()
            .find(|(start, _)| line.trim_start().starts_with(start));
        let Some(end) = hidden_until.or(opened.map(|(_, end)| end)) else { return true };
        hidden_until = Some(end).filter(|end| !line.contains(end));
        false
    });
    unfold_columns(lines)
}

/// Plain text that has two columns, told by a section's heading well to the right of another or of its text.
fn unfold_columns(lines: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let column_of = |line: &str| {
        let (left, right) = line.trim_end().rsplit_once("   ")?;
        let is_beside = cv::is_section_name(right) && cv::is_section_name(left.trim());
        is_beside.then(|| line.trim_end().chars().count() - right.trim_start().chars().count())
    };
    let Some(column) = lines.iter().take(MOST_LINES).find_map(|(_, line)| column_of(line)) else { return lines };
    // A line that runs across the gutter belongs to neither.
    let halves = |line: &'_ str| match line.char_indices().nth(column) {
        Some((at, _)) => line.get(..at).is_some_and(|left| left.ends_with("  ")).then_some(at),
        None => Some(line.len()),
    };
    let mut unfolded = Vec::new();
    for band in lines.chunk_by(|a, b| halves(a.1).is_some() == halves(b.1).is_some()) {
        let split = band.iter().map(|(number, line)| {
            (*number, halves(line).and_then(|at| line.split_at_checked(at)).unwrap_or((line, "")))
        });
        unfolded.extend(split.clone().map(|(number, (left, _))| (number, left)));
        if split.clone().any(|(_, (_, right))| !right.is_empty()) {
            unfolded.push((0, ""));
            unfolded.extend(split.map(|(number, (_, right))| (number, right)));
        }
    }
    unfolded
}
