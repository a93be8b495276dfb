//! A job that is told as a sentence: "Working as a Tester in Acme Ltd since June 2019".

use super::period;
use crate::layout::Line;
use crate::names::{is_job, is_proper};
use crate::words::{self, WORKED};

/// The same job as a line that names it, beside its dates.
pub fn as_caption(line: &Line) -> Option<Line> {
    let text = words::look_up(&line.text);
    let start = text.bytes(0..text.find(0, WORKED)?.end).end;
    let (_, dates) = period::find(&line.text).filter(|(period, _)| !period.start.is_empty())?;
    let told = line.text.get(start..dates.start)?.trim_end_matches([' ', ',', '(']);
    let (before, after) = told.split_once(" as ")?;
    let mut cuts = [" at ", " with ", " in "].into_iter();
    let (title, firm) = match before {
        "" => cuts.find_map(|word| after.rsplit_once(word))?,
        _ => (after, cuts.find_map(|word| before.strip_prefix(word))?),
    };
    let title = title.strip_prefix("a ").or(title.strip_prefix("an ")).unwrap_or(title);
    let cells = vec![format!("{title} at {firm}"), line.text.get(dates)?.to_owned()];
    (is_job(title) && is_proper(firm)).then(|| Line { is_bullet: line.is_bullet, ..Line::new(line.number, cells) })
}
