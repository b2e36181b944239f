//! Spreadsheets in a layout of their writer's own, as rows of plain cells for the caller to make sense of.

use super::grid::check_extent;
use super::{MOST_ROWS, SEPARATORS, SheetRow, rows, unreadable, without_its_guard};
use crate::files::{Problem, SourceFile};

/// Words that stand in for an empty cell.
const BLANKS: [&str; 4] = ["n/a", "none", "vacant", "tbd"];
/// The most characters that a ditto repeats, so that dittos under one huge cell cannot fill the memory.
const LONGEST_DITTO: usize = 200;

/// One worksheet of a workbook, or all of a text, which then has an empty name.
pub struct FreeformSheet {
    pub name: String,
    pub rows: Vec<FreeformRow>,
}

/// A row that is not blank. Dittos and merged cells are written out, and a cell of mere dashes or commas is empty.
#[derive(Clone)]
pub struct FreeformRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl FreeformRow {
    /// The cells that are not empty, each with the number of its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

impl FreeformSheet {
    /// Reads every sheet that has any rows. `is_a_header` helps to tell which separator a text uses.
    pub fn read_all(source: &SourceFile, is_a_header: fn(&[String]) -> bool) -> Result<Vec<Self>, Problem> {
        let refuse = |cause: String| Problem::new(&source.name, cause);
        let mut sheets = Vec::new();
        if source.worksheets.is_empty() {
            sheets.push(("", split_by_the_likeliest_separator(&source.text, is_a_header).map_err(refuse)?));
        }
        for sheet in &source.worksheets {
            sheets.push((&sheet.name, rows::split(&sheet.text, b',').map_err(refuse)?));
        }
        let all_rows = || sheets.iter().flat_map(|(_, rows)| rows);
        if all_rows().count() > MOST_ROWS {
            return Err(refuse(format!("its worksheets may have at most {MOST_ROWS} rows in all")));
        }
        for row in all_rows() {
            let open_quote = if row.has_an_open_quote { Err(rows::OPEN_QUOTE.into()) } else { Ok(()) };
            let width = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            let checked = open_quote.and(check_extent(1, width));
            checked.map_err(|cause| refuse(cause).at(format_args!("line {}", row.line)))?;
        }
        let sheets =
            sheets.into_iter().map(|(name, rows)| Self { name: name.into(), rows: written_out(rows) });
        Ok(sheets.filter(|sheet| !sheet.rows.is_empty()).collect())
    }
}

/// Prefers a separator that gives a header, and then the one that divides the most rows.
fn split_by_the_likeliest_separator(
    text: &str,
    is_a_header: fn(&[String]) -> bool,
) -> Result<Vec<SheetRow>, String> {
    // A spreadsheet copies a lone quotation mark as it is, where it would seem to open a quoted cell.
    let mark_dittos = |line: &str| {
        let cells = line.split('\t').map(|cell| if cell == "\"" { unreadable::DITTO } else { cell });
        cells.collect::<Vec<_>>().join("\t")
    };
    let text = text.lines().map(mark_dittos).collect::<Vec<_>>().join("\n");
    let mut best = ((false, 0), Vec::new());
    for separator in SEPARATORS {
        let rows = rows::split(&text, separator)?;
        let has_a_header = rows.iter().any(|row| is_a_header(&row.cells));
        let divided = if separator == b',' && !has_a_header {
            rows_divided_by_commas(&rows)
        } else {
            rows.iter().filter(|row| row.cells.len() > 1).count()
        };
        let merit = (has_a_header, divided);
        if merit >= best.0 {
            best = (merit, rows);
        }
    }
    Ok(best.1)
}

/// Plain lines have commas too, in titles and in "1,200". So commas count only if they divide most rows elsewhere.
fn rows_divided_by_commas(rows: &[SheetRow]) -> usize {
    let is_one_number = |pair: &[String]| {
        pair[0].ends_with(|letter: char| letter.is_ascii_digit())
            && pair[1].chars().take_while(char::is_ascii_digit).count() == 3
    };
    let divided = rows.iter().filter(|row| !row.cells.windows(2).all(is_one_number)).count();
    if divided * 2 > rows.len() { divided } else { 0 }
}

fn written_out(rows: Vec<SheetRow>) -> Vec<FreeformRow> {
    let mut written: Vec<FreeformRow> = Vec::new();
    for row in rows {
        let write_out = |(column, cell): (usize, &String)| {
            if unreadable::is_a_ditto(cell) {
                let above = written.last().and_then(|above| above.cell(column)).unwrap_or_default();
                above.chars().take(LONGEST_DITTO).collect()
            } else if cell.chars().all(|mark| "-–—=_:,;| ".contains(mark))
                || BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank))
            {
                String::new()
            } else {
                let words = without_its_guard(cell).split(|it: char| it.is_whitespace() || it.is_control());
                words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
            }
        };
        let row =
            FreeformRow { line: row.line, cells: row.cells.iter().enumerate().map(write_out).collect() };
        if row.filled().next().is_some() {
            written.push(row);
        }
    }
    written
}
