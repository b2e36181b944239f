//! The visible worksheets of an `.xlsx` or `.ods` file, each as CSV with a line for each of its rows.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use calamine::{DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::{WorkbookLimitUsage, WorksheetCells, cell_text};
use super::{ods, unreadable};
use crate::files::SourceFile;

const MOST_UNPACKED_MB: u64 = 32;

pub(super) fn damaged(error: impl std::fmt::Display) -> String {
    format!("the workbook is damaged, or is neither .xlsx nor .ods ({error})")
}

pub fn worksheets(bytes: &[u8]) -> Result<Vec<SourceFile>, String> {
    match unpack(bytes)? {
        Some(content) => read_ods(bytes, &content),
        None => read_xlsx(bytes),
    }
}

fn read_ods(bytes: &[u8], content: &[u8]) -> Result<Vec<SourceFile>, String> {
    let formattings = ods::survey(content)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = WorkbookLimitUsage::default();
    let mut worksheets = Vec::new();
    let sheets = workbook.sheets_metadata().to_vec().into_iter().zip(formattings);
    for (sheet, formatting) in sheets.filter(|(sheet, _)| is_visible(sheet)) {
        let mut percentages = BTreeSet::new();
        for (rows, columns) in formatting.percentages {
            size.add(rows.len().saturating_mul(columns.len()), 0)?;
            percentages.extend(rows.flat_map(|row| columns.clone().map(move |column| (row, column))));
        }
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = WorksheetCells::default();
        for (row, column, cell) in range.used_cells() {
            let at = (top as usize + row, left as usize + column);
            grid.set(at, cell_text(cell, percentages.contains(&at)), &mut size)?;
        }
        for (top, last_row) in formatting.merges {
            grid.merge_down(top, last_row, &mut size)?;
        }
        worksheets.push(SourceFile::new(sheet.name, grid.csv(&mut size)?));
    }
    Ok(worksheets)
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<SourceFile>, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = WorkbookLimitUsage::default();
    let mut worksheets = Vec::new();
    let cell_at = |(row, column): (u32, u32)| (row as usize, column as usize);
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(is_visible) {
        let mut grid = WorksheetCells::default();
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = cell_text(&cell.get_value().clone().into(), format.is_some_and(is_a_percentage));
            grid.set(cell_at(cell.get_position()), text, &mut size)?;
        }
        drop(cells);
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.set(cell_at(cell.pos), unreadable::UNCALCULATED.into(), &mut size)?;
            }
        }
        drop(cells);
        for block in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)? {
            grid.merge_down(cell_at(block.start), block.end.0 as usize, &mut size)?;
        }
        worksheets.push(SourceFile::new(sheet.name, grid.csv(&mut size)?));
    }
    Ok(worksheets)
}

/// A per cent sign in quotes, or after a backslash, is only a label and does not multiply by 100.
fn is_a_percentage(format: &calamine::NumberFormat) -> bool {
    format.format_code.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}

fn is_visible(sheet: &calamine::Sheet) -> bool {
    sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
}

/// Unpacks every part of the archive, since the sizes that it declares may be false.
/// For an `.ods`, it returns the part that holds the cells.
fn unpack(bytes: &[u8]) -> Result<Option<Vec<u8>>, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let ods_content = archive.index_for_name("content.xml");
    let mut room = MOST_UNPACKED_MB << 20;
    let mut content = None;
    for index in 0..archive.len() {
        let mut part = Vec::new();
        archive.by_index(index).map_err(damaged)?.take(room + 1).read_to_end(&mut part).map_err(damaged)?;
        room = room
            .checked_sub(part.len() as u64)
            .ok_or(format!("it unpacks to over the limit of {MOST_UNPACKED_MB} MB"))?;
        if Some(index) == ods_content {
            content = Some(part);
        }
    }
    Ok(content)
}
