//! Cells as a Markdown table, whatever they were saved in.

use crate::{Refusal, squeeze};

/// The filled cells of a row, each with its column.
type Row = Vec<(u32, String)>;

/// Holds only what is filled, so a stray cell far from the rest costs nothing.
#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    last_row: Option<u32>,
    bytes: usize,
}

impl Table {
    /// Cells come row by row, and within a row in any order.
    pub fn add(&mut self, row: u32, column: u32, text: &str) -> Result<(), Refusal> {
        let text = squeeze(text);
        if text.is_empty() {
            return Ok(());
        }
        self.bytes += text.len() + " | ".len();
        if self.last_row.replace(row) != Some(row) {
            self.rows.push(Row::new());
        }
        if let Some(cells) = self.rows.last_mut() {
            cells.push((column, text));
        }
        Refusal::check_length(self.bytes)
    }

    /// Empty rows and columns are left out. Lone cells above the table are titles, and get plain lines.
    pub fn to_markdown(mut self) -> Result<String, Refusal> {
        self.rows.iter_mut().for_each(|row| row.sort_by_key(|(column, _)| *column));
        let (titles, body) = self.rows.split_at(self.title_count());
        let mut text: String = titles.iter().flatten().flat_map(|(_, title)| [title, "\n"]).collect();
        if !titles.is_empty() && !body.is_empty() {
            text.push('\n');
        }
        let mut columns: Vec<u32> = body.iter().flatten().map(|(column, _)| *column).collect();
        columns.sort_unstable();
        columns.dedup();
        for (index, row) in body.iter().enumerate() {
            let mut cells = row.iter().peekable();
            for column in &columns {
                text.push('|');
                while let Some((_, cell)) = cells.next_if(|(at, _)| at == column) {
                    text.push(' ');
                    text.push_str(&cell.replace('|', "\\|"));
                }
                text.push(' ');
            }
            text.push_str("|\n");
            if index == 0 {
                text.push_str(&"| --- ".repeat(columns.len()));
                text.push_str("|\n");
            }
            Refusal::check_length(text.len())?;
        }
        Ok(text)
    }

    fn title_count(&self) -> usize {
        let Some(first_wide) = self.rows.iter().position(|row| row.len() > 1) else { return self.rows.len() };
        // Over two columns, a lone cell in the second one is its header.
        let is_header = match self.rows.get(first_wide.wrapping_sub(1)..=first_wide) {
            Some([above, wide]) => {
                wide.len() == 2 && above.first().map(|cell| cell.0) == wide.last().map(|cell| cell.0)
            }
            _ => false,
        };
        first_wide - usize::from(is_header)
    }
}
