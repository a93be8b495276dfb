//! Builds Markdown from the paragraphs and tables of a DOCX or HTML file. It takes calls in any order, since markup
//! is often unbalanced.

use std::mem::take;

use crate::links::Links;
use crate::table::Table;
use crate::{Refusal, separator_after, squeeze};

/// A cell with more lines than this lays out a page, and holds no value.
const MAX_CELL_LINES: usize = 4;
/// Each table copies what is inside it, so deeper ones are read as their parent's cells.
const MAX_NESTING: usize = 16;

/// The line that is being written. Tabs stand for wide gaps.
#[derive(Default)]
pub(crate) struct Line {
    marker: String,
    text: String,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_heading(&self) -> bool {
        self.marker.starts_with('#')
    }
}

#[derive(Default)]
struct Cell {
    text: String,
    /// The columns that it covers beyond its own.
    overhang: u32,
}

#[derive(Default)]
pub(crate) struct Flow {
    pub line: Line,
    pub links: Links,
    done: String,
    /// The rows of each open table.
    tables: Vec<Vec<Vec<Cell>>>,
    ignored_tables: usize,
    refusal: Option<Refusal>,
}

impl Flow {
    pub fn text(&mut self, text: &str) {
        self.line.text.push_str(text);
    }

    pub fn heading(&mut self, level: usize) {
        self.line.marker = "#".repeat(level.clamp(1, 6)) + " ";
    }

    pub fn list_item(&mut self) {
        if self.line.marker.is_empty() {
            self.line.marker.push_str("- ");
        }
    }

    /// Ends the line, if it has begun. Else its marker waits for the first text.
    pub fn break_line(&mut self) {
        let (mut text, mut last) = (String::new(), String::new());
        for piece in take(&mut self.line.text).split('\t').map(squeeze).filter(|piece| !piece.is_empty()) {
            if !text.is_empty() {
                text.push_str(separator_after(&last));
            }
            text.push_str(&piece);
            last = piece;
        }
        if text.is_empty() {
            return;
        }
        if self.line.is_heading() {
            self.blank_line();
        }
        let marker = take(&mut self.line.marker);
        self.target().extend([&marker, &text, "\n"]);
    }

    pub fn end_block(&mut self) {
        self.break_line();
        self.line.marker.clear();
    }

    pub fn blank_line(&mut self) {
        separate(self.target());
    }

    pub fn open_table(&mut self) {
        self.end_block();
        if self.tables.len() < MAX_NESTING {
            self.tables.push(Vec::new());
        } else {
            self.ignored_tables += 1;
        }
    }

    pub fn open_row(&mut self) {
        self.end_block();
        if let Some(rows) = self.tables.last_mut() {
            rows.push(Vec::new());
        }
    }

    pub fn open_cell(&mut self) {
        self.end_block();
        if self.tables.last().is_some_and(Vec::is_empty) {
            self.open_row();
        }
        if let Some(row) = self.tables.last_mut().and_then(|rows| rows.last_mut()) {
            row.push(Cell::default());
        }
    }

    pub fn span_cell(&mut self, columns: &str) {
        if let Some(cell) = self.tables.last_mut().and_then(|rows| rows.last_mut()?.last_mut()) {
            cell.overhang = columns.trim().parse::<u8>().unwrap_or(1).saturating_sub(1).into();
        }
    }

    pub fn close_table(&mut self) {
        self.end_block();
        if self.ignored_tables > 0 {
            self.ignored_tables -= 1;
        } else if let Some(rows) = self.tables.pop() {
            match rows_as_text(&rows) {
                Ok(text) => add_block(self.target(), &text),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
    }

    pub fn finish(mut self) -> Result<String, Refusal> {
        self.end_block();
        while !self.tables.is_empty() {
            self.close_table();
        }
        if self.done.ends_with("\n\n") {
            self.done.pop();
        }
        self.links.append_to(&mut self.done);
        self.refusal.map_or(Ok(self.done), Err)
    }

    /// The innermost open cell, or the document.
    fn target(&mut self) -> &mut String {
        let cell = self.tables.iter_mut().rev().find_map(|rows| rows.last_mut()?.last_mut());
        cell.map_or(&mut self.done, |cell| &mut cell.text)
    }
}

fn separate(text: &mut String) {
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

fn add_block(text: &mut String, block: &str) {
    if !block.is_empty() {
        separate(text);
        text.push_str(block);
        separate(text);
    }
}

/// Rows of values make a table. A row that lays out the page is read cell after cell.
fn rows_as_text(rows: &[Vec<Cell>]) -> Result<String, Refusal> {
    let is_layout = |row: &[Cell]| {
        let line_count = |cell: &Cell| cell.text.lines().filter(|line| !line.is_empty()).count();
        row.iter().any(|cell| {
            let lines = line_count(cell);
            lines > MAX_CELL_LINES
                || lines > 1 && (row.len() == 1 || cell.text.starts_with('#') || cell.text.contains("\n| --- "))
        })
    };
    let (mut text, mut table) = (String::new(), Table::default());
    for (index, row) in (0..).zip(rows) {
        if is_layout(row) {
            add_block(&mut text, &take(&mut table).to_markdown()?);
            row.iter().for_each(|cell| add_block(&mut text, &cell.text));
            continue;
        }
        let mut column = 0_u32;
        for cell in row {
            let lines: Vec<&str> = cell.text.lines().filter(|line| !line.is_empty()).collect();
            table.add(index, column, &lines.join("<br>"))?;
            column = column.saturating_add(1 + cell.overhang);
        }
    }
    add_block(&mut text, &table.to_markdown()?);
    Ok(text)
}
