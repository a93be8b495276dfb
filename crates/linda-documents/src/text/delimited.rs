//! CSV and its relatives. The separator is the one that gives the most even rows.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::table::Table;
use crate::{Progress, Refusal, starts_with_ignoring_case};

/// Where two fit equally the later one wins: values hold commas more often than semicolons or tabs.
const SEPARATORS: [u8; 4] = *b",|;\t";
const ROWS_A_STEP: u32 = 2_000;
const SAMPLE_ROWS: usize = 200;
/// How many lines of title may stand above the table.
const MAX_TITLE_ROWS: usize = 5;

/// Gives the media type and the table, or `None` for other text. Under the name of a table, uneven rows pass too.
pub(super) fn read(
    text: &str,
    is_named_so: bool,
    progress: Progress,
) -> Result<Option<(&'static str, String)>, Refusal> {
    let Some((separator, text)) = declared(text).or_else(|| Some((guess(text, is_named_so)?, text))) else {
        return Ok(None);
    };
    let (mut table, line_count) = (Table::default(), text.lines().count());
    for (row, cells) in (0..).zip(rows(text, separator)) {
        if row % ROWS_A_STEP == ROWS_A_STEP - 1 {
            progress(row as usize, line_count);
        }
        (0..).zip(&cells).try_for_each(|(column, cell)| table.add(row, column, without_formula(cell)))?;
    }
    Ok(Some((if separator == b'\t' { "text/tab-separated-values" } else { "text/csv" }, table.to_markdown()?)))
}

/// Excel's first line `sep=;`, and the text after it.
fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let first = first.trim_matches('"');
    let separator =
        first.as_bytes().get(4).copied().filter(|_| first.len() == 5 && starts_with_ignoring_case(first, "sep="))?;
    Some((separator, rest))
}

/// `="00123"` is how exports keep Excel from dropping zeros.
fn without_formula(cell: &str) -> &str {
    cell.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}

fn guess(text: &str, is_named_so: bool) -> Option<u8> {
    let score = |separator: u8| {
        let sample: Vec<Vec<String>> = rows(text, separator).take(SAMPLE_ROWS).collect();
        let filled: Vec<&Vec<String>> =
            sample.iter().filter(|row| row.iter().any(|cell| !cell.trim().is_empty())).collect();
        let count_of = |width: usize| filled.iter().filter(|row| row.len() == width).count();
        let width = filled
            .iter()
            .map(|row| row.len())
            .filter(|width| *width > 1)
            .max_by_key(|width| (count_of(*width), *width))?;
        let titles = filled.iter().take(MAX_TITLE_ROWS).take_while(|row| row.len() < width).count();
        let (even, body) = (count_of(width), filled.get(titles..)?);
        let fits = if is_named_so {
            body.iter().filter(|row| row.len() > 1).count() * 2 > body.len()
        } else {
            even > 1 && even * 10 >= body.len() * 9
        };
        (fits && !is_other_text(body, separator, is_named_so)).then_some((even, width > 2))
    };
    SEPARATORS
        .into_iter()
        .filter_map(|separator| Some((score(separator)?, separator)))
        .max_by_key(|(score, _)| *score)
        .map(|(_, separator)| separator)
}

/// Whether the separator is only punctuation: in a Markdown table, indented lines, sentences or `Label: value` lines.
fn is_other_text(rows: &[&Vec<String>], separator: u8, is_named_so: bool) -> bool {
    let most = |test: &dyn Fn(&[String]) -> bool| rows.iter().filter(|row| test(row)).count() * 2 > rows.len();
    let starts_empty = |row: &[String]| row.first().is_some_and(|cell| cell.trim().is_empty());
    let is_labelled = |row: &[String]| row.first().is_some_and(|cell| cell.contains(": ") || cell.ends_with(':'));
    let is_spaced = |row: &[String]| row.iter().skip(1).all(|cell| cell.is_empty() || cell.starts_with(' '));
    let is_record = |row: &[String]| row.first().is_some_and(|cell| cell.starts_with(['{', '[']));
    if separator == b'|' && most(&starts_empty) {
        return true;
    }
    !is_named_so
        && (most(&is_labelled)
            || most(&is_spaced)
            || most(&is_record)
            || rows.iter().all(|row| starts_empty(row) && row.len() == 2))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Vec<String>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut input, mut buffer) = (text.as_bytes(), [0; 1024]);
    std::iter::from_fn(move || {
        let (mut row, mut cell) = (Vec::new(), Vec::new());
        loop {
            let (result, taken, written) = reader.read_field(input, &mut buffer);
            input = input.get(taken..)?;
            cell.extend_from_slice(buffer.get(..written)?);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    row.push(String::from_utf8_lossy(&cell).into_owned());
                    cell.clear();
                    if record_end {
                        return Some(row);
                    }
                }
                ReadFieldResult::End => return None,
            }
        }
    })
}
