//! Each sheet that a person would see, under its name.

use calamine::{Ods, OdsError, Reader, SheetType, SheetVisible, Xls, XlsError, Xlsb, Xlsx};
use linda_documents::table::Table;
use linda_documents::{Kind, Refusal};

use crate::cell;
use crate::counted::Counted;

pub(crate) fn read(bytes: &[u8], media_type: &str, on_percent: &dyn Fn(usize)) -> Result<String, Refusal> {
    let source = Counted::new(bytes, on_percent);
    let locked_or_damaged = |is_locked| if is_locked { Refusal::Encrypted } else { Refusal::Damaged };
    if media_type == Kind::Xls.media_type() {
        sheets(Xls::new(source).map_err(|error| locked_or_damaged(matches!(error, XlsError::Password)))?, whole_sheet)
    } else if media_type == Kind::Ods.media_type() {
        sheets(Ods::new(source).map_err(|error| locked_or_damaged(matches!(error, OdsError::Password)))?, whole_sheet)
    } else if media_type == Kind::Xlsb.media_type() {
        sheets(Xlsb::new(source).map_err(damaged)?, whole_sheet)
    } else {
        sheets(Xlsx::new(source).map_err(damaged)?, streamed_sheet)
    }
}

fn damaged<Error>(_: Error) -> Refusal {
    Refusal::Damaged
}

fn sheets<'a, Book: Reader<Counted<'a>>>(
    mut book: Book,
    read_sheet: fn(&mut Book, &str) -> Result<Table, Refusal>,
) -> Result<String, Refusal> {
    let mut text = String::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let table = read_sheet(&mut book, &sheet.name)?.to_markdown()?;
        if !table.is_empty() {
            text.extend([if text.is_empty() { "## " } else { "\n## " }, &sheet.name, "\n", &table]);
        }
        Refusal::check_length(text.len())?;
    }
    Ok(text)
}

fn whole_sheet<'a, Book: Reader<Counted<'a>>>(book: &mut Book, name: &str) -> Result<Table, Refusal> {
    let mut table = Table::default();
    for (row, column, value) in book.worksheet_range(name).map_err(damaged)?.used_cells() {
        table.add(row as u32, column as u32, &cell::to_text(value, ""))?;
    }
    Ok(table)
}

/// Cell by cell, which takes no memory for empty ones, and tells each one's number format.
fn streamed_sheet(book: &mut Xlsx<Counted>, name: &str) -> Result<Table, Refusal> {
    let (mut table, mut cells) = (Table::default(), book.worksheet_cells_reader(name).map_err(damaged)?);
    while let Some((found, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = found.get_position();
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        table.add(row, column, &cell::to_text(&found.get_value().clone().into(), format))?;
    }
    Ok(table)
}
