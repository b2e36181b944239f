//! The visible worksheets of an `.xlsx` or `.ods` file, each as CSV with a line for each of its rows.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::MOST_ROWS;
use crate::files::Source;

const MOST_UNPACKED_MB: u64 = 32;
const MOST_COLUMNS: usize = 100;
/// Of all its worksheets, each as a rectangle from its first cell.
const MOST_CELLS: usize = MOST_ROWS * MOST_COLUMNS;
const MOST_TEXT_MB: usize = 4;

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the workbook is damaged, or is neither .xlsx nor .ods ({error})")
}

pub fn worksheets(bytes: &[u8]) -> Result<Vec<Source>, String> {
    let mut budget = Budget::default();
    let mut worksheets = Vec::new();
    if let Some(content) = unpack(bytes)? {
        screen_ods(&content)?;
        let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in visible(&workbook) {
            let range = workbook.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            let mut grid = Grid::default();
            for (row, column, cell) in range.used_cells() {
                grid.set(top as usize + row, left as usize + column, cell, &mut budget)?;
            }
            worksheets.push(Source::new(name, grid.csv(&mut budget)?));
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in visible(&workbook) {
            let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
            let mut grid = Grid::default();
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                grid.set(row as usize, column as usize, &cell.get_value().clone().into(), &mut budget)?;
            }
            worksheets.push(Source::new(name, grid.csv(&mut budget)?));
        }
    }
    Ok(worksheets)
}

fn visible<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    let is_wanted = |it: &&calamine::Sheet| {
        it.visible == SheetVisible::Visible && it.typ == calamine::SheetType::WorkSheet
    };
    sheets.filter(is_wanted).map(|sheet| sheet.name.clone()).collect()
}

/// Unpacks every part, since the sizes that it declares may lie. Returns the cells' part, if it is an `.ods`.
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

/// What a workbook has used of its limits.
#[derive(Default)]
struct Budget {
    cells: usize,
    text: usize,
}

impl Budget {
    fn spend(&mut self, cells: usize, text: usize) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        self.text = self.text.saturating_add(text);
        if self.cells > MOST_CELLS || self.text > MOST_TEXT_MB << 20 {
            return Err(format!(
                "a workbook may have at most {MOST_CELLS} cells and {MOST_TEXT_MB} MB of text"
            ));
        }
        Ok(())
    }
}

fn check_extent(rows: usize, columns: usize) -> Result<(), String> {
    if rows > MOST_ROWS || columns > MOST_COLUMNS {
        return Err(format!("a worksheet may have at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"));
    }
    Ok(())
}

/// The cells that are not blank, by row and column.
#[derive(Default)]
struct Grid(BTreeMap<(usize, usize), String>);

impl Grid {
    fn set(&mut self, row: usize, column: usize, cell: &Data, budget: &mut Budget) -> Result<(), String> {
        let text = match cell {
            // What was typed is lost, and the number behind a date could pass for a hex.
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "(a date or a time)".into(),
            _ => cell.to_string().replace(['\r', '\n'], " "),
        };
        if !text.is_empty() {
            check_extent(row + 1, column + 1)?;
            budget.spend(0, text.len())?;
            self.0.insert((row, column), text);
        }
        Ok(())
    }

    fn csv(&self, budget: &mut Budget) -> Result<String, String> {
        let rows = self.0.keys().map(|at| at.0 + 1).max().unwrap_or(0);
        let columns = self.0.keys().map(|at| at.1 + 1).max().unwrap_or(0);
        budget.spend(rows * columns, 0)?;
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..rows {
            let cells = (0..columns).map(|column| self.0.get(&(row, column)).map_or("", String::as_str));
            writer.write_record(cells).map_err(damaged)?;
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().map_err(damaged)?).into_owned())
    }
}

/// An `.ods` can repeat one cell a billion times in a few bytes, and calamine would make every copy.
fn screen_ods(content: &[u8]) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut budget = Budget::default();
    // Each is counted to the end of the present row or cell.
    let mut rows = 0_usize;
    let mut columns = 0_usize;
    let mut row_copies = 1;
    let mut cell_copies = 1;
    // The corner of the present worksheet's filled cells.
    let mut extent = (0, 0);
    loop {
        let mut text = 0;
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten().map(|it| it.value);
                let count =
                    |name| attribute(name).and_then(|it| str::from_utf8(&it).ok()?.parse().ok()).unwrap_or(1);
                match tag.name().as_ref() {
                    b"table:table" => rows = 0,
                    b"table:table-row" => {
                        row_copies = count("table:number-rows-repeated");
                        rows = rows.saturating_add(row_copies);
                        columns = 0;
                    }
                    b"table:table-cell" | b"table:covered-table-cell" => {
                        cell_copies = count("table:number-columns-repeated");
                        columns = columns.saturating_add(cell_copies);
                        let is_filled = |key: &[u8]| key.starts_with(b"office:") || key == b"table:formula";
                        let attributes = tag.attributes().flatten().filter(|it| is_filled(it.key.as_ref()));
                        text = attributes.map(|it| it.value.len().max(1)).max().unwrap_or(0);
                    }
                    b"text:s" => text = count("text:c"),
                    _ => {}
                }
            }
            Event::Text(words) => text = words.trim_ascii().len(),
            Event::End(tag) if tag.name().as_ref() == b"table:table" => {
                let (rows, columns): (usize, usize) = std::mem::take(&mut extent);
                budget.spend(rows * columns, 0)?;
            }
            Event::End(tag) if tag.name().as_ref() == b"table:table-row" => columns = 0,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if text > 0 && columns > 0 {
            check_extent(rows, columns)?;
            extent = (rows, columns.max(extent.1));
            budget.spend(0, text.saturating_mul(row_copies).saturating_mul(cell_copies))?;
        }
    }
}
