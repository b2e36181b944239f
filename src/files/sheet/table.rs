//! A sheet or a form that the game writes, for a person to fill in.

use std::ops::RangeInclusive;
use std::path::Path;

use rust_xlsxwriter::utility::cell_range_absolute;
use rust_xlsxwriter::{DataValidation, Format, Formula, Workbook, Worksheet, XlsxError};

use super::FORMULA_STARTS;
use crate::files::{self, Overwrite, Problem};

/// Drop-down lists go on for this many rows below the last, for the rows that a player adds.
const SPARE_ROWS: usize = 100;
const LIST_SHEET: &str = "Choices";

/// A sheet or a form that is ready to be written as CSV or as a workbook.
pub struct SpreadsheetToWrite {
    /// The first row is the header.
    rows: Vec<Vec<String>>,
    lists: Vec<WorkbookDropDown>,
}

/// The choices that a workbook offers in some cells of one column.
struct WorkbookDropDown {
    column: usize,
    rows: RangeInclusive<usize>,
    choices: Vec<String>,
}

impl SpreadsheetToWrite {
    pub fn new(headings: &[&str]) -> Self {
        Self { rows: vec![headings.iter().map(|&heading| heading.into()).collect()], lists: Vec::new() }
    }

    pub fn add_row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Gives the whole column a drop-down list, in a workbook.
    pub fn offer(&mut self, heading: &str, choices: impl IntoIterator<Item = impl ToString>) {
        self.add_list(heading, 1..=self.rows.len() + SPARE_ROWS, choices);
    }

    /// Gives one cell of the latest row a drop-down list, in a workbook.
    pub fn offer_in_last_row(&mut self, heading: &str, choices: impl IntoIterator<Item = impl ToString>) {
        let row = self.rows.len() - 1;
        self.add_list(heading, row..=row, choices);
    }

    fn add_list(
        &mut self,
        heading: &str,
        rows: RangeInclusive<usize>,
        choices: impl IntoIterator<Item = impl ToString>,
    ) {
        let choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
        if let Some(column) = self.rows[0].iter().position(|it| it == heading).filter(|_| !choices.is_empty())
        {
            self.lists.push(WorkbookDropDown { column, rows, choices });
        }
    }

    /// Every cell stays text when a spreadsheet opens it.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            let guard = |cell: &String| {
                if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.clone() }
            };
            writer.write_record(row.iter().map(guard)).expect("the rows are of one length");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    /// Writes CSV or a workbook, according to the file's ending.
    pub fn write(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            // Excel garbles accents unless the file begins with a byte order mark.
            Some("csv") => Ok(format!("\u{FEFF}{}", self.csv()).into_bytes()),
            Some("xlsx") => self.workbook().map_err(|error| error.to_string()),
            _ => Err("the name must end in .csv or .xlsx".into()),
        };
        files::write_atomically(path, &bytes.map_err(|cause| Problem::new(path.display(), cause))?, overwrite)
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        // As text, so that 0302 keeps its zero and a route with a comma is not taken for a number.
        let text = Format::new().set_num_format("@");
        let bold = text.clone().set_bold();
        let mut sheet = Worksheet::new();
        for (column, heading) in (0..).zip(&self.rows[0]) {
            let widest = self.rows.iter().map(|row| row[usize::from(column)].chars().count()).max();
            sheet.set_column_format(column, &text)?;
            sheet.set_column_width(column, widest.unwrap_or(0).clamp(12, 50) as f64 + 2.0)?;
            sheet.write_string_with_format(0, column, heading, &bold)?;
            for (row, cells) in (0..).zip(&self.rows).skip(1) {
                sheet.write_string_with_format(row, column, &cells[usize::from(column)], &text)?;
            }
        }
        sheet.set_freeze_panes(1, 1)?;

        // A list that is written into its rule may have no commas and only 255 letters, so they go on a hidden sheet.
        let mut lists = Worksheet::new();
        lists.set_name(LIST_SHEET)?.set_hidden(true);
        for (at, list) in (0..).zip(&self.lists) {
            lists.write_column(0, at, &list.choices)?;
            let cells = cell_range_absolute(0, at, list.choices.len() as u32 - 1, at);
            // A list only suggests: odds, for one, can be any numbers.
            let rule = DataValidation::new()
                .allow_list_formula(Formula::new(format!("={LIST_SHEET}!{cells}")))
                .show_error_message(false);
            let column = list.column as u16;
            sheet.add_data_validation(
                *list.rows.start() as u32,
                column,
                *list.rows.end() as u32,
                column,
                &rule,
            )?;
        }
        let mut workbook = Workbook::new();
        workbook.push_worksheet(sheet);
        workbook.push_worksheet(lists);
        workbook.save_to_buffer()
    }
}
