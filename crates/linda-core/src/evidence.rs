//! Finding where each value came from, in code. A model's word for it is only a claim.

use std::ops::Range;

use linda_form::evidence::{Passage, Query};
use linda_form::{Field, FieldValue};
use serde::Serialize;

use crate::context::Context;

/// The most confidence that a value keeps if it stands nowhere. A view marks what is under 0.7 for checking.
const UNSUPPORTED: f64 = 0.5;
/// How much of one text is searched.
pub(crate) const MAX_SOURCE_BYTES: usize = 100_000;
const PASSAGE_BYTES: usize = 4_000;
/// On either side of the words in a quote.
const QUOTE_REACH_CHARS: usize = 60;

/// A text that values may have been taken from.
pub(crate) struct SourceText {
    pub origin: SourceOrigin,
    pub text: String,
}

pub(crate) enum SourceOrigin {
    /// The text that `fill()` was given. It is not in the workspace.
    Given,
    /// A file of the visitor's, by its name and the path of its text.
    File { name: String, path: String },
    /// Anything else, by its `evidence`.
    Other(String),
}

pub(crate) fn searched_part(text: &str) -> &str {
    text.get(..text.floor_char_boundary(MAX_SOURCE_BYTES)).unwrap_or_default()
}

impl SourceText {
    pub fn new(origin: SourceOrigin, text: &str) -> Self {
        Self { origin, text: searched_part(text).to_owned() }
    }

    /// Its start in bytes, and each passage. They end with a line where they can.
    fn passages(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = self.text.get(start..).filter(|rest| !rest.is_empty())?;
            let head = rest.get(..rest.floor_char_boundary(PASSAGE_BYTES))?;
            let cut = head.rfind('\n').or(head.rfind(' ')).filter(|_| head.len() < rest.len());
            let passage = cut.and_then(|cut| head.get(..=cut)).unwrap_or(head);
            start += passage.len();
            Some((start - passage.len(), passage))
        })
    }

    fn citation(&self, bytes: Range<usize>) -> Option<Citation> {
        let (before, text, after) =
            (self.text.get(..bytes.start)?, self.text.get(bytes.clone())?, self.text.get(bytes.end..)?);
        let line = 1 + before.matches('\n').count();
        let (file, evidence) = match &self.origin {
            SourceOrigin::Given => (None, None),
            SourceOrigin::File { name, path } => (Some(name.clone()), Some(format!("{path}:{line}"))),
            SourceOrigin::Other(evidence) => (None, Some(evidence.clone())),
        };
        let before: String = reach(before.chars().rev()).chars().rev().collect();
        Some(Citation { evidence, quote: Quote { file, line, before, text: text.into(), after: reach(after.chars()) } })
    }
}

/// The characters up to the line's end, or an ellipsis where that is too far.
fn reach(chars: impl Iterator<Item = char>) -> String {
    let near: String = chars.take_while(|c| !matches!(c, '\n' | '\r')).take(QUOTE_REACH_CHARS + 1).collect();
    linda_text::fold::clip(&near, QUOTE_REACH_CHARS)
}

/// The words that state a value, in their line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct Quote {
    /// The file's name, or `null` for the text.
    pub file: Option<String>,
    pub line: usize,
    pub before: String,
    pub text: String,
    pub after: String,
}

pub(crate) struct Citation {
    /// As a write has it.
    pub evidence: Option<String>,
    pub quote: Quote,
}

/// The confidence in a value that stands nowhere, whatever its writer claimed.
pub(crate) fn unsupported(claimed: Option<f64>) -> Option<f64> {
    Some(claimed.map_or(UNSUPPORTED, |claimed| claimed.min(UNSUPPORTED)))
}

pub(crate) fn is_unsupported(confidence: Option<f64>) -> bool {
    confidence.is_some_and(|confidence| confidence <= UNSUPPORTED)
}

/// Whether a message of the visitor's states all of the value, in any spelling that means the same.
pub(crate) fn is_stated(context: &Context, message: &str, field: &Field, value: &FieldValue) -> bool {
    let today = context.ports.clock.today();
    Passage::new(message, &context.vocabulary.languages(), today).states(field, value)
}

struct Search {
    query: Query,
    found: Option<Hit>,
}

struct Hit {
    source: usize,
    bytes: Range<usize>,
    is_weak: bool,
}

/// For each field and the items of its value: where the first source that states it does so. `None` if any part of the
/// value stands nowhere. The page runs between passages.
pub(crate) async fn cite(
    context: &Context,
    sources: &[SourceText],
    values: &[(&Field, Vec<String>)],
) -> Vec<Option<Citation>> {
    let mut searches: Vec<Vec<Search>> = Vec::new();
    for (field, items) in values {
        context.ports.clock.yield_to_page().await;
        searches.push(Query::all(field, items).into_iter().map(|query| Search { query, found: None }).collect());
    }
    let today = context.ports.clock.today();
    for (index, source) in sources.iter().enumerate() {
        let is_open = |search: &Search| search.found.as_ref().is_none_or(|hit| hit.is_weak && hit.source == index);
        for (start, text) in source.passages() {
            if !searches.iter().flatten().any(is_open) {
                break;
            }
            if start == 0 {
                context.vocabulary.load_for(text, &*context.ports.host).await;
            }
            {
                let languages = context.vocabulary.languages();
                let passage = Passage::new(text, &languages, today);
                for search in searches.iter_mut().flatten().filter(|search| is_open(search)) {
                    let better = passage.find(&search.query).filter(|place| search.found.is_none() || !place.is_weak);
                    if let Some(place) = better {
                        let bytes = start + place.bytes.start..start + place.bytes.end;
                        search.found = Some(Hit { source: index, bytes, is_weak: place.is_weak });
                    }
                }
            }
            context.ports.clock.yield_to_page().await;
        }
    }
    searches.into_iter().map(|parts| join(parts, sources)).collect()
}

/// Cites the first part of a value, with the parts that follow it in the same line.
fn join(parts: Vec<Search>, sources: &[SourceText]) -> Option<Citation> {
    let hits: Vec<Hit> = parts.into_iter().map(|part| part.found).collect::<Option<_>>()?;
    let first = hits.first()?;
    let source = sources.get(first.source)?;
    let is_in_line = |hit: &&Hit| {
        let between = source.text.get(first.bytes.end..hit.bytes.start);
        hit.source == first.source
            && between.is_some_and(|text| text.len() <= QUOTE_REACH_CHARS && !text.contains('\n'))
    };
    let end = hits.iter().filter(is_in_line).map(|hit| hit.bytes.end).max().unwrap_or(first.bytes.end);
    source.citation(first.bytes.start..end)
}
