//! Text split into rows of cells.

use super::MOST_ROWS;
use crate::files::words;

pub const OPEN_QUOTE: &str =
    "a quotation mark is opened here and not closed, which would swallow the rows below it";
/// No heading is longer, so a longer cell need not be compared with one.
const LONGEST_HEADING: usize = 60;

pub struct Row {
    pub line: usize,
    pub(super) cells: Vec<String>,
    pub(super) has_an_open_quote: bool,
}

impl Row {
    pub(super) fn column_called(&self, heading: &str) -> Option<usize> {
        let heading = words::fold(heading);
        self.cells
            .iter()
            .position(|cell| (1..=LONGEST_HEADING).contains(&cell.len()) && words::fold(cell) == heading)
    }
}

/// The rows that are not blank.
pub fn split(text: &str, separator: u8) -> Result<Vec<Row>, String> {
    // Files that were joined keep the byte order mark of each.
    let text = text.replace('\u{FEFF}', "");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let cells: Vec<_> =
            record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            let (line, start) =
                record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let written = text.get(start..reader.position().byte() as usize).unwrap_or_default();
            // The reader's position is from before the empty lines that it skipped.
            let skipped = written.len() - written.trim_start_matches('\n').len();
            let has_an_open_quote = record.iter().any(|cell| runs_on(cell, written));
            rows.push(Row { line: line + skipped, cells, has_an_open_quote });
        }
        if rows.len() > MOST_ROWS {
            return Err(format!("a sheet may have at most {MOST_ROWS} rows"));
        }
    }
    Ok(rows)
}

/// A cell of several lines is sound only if it was `written` with a quotation mark at each end.
fn runs_on(cell: &str, written: &str) -> bool {
    let is_quoted = |cell: &str| written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    cell.trim_end().contains('\n') && !is_quoted(cell) && !is_quoted(cell.trim_end_matches(' '))
}
