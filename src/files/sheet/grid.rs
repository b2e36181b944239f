//! A worksheet's cells as text, within the limits on a workbook's size.

use std::collections::BTreeMap;

use calamine::Data;

use super::{MOST_ROWS, unreadable};

const MOST_COLUMNS: usize = 100;
/// The total over all worksheets, each counted as a rectangle from cell A1.
const MOST_CELLS: usize = MOST_ROWS * MOST_COLUMNS;
const MOST_TEXT_MB: usize = 4;

/// A cell's row and column, counted from 0.
pub type CellPosition = (usize, usize);

/// How much of the limits on cells and text a workbook has used so far.
#[derive(Default)]
pub struct WorkbookLimitUsage {
    cells: usize,
    text: usize,
}

impl WorkbookLimitUsage {
    pub fn add(&mut self, cells: usize, text: usize) -> Result<(), String> {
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

pub fn check_extent(rows: usize, columns: usize) -> Result<(), String> {
    if rows > MOST_ROWS || columns > MOST_COLUMNS {
        return Err(format!("a worksheet may have at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"));
    }
    Ok(())
}

/// The cell as its writer saw it on the screen.
pub fn cell_text(cell: &Data, is_a_percentage: bool) -> String {
    match cell {
        // What was typed is lost, and the number behind a date could pass for a hex.
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => unreadable::DATE.into(),
        Data::Float(fraction) if is_a_percentage => format!("{}%", (fraction * 1e6).round() / 1e4),
        _ => cell.to_string().replace(['\r', '\n'], " "),
    }
}

/// The text of one worksheet's cells that are not blank.
#[derive(Default)]
pub struct WorksheetCells(BTreeMap<CellPosition, String>);

impl WorksheetCells {
    pub fn set(
        &mut self,
        at: CellPosition,
        text: String,
        size: &mut WorkbookLimitUsage,
    ) -> Result<(), String> {
        if !text.is_empty() {
            check_extent(at.0 + 1, at.1 + 1)?;
            size.add(0, text.len())?;
            self.0.insert(at, text);
        }
        Ok(())
    }

    /// A merged cell seems to speak for every row that it covers, so the lower rows get ditto marks.
    pub fn merge_down(
        &mut self,
        top: CellPosition,
        last_row: usize,
        size: &mut WorkbookLimitUsage,
    ) -> Result<(), String> {
        if self.0.contains_key(&top) {
            for row in top.0 + 1..=last_row {
                self.set((row, top.1), unreadable::DITTO.into(), size)?;
            }
        }
        Ok(())
    }

    pub fn csv(&self, size: &mut WorkbookLimitUsage) -> Result<String, String> {
        let rows = self.0.keys().map(|at| at.0 + 1).max().unwrap_or(0);
        let columns = self.0.keys().map(|at| at.1 + 1).max().unwrap_or(0);
        size.add(rows * columns, 0)?;
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..rows {
            let cells = (0..columns).map(|column| self.0.get(&(row, column)).map_or("", String::as_str));
            writer.write_record(cells).expect("the rows are of one length");
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned())
    }
}
