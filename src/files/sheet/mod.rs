//! Reading and writing spreadsheets (CSV and workbooks), allowing for people's own titles, headings and notes.

mod freeform;
mod grid;
mod ods;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod unreadable;
pub(super) mod workbook;

pub use self::freeform::{FreeformRow, FreeformSheet};
pub use self::rows::SheetRow;
pub use self::table::SpreadsheetToWrite;
pub use self::unreadable::cause as why_unreadable;
use super::{Problem, SourceFile};
use crate::files::{english, names};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A spreadsheet gives special meaning, usually a formula, to a cell that begins with one of these characters.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];
const MOST_ROWS: usize = 10_000;
/// A column whose heading has one of these words holds the player's own notes, and is never read.
const NOTES: [&str; 4] = ["note", "comment", "remark", "memo"];

/// The columns that the game expects in one kind of spreadsheet, such as an order sheet.
pub struct ExpectedColumns {
    pub headings: &'static [&'static str],
    pub required: &'static [&'static str],
    /// Headings that only describe a row, so that a club's own list of forces may have them too.
    pub descriptive: &'static [&'static str],
    /// Other names for a heading, the likeliest first.
    pub synonyms: &'static [(&'static str, &'static [&'static str])],
    /// Whether a cell's text is clearly meant for the game. Such a cell in an unread column is refused.
    pub is_an_instruction: fn(&str) -> bool,
    /// Headings of unread columns where people often put orders by mistake. Any text under one is refused.
    pub misplaced: &'static [&'static str],
}

impl ExpectedColumns {
    pub const fn new(headings: &'static [&'static str], required: &'static [&'static str]) -> Self {
        Self {
            headings,
            required,
            descriptive: &[],
            synonyms: &[],
            is_an_instruction: |_| false,
            misplaced: &[],
        }
    }

    fn column_in(&self, header: &SheetRow, heading: &str) -> Option<usize> {
        let synonyms = self.synonyms.iter().filter(|it| it.0 == heading).flat_map(|it| it.1);
        [&heading].into_iter().chain(synonyms).find_map(|name| header.column_called(name))
    }
}

/// A spreadsheet that has been read: the rows under its header, and where each expected column is.
pub struct ParsedSpreadsheet {
    layout: &'static ExpectedColumns,
    /// For each of the layout's headings, the number of its column, if the sheet has it.
    columns: Vec<Option<usize>>,
    pub rows: Vec<SheetRow>,
}

/// The rows of a CSV text, split by its likeliest separator, and which of them is the header.
struct RowsWithHeader {
    rows: Vec<SheetRow>,
    header: usize,
}

impl ParsedSpreadsheet {
    /// The header is the first row with every required heading, whatever the separator and whatever is
    /// above it. In a workbook, it may be on any one worksheet.
    pub fn read(source: &SourceFile, layout: &'static ExpectedColumns) -> Result<Self, Problem> {
        let texts = if source.worksheets.is_empty() {
            vec![("", &*source.text)]
        } else {
            source.worksheets.iter().map(|sheet| (&*sheet.name, &*sheet.text)).collect()
        };
        let mut found = Vec::new();
        let mut first_problem = None;
        let mut passed_over = None;
        for (name, text) in texts {
            match find_header(&source.name, text, layout) {
                Ok(parsed) => found.push((name, parsed)),
                Err(problem) => {
                    first_problem.get_or_insert(problem);
                    if has_two_headings(text, layout) {
                        passed_over = Some(name);
                    }
                }
            }
        }
        if let [(first, _), (second, _), ..] = &found[..] {
            let cause = format!(
                "the worksheets \"{first}\" and \"{second}\" could both be meant; hide or delete one"
            );
            return Err(Problem::new(&source.name, cause));
        }
        if let (Some(other), [(read, _)]) = (passed_over, &found[..]) {
            let cause = format!(
                "only one worksheet is read, so \"{other}\" would be lost; move its rows to \"{read}\", or hide it"
            );
            return Err(Problem::new(&source.name, cause));
        }
        match found.pop() {
            Some((_, parsed)) => Self::under_its_header(parsed, layout)
                .map_err(|(line, cause)| Problem::new(&source.name, cause).at(format_args!("line {line}"))),
            None => Err(first_problem.unwrap_or(Problem::new(&source.name, "it is empty"))),
        }
    }

    /// Finds the columns, and refuses any row with text that would go unread. An error is a line number and a cause.
    fn under_its_header(
        mut parsed: RowsWithHeader,
        layout: &'static ExpectedColumns,
    ) -> Result<Self, (usize, String)> {
        if let Some(row) = parsed.rows.iter().find(|row| row.has_an_open_quote) {
            return Err((row.line, rows::OPEN_QUOTE.into()));
        }
        let mut rows = parsed.rows.split_off(parsed.header + 1);
        let header = &parsed.rows[parsed.header];
        let mut columns = find_columns(header, layout).map_err(|cause| (header.line, cause))?;
        // Sheets pasted together repeat their header.
        rows.retain(|row| row.cells != header.cells);
        // A column headed by a synonym counts only if it is required or some cell in it is meant for the game.
        for (column, heading) in columns.iter_mut().zip(layout.headings) {
            let is_named = |at: usize| names::fold(&header.cells[at]).contains(&names::fold(heading));
            let is_meant = |at: usize| {
                rows.iter().filter_map(|row| row.cells.get(at)).any(|it| (layout.is_an_instruction)(it))
            };
            column.take_if(|at| !layout.required.contains(heading) && !is_named(*at) && !is_meant(*at));
        }
        let sheet = Self { layout, columns, rows };
        let unread = sheet.unread_columns(header);
        for row in &sheet.rows {
            sheet.check_that_all_is_read(row, header, &unread).map_err(|cause| (row.line, cause))?;
        }
        Ok(sheet)
    }

    /// The columns that are neither read nor for notes, each with whether its heading suggests that it should be read.
    fn unread_columns(&self, header: &SheetRow) -> Vec<(usize, bool)> {
        let missing = || self.layout.headings.iter().filter(|it| !self.has_column(it) && !is_for_notes(it));
        let judge = |(at, heading): (usize, &String)| {
            // "Routed (see notes)" may mean Routed, but "Order (last week)" does not mean Order, so neither is guessed at.
            let before_any_bracket = heading.split(['(', '[']).next().unwrap_or_default();
            let looks_meant = self.layout.misplaced.iter().any(|it| names::same(it, heading))
                || missing().any(|it| names::same(it, before_any_bracket));
            (!self.columns.contains(&Some(at)) && (looks_meant || !is_for_notes(heading)))
                .then_some((at, looks_meant))
        };
        header.cells.iter().enumerate().filter_map(judge).collect()
    }

    fn check_that_all_is_read(
        &self,
        row: &SheetRow,
        header: &SheetRow,
        unread: &[(usize, bool)],
    ) -> Result<(), String> {
        if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "the row has more cells than the header; put quotes round a cell that holds the separator"
                    .into(),
            );
        }
        for heading in self.layout.headings {
            if let Some(cause) =
                self.cell(row, heading).and_then(unreadable::cause).filter(|_| !is_for_notes(heading))
            {
                return Err(format!("under {heading}, {cause}"));
            }
        }
        for &(at, looks_meant) in unread {
            let cell = row.cells.get(at).map_or("", String::as_str);
            if !cell.is_empty() && (looks_meant || (self.layout.is_an_instruction)(cell)) {
                return Err(format!(
                    "\"{cell}\" is under \"{}\", which the game does not read. Call the column Notes, or one of: {}",
                    header.cells[at],
                    self.layout.headings.join(", ")
                ));
            }
        }
        Ok(())
    }

    pub fn has_column(&self, heading: &str) -> bool {
        self.column(heading).is_some()
    }

    /// The row's text under that heading, or `None` for a blank cell or a missing column.
    pub fn cell<'a>(&self, row: &'a SheetRow, heading: &str) -> Option<&'a str> {
        let cell = row.cells.get(self.column(heading)?)?;
        // A descriptive cell is only checked, so nothing is lost by passing over a ditto there.
        let is_blank =
            cell.is_empty() || (unreadable::is_a_ditto(cell) && self.layout.descriptive.contains(&heading));
        (!is_blank).then_some(without_its_guard(cell))
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.columns[self.layout.headings.iter().position(|known| *known == heading)?]
    }
}

/// Drops the apostrophe that stops a spreadsheet from taking a cell for a formula or a number.
fn without_its_guard(cell: &str) -> &str {
    let needs_one = |rest: &&str| rest.starts_with(FORMULA_STARTS) || rest.parse::<u32>().is_ok();
    cell.strip_prefix('\'').filter(needs_one).unwrap_or(cell)
}

/// Whether a worksheet without a full header still has rows under two known headings, as a tab of letters does.
fn has_two_headings(csv: &str, layout: &ExpectedColumns) -> bool {
    let active = || layout.headings.iter().filter(|heading| !layout.descriptive.contains(heading));
    let is_a_header =
        |row: &SheetRow| active().filter(|heading| row.column_called(heading).is_some()).count() >= 2;
    let mut rows = rows::split(csv, b',').unwrap_or_default();
    rows.pop();
    rows.iter().any(is_a_header)
}

/// Finds the header row. Exact headings are preferred to synonyms, which a title row might also hold.
fn find_header(file: &str, text: &str, layout: &ExpectedColumns) -> Result<RowsWithHeader, Problem> {
    let has = |row: &SheetRow, heading: &&str| layout.column_in(row, heading).is_some();
    let is_exact =
        |row: &SheetRow| layout.required.iter().all(|heading| row.column_called(heading).is_some());
    let mut by_synonyms = None;
    let mut nearest = None;
    let mut open_quote = None;
    for separator in SEPARATORS {
        let rows = rows::split(text, separator).map_err(|cause| Problem::new(file, cause))?;
        if let Some(header) = rows.iter().position(is_exact) {
            return Ok(RowsWithHeader { rows, header });
        } else if let Some(header) = rows.iter().position(|row| layout.required.iter().all(|it| has(row, it)))
        {
            by_synonyms = by_synonyms.or(Some(RowsWithHeader { rows, header }));
        } else {
            open_quote = open_quote.or(rows.iter().find(|row| row.has_an_open_quote).map(|row| row.line));
            nearest = nearest.or(rows.into_iter().find(|row| layout.required.iter().any(|it| has(row, it))));
        }
    }
    by_synonyms.ok_or_else(|| {
        let missing = layout.required.iter().filter(|it| nearest.as_ref().is_none_or(|row| !has(row, it)));
        let (line, cause) = match (&nearest, open_quote) {
            (None, Some(line)) => (line, rows::OPEN_QUOTE.into()),
            _ => (
                nearest.as_ref().map_or(1, |row| row.line),
                format!("the header needs a column for {}", english::list(missing)),
            ),
        };
        Problem::new(file, cause).at(format_args!("line {line}"))
    })
}

/// Finds the column of each heading. Other columns are ignored, unless one looks like a misspelt heading.
fn find_columns(header: &SheetRow, layout: &ExpectedColumns) -> Result<Vec<Option<usize>>, String> {
    let cells: Vec<_> = header.cells.iter().map(|cell| names::fold(cell)).collect();
    let find = |heading: &&str| {
        let column = layout.column_in(header, heading);
        let folded = names::fold(heading);
        let is_slip = |cell: &String| folded.len() > 4 && strsim::damerau_levenshtein(cell, &folded) == 1;
        match (column, cells.iter().position(is_slip)) {
            (Some(at), _) if cells[at + 1..].contains(&cells[at]) => {
                Err(format!("there are two {heading} columns"))
            }
            (None, Some(at)) => Err(names::unknown("column", &header.cells[at], [*heading])),
            _ => Ok(column),
        }
    };
    layout.headings.iter().map(find).collect()
}

fn is_for_notes(heading: &str) -> bool {
    let heading = names::fold(heading);
    NOTES.iter().any(|word| heading.contains(word))
}
